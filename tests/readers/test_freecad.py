"""Exported DXF, as FreeCAD opens and extrudes it."""

import json
import shutil
import subprocess
import unittest

from program import ProgramTest, circle
from test_dxf import WAVY

SCRIPT = """
import json, FreeCAD, Import, Part
document = FreeCAD.newDocument("part")
Import.readDXF("out.dxf", "part", True)
wires = [Part.Wire(edges) for edges in Part.sortEdges([e for o in document.Objects for e in o.Shape.Edges])]
solid = Part.makeFace(wires, "Part::FaceMakerBullseye").extrude(FreeCAD.Vector(0, 0, 3))
with open("result.json", "w") as result:
    json.dump([[w.isClosed() for w in wires], len(solid.Solids), solid.isValid(), solid.BoundBox.XLength], result)
"""


@unittest.skipUnless(shutil.which("freecadcmd"), "FreeCAD is not installed")
class FreeCadTest(ProgramTest):
    def test_a_plate_with_holes_and_splines_becomes_one_solid_at_true_size(self):
        (self.folder / "extrude.py").write_text(SCRIPT)
        for options, width in (([], 100), (["--inches"], 100), (["--r12"], 100), (["--kerf", "0.2"], 100.2)):
            self.convert([*WAVY, circle([85, 20], 5)], [], "out.dxf", *options)
            home = {"HOME": str(self.folder), "PATH": "/usr/bin:/bin"}
            subprocess.run(
                [shutil.which("freecadcmd"), "extrude.py"], cwd=self.folder, env=home, capture_output=True, check=True
            )
            result = self.folder / "result.json"
            *shape, found = json.loads(result.read_text())
            result.unlink()
            self.assertEqual(shape, [[True] * 3, 1, True], options)
            self.assertAlmostEqual(found, width, places=5)
