"""Exported DXF, as ezdxf reads it."""

import ezdxf
from ezdxf import bbox, path, recover
from ezdxf.math import Vec3
from program import ProgramTest, arc, circle, constraint, line, point, spline

# A 100 x 20 tab with a round end and a hole, a little off until it is solved. One line runs backwards.
PRIMITIVES = [
    line([0, 0], [90.3, 0.2]),
    arc([90, 0], [100.2, 10], [90, 20]),
    line([0.1, 20], [90, 20.2]),
    line([0, 20], [0.2, 0]),
    circle([90, 10.1], 3),
    line([-10, 10], [110, 10], construction=True),
    point([45, 10]),
]
CONSTRAINTS = [
    constraint("coincident", "0.start", "origin"),
    constraint("coincident", "0.end", "1.start"),
    constraint("coincident", "1.end", "2.end"),
    constraint("coincident", "2.start", "3.start"),
    constraint("coincident", "3.end", "0.start"),
    constraint("horizontal", "0"),
    constraint("horizontal", "2"),
    constraint("vertical", "3"),
    constraint("tangent", "0", "1"),
    constraint("tangent", "1", "2"),
    constraint("concentric", "1", "4"),
    constraint("length", "0", value=90),
    constraint("radius", "1", value=10),
    constraint("diameter", "4", value=5),
]

# A plate with a wavy top and a free-form hole.
WAVE = [[100, 50], [80, 70], [50, 55], [25, 68], [0, 50]]
BLOB = [[30, 15], [60, 12], [70, 35], [50, 28], [35, 38]]
WAVY = [
    line([0, 50], [0, 0]),
    line([0, 0], [100, 0]),
    line([100, 0], [100, 50]),
    spline(*WAVE),
    spline(*BLOB, closed=True),
]


