"""Runs the built programs in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ.get("INKCAD_BIN", Path(__file__).parents[2] / "build" / "bin"))


def line(start, end, **more):
    return {"type": "line", "start": start, "end": end, **more}


def arc(start, mid, end):
    return {"type": "arc", "start": start, "mid": mid, "end": end}


def circle(center, radius):
    return {"type": "circle", "center": center, "radius": radius}


def point(at):
    return {"type": "point", "at": at}


def spline(*points, closed=False):
    return {"type": "spline", "points": list(points), "closed": closed}


def constraint(kind, *refs, **more):
    return {"type": kind, "refs": list(refs), **more}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, *arguments, program="inkcad", prepare=None, **environment):
        """With no display, and only the sanitizer's option in the environment. `prepare` runs in the child."""
        return subprocess.run(
            [BIN / program, *arguments],
            cwd=self.folder,
            env={"ASAN_OPTIONS": "detect_leaks=0", **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=prepare,
        )

    def succeed(self, *arguments, **options):
        result = self.run_program(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def convert(self, primitives, constraints, output, *options):
        (self.folder / "in.json").write_text(json.dumps({"primitives": primitives, "constraints": constraints}))
        self.succeed("convert", "in.json", "-o", output, *options)
        return self.folder / output
