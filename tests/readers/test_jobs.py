"""The parts that the window tests make with wobbly strokes, as ezdxf measures them."""

import math

import ezdxf
from ezdxf import bbox
from program import ProgramTest


class JobsTest(ProgramTest):
    def make(self, job, name):
        """The paths in cutting order."""
        self.succeed(
            f"--gtest_filter=Jobs.{job}*",
            program="window-tests",
            QT_QPA_PLATFORM="offscreen",
            INKCAD_JOBS=str(self.folder),
        )
        paths = list(ezdxf.readfile(self.folder / f"{name}.dxf").modelspace())
        self.assertTrue(paths[-1].closed)
        return paths

    def assert_same(self, actual, expected):
        """Rows of numbers, in any order."""
        self.assertEqual(len(actual), len(expected))
        for row in expected:
            self.assertLess(min(math.dist(row, other) for other in actual), 1e-6, f"{row} is not in {actual}")

    def arcs(self, path, origin):
        parts = [path] if path.dxftype() == "CIRCLE" else path.virtual_entities()
        return [(*(part.dxf.center - origin).vec2, part.dxf.radius) for part in parts if part.dxftype() != "LINE"]

    def vertices(self, path, origin):
        return [(x - origin.x, y - origin.y) for x, y in path.vertices()]

    def test_the_plates_holes_follow_its_edges(self):
        *holes, slot, outline = self.make("Plate", "plate")
        middle = bbox.extents([outline]).center
        signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        self.assert_same([self.arcs(hole, middle)[0] for hole in holes], [(65 * x, 30 * y, 2.5) for x, y in signs])
        self.assert_same(self.arcs(outline, middle), [(67 * x, 32 * y, 8) for x, y in signs])
        corners = [(a * x, b * y) for x, y in signs for a, b in ((75, 32), (67, 40))]
        self.assert_same(self.vertices(outline, middle), corners)
        self.assert_same(self.arcs(slot, middle), [(-15, 0, 5), (15, 0, 5)])
        self.assert_same(self.vertices(slot, middle), [(15 * x, 5 * y) for x, y in signs])

    def test_the_bracket(self):
        (outline,) = self.make("Bracket", "bracket")
        heel = bbox.extents([outline]).extmin
        corners = [(0, 0), (100, 0), (100, 25), (35, 25), (25, 35), (25, 90), (0, 90)]
        self.assert_same(self.vertices(outline, heel), corners)
        self.assert_same(self.arcs(outline, heel), [(35, 35, 10)])

    def test_the_link(self):
        small, large, outline = self.make("Link", "link")
        centre = large.dxf.center
        self.assert_same(self.arcs(large, centre) + self.arcs(small, centre), [(0, 0, 8), (70, 0, 5)])
        self.assert_same(self.arcs(outline, centre), [(0, 0, 20), (70, 0, 12)])
        lean = (20 - 12) / 70
        touches = [(x + r * lean, y * r * math.sqrt(1 - lean**2)) for x, r in ((0, 20), (70, 12)) for y in (1, -1)]
        self.assert_same(self.vertices(outline, centre), touches)