class DxfTest(ProgramTest):
    def export(self, primitives=PRIMITIVES, constraints=CONSTRAINTS, *options):
        self.path = self.convert(primitives, constraints, "out.dxf", *options)
        _, auditor = recover.readfile(self.path)
        self.assertEqual([problem.message for problem in auditor.errors + auditor.fixes], [])
        return ezdxf.readfile(self.path)

    def assert_at(self, actual, expected):
        for a, b in zip(actual, expected, strict=False):
            self.assertAlmostEqual(a, b, delta=1e-7)

    def test_is_r2000_in_millimetres_at_true_size(self):
        document = self.export()
        self.assertEqual(document.dxfversion, "AC1015")
        self.assertEqual((document.header["$INSUNITS"], document.header["$MEASUREMENT"]), (4, 1))
        self.assert_at(bbox.extents(document.modelspace()).size, (100, 20))
        self.assert_at(document.header["$EXTMAX"], (100, 20))

    def test_the_hole_comes_first_and_the_outline_is_one_closed_path_with_a_true_arc(self):
        hole, outline = self.export().modelspace()
        self.assert_at([*hole.dxf.center.vec2, hole.dxf.radius], (90, 10, 2.5))
        self.assertTrue(outline.closed)
        self.assertEqual(len(outline), 4)
        (end,) = (part for part in outline.virtual_entities() if part.dxftype() == "ARC")
        self.assert_at([*end.dxf.center.vec2, end.dxf.radius], (90, 10, 10))
        self.assert_at(end.start_point, (90, 0))

    def test_construction_geometry_is_written_only_on_request(self):
        entities = self.export(PRIMITIVES, CONSTRAINTS, "--construction").modelspace()
        self.assertEqual([e.dxftype() for e in entities if e.dxf.layer == "CONSTRUCTION"], ["LINE", "POINT"])

    def test_open_paths_and_lone_arcs_keep_their_ends(self):
        clockwise = arc([0, 10], [10, 0], [0, -10])
        hook = [line([30, 0], [30, -40]), arc([30, -40], [35, -45], [40, -40])]
        entities = {e.dxftype(): e for e in self.export([clockwise, *hook], []).modelspace()}
        self.assert_at([entities["ARC"].dxf.start_angle, entities["ARC"].dxf.end_angle], (270, 90))
        self.assertFalse(entities["LWPOLYLINE"].closed)
        self.assertAlmostEqual(bbox.extents([entities["LWPOLYLINE"]]).extmin.y, -45)

    def test_handles_are_unique_and_pointers_resolve(self):
        self.export()
        lines = self.path.read_text().splitlines()
        tags = [(int(code), value) for code, value in zip(lines[::2], lines[1::2], strict=True)]
        seed, *handles = (int(value, 16) for code, value in tags if code in (5, 105))
        self.assertEqual(len(handles), len(set(handles)))
        self.assertGreater(seed, max(handles))
        self.assertLessEqual({int(value, 16) for code, value in tags if code in (330, 340, 350, 390)}, {0, *handles})
        tables = {tags[i + 1][1] for i, tag in enumerate(tags) if tag == (0, "TABLE")}
        required = {"VPORT", "LTYPE", "LAYER", "STYLE", "VIEW", "UCS", "APPID", "DIMSTYLE", "BLOCK_RECORD"}
        self.assertEqual(tables, required)

    def test_inches_and_r12_measure_the_same_part(self):
        for options, version, unit in (
            (["--inches"], "AC1015", 25.4),
            (["--r12"], "AC1009", 1),
            (["--r12", "--inches"], "AC1009", 25.4),
        ):
            document = self.export(PRIMITIVES, CONSTRAINTS, *options)
            self.assertEqual(document.dxfversion, version)
            self.assert_at(bbox.extents(document.modelspace()).size * unit, (100, 20))
            hole, outline = document.modelspace()
            self.assertAlmostEqual(hole.dxf.radius * unit, 2.5)
            self.assertTrue(outline.is_closed)
        header = self.export(PRIMITIVES, CONSTRAINTS, "--inches").header
        self.assertEqual((header["$INSUNITS"], header["$MEASUREMENT"]), (1, 0))

    def test_kerf_moves_the_outline_out_and_the_hole_in_with_true_arcs(self):
        hole, outline = self.export(PRIMITIVES, CONSTRAINTS, "--kerf", "0.2").modelspace()
        self.assertAlmostEqual(hole.dxf.radius, 2.4)
        self.assert_at(bbox.extents([outline]).size, (100.2, 20.2))
        radii = sorted(part.dxf.radius for part in outline.virtual_entities() if part.dxftype() == "ARC")
        self.assertEqual([round(radius, 7) for radius in radii], [0.1, 0.1, 10.1])

    def test_a_divider_is_cut_on_the_line_between_the_holes_and_the_outline(self):
        corners = [[0, 0], [60, 0], [60, 20], [0, 20]]
        sides = [line(corners[i - 1], corners[i]) for i in range(4)]
        parts = [line([25, 0], [25, 20]), *sides, circle([10, 10], 3), circle([40, 10], 4)]
        for primitives in (parts, parts[::-1]):
            small, large, divider, outline = self.export(primitives, [], "--kerf", "0.2").modelspace()
            self.assert_at([small.dxf.radius, large.dxf.radius], (2.9, 3.9))
            self.assert_at([*divider.dxf.start.vec2, *divider.dxf.end.vec2], (25, 0, 25, 20))
            self.assert_at(bbox.extents([outline]).size, (60.2, 20.2))

    def test_no_r12_polyline_ends_on_a_value_that_looks_like_the_next_code(self):
        self.export(WAVY, [], "--r12")
        words = self.path.read_text().split()
        self.assertNotIn(("0", "0", "POLYLINE"), set(zip(words, words[1:], words[2:], strict=False)))

    def test_splines_are_true_splines_through_their_points(self):
        blob, wave, sides = self.export(WAVY, []).modelspace()
        for entity, points in ((blob, [*BLOB, BLOB[0]]), (wave, WAVE)):
            curve = entity.construction_tool()
            for knot, expected in zip(sorted(set(curve.knots())), points, strict=True):
                self.assert_at(curve.point(knot), expected)
        start, end = blob.construction_tool().derivatives([0, 1], 2)
        self.assertTrue(start[1].isclose(end[1]) and start[2].isclose(end[2]))
        self.assertEqual(list(sides.vertices()), [(0, 50), (0, 0), (100, 0), (100, 50)])

    def test_splines_become_arcs_in_closed_paths_on_request_and_in_r12(self):
        for option in ("--splines-as-arcs", "--r12"):
            for entity, points in zip(self.export(WAVY, [], option).modelspace(), (BLOB, WAVE), strict=True):
                self.assertTrue(entity.is_closed)
                vertices = list(path.make_path(entity).flattening(0.1))
                for place in points:
                    self.assertLess(min(vertex.distance(Vec3(place)) for vertex in vertices), 1e-7)
