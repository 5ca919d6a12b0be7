"""A decimal comma changes no file. The locale is compiled here, because few machines have one installed."""

import json
import shutil
import subprocess
import unittest

from program import ProgramTest, circle, constraint, line
from test_full_disk import ENDINGS

CHARMAP = "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n"
NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3;3\nEND LC_NUMERIC\n'
SKETCH = {
    "primitives": [line([0.5, 0.25], [1234.5, 0.25]), circle([20.5, 30.75], 2.5)],
    "constraints": [constraint("diameter", "1", value=5.5)],
}


@unittest.skipUnless(shutil.which("localedef") and shutil.which("locale"), "localedef is not installed")
class LocaleTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "charmap").write_text(CHARMAP)
        (self.folder / "numbers").write_text(NUMBERS)
        # It warns about the categories that are left out, and -c lets it go on.
        command = ["localedef", "-c", "-f", "./charmap", "-i", "./numbers", "./de_DE"]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        self.german = {"LOCPATH": str(self.folder), "LC_NUMERIC": "de_DE"}
        self.assertEqual(self.succeed("decimal_point", program=shutil.which("locale"), **self.german), ",\n")

    def test_every_format_is_written_and_read_alike(self):
        (self.folder / "in.json").write_text(json.dumps(SKETCH))
        for ending in ENDINGS:
            with self.subTest(ending):
                self.assert_alike("in.json", ending, *(["--kerf", "0.25"] if ending in ("dxf", "svg", "pdf") else []))
        self.succeed("convert", "in.json", "-o", "in.onshape.json")
        self.assert_alike("in.onshape.json", "json")
        (self.folder / "in.ndjson").write_text(json.dumps({"drawing": [[[0.5, 100.25, 200.5], [0.5, 1.5, 0.5]]]}))
        self.assert_alike("in.ndjson", "inkcad", "--scale", "0.5")

    def assert_alike(self, source, ending, *options):
        self.succeed("convert", source, "-o", f"plain.{ending}", *options)
        self.succeed("convert", source, "-o", f"german.{ending}", *options, **self.german)
        self.assertEqual(*((self.folder / f"{name}.{ending}").read_bytes() for name in ("plain", "german")))
