"""Every output, small and large, when the disk fills up part of the way through."""

import errno
import functools
import os
import resource
import signal

from program import ProgramTest, circle

ENDINGS = ["inkcad", "dxf", "svg", "pdf", "onshape.json", "json", "jsonl"]
QT_BUFFER = 16_384  # A write that is larger takes another way through Qt.


def limit_files(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class FullDiskTest(ProgramTest):
    def test_the_cause_is_named_and_the_old_file_stays(self):
        for count in (1, 600):
            holes = [circle([10 * (i % 30), 10 * (i // 30)], 3) for i in range(count)]
            for ending in ENDINGS:
                output = self.convert(holes, [], f"out.{ending}")
                size = output.stat().st_size
                self.assertEqual(size > QT_BUFFER, count > 1)
                for room in (size // 3, size - 1):
                    with self.subTest(ending=ending, size=size, room=room):
                        output.write_text("precious")
                        before = sorted(self.folder.iterdir())
                        limit = functools.partial(limit_files, room)
                        result = self.run_program("convert", "in.json", "-o", output.name, prepare=limit)
                        self.assertEqual(result.returncode, 1)
                        self.assertIn(f"{output.name}: cannot be written: {os.strerror(errno.EFBIG)}", result.stderr)
                        self.assertEqual(output.read_text(), "precious")
                        self.assertEqual(sorted(self.folder.iterdir()), before)
