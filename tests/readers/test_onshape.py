"""Exported Onshape JSON, read by the rules of Onshape's format."""

import cmath
import itertools
import json
import math
import os
import unittest
from pathlib import Path

import jsonschema
from program import ProgramTest, arc, circle, constraint, line, point
from test_dxf import WAVY

PRIMITIVES = [
    line([0, 0], [40, 0]),
    arc([40, 0], [50, 10], [40, 20]),
    line([40, 20], [0, 20]),
    circle([40, 10], 3),
    point([20, 0]),
    line([0, 10], [40, 10], construction=True),
    line([0, 0], [-10, -10]),
    point([40, 13]),
    circle([40, 15], 2),
    arc([-20, 5], [-15, 0], [-20, -5]),
    line([20, 0], [20, 20]),
]

# Each constraint holds as it stands, beside the type and the parameters that it must be written with.
CASES = [
    (constraint("coincident", "0.end", "1.start"), "COINCIDENT", {"localFirst": "e1.end", "localSecond": "e2.start"}),
    (constraint("coincident", "origin", "0.start"), "COINCIDENT", {"localFirst": "e1.start", "externalSecond": ["IB"]}),
    (constraint("horizontal", "0"), "HORIZONTAL", {"localFirst": "e1"}),
    (constraint("vertical", "7", "3.center"), "VERTICAL", {"localFirst": "e8", "localSecond": "e4.center"}),
    (constraint("parallel", "0", "2"), "PARALLEL", {"localFirst": "e1", "localSecond": "e3"}),
    (constraint("perpendicular", "0", "10"), "PERPENDICULAR", {"localFirst": "e1", "localSecond": "e11"}),
    (constraint("tangent", "1", "0"), "TANGENT", {"localFirst": "e1", "localSecond": "e2"}),
    (constraint("equal", "0", "2"), "EQUAL", {"localFirst": "e1", "localSecond": "e3"}),
    (constraint("concentric", "1", "3"), "CONCENTRIC", {"localFirst": "e2", "localSecond": "e4"}),
    (constraint("midpoint", "0", "4"), "MIDPOINT", {"localEntity1": "e5", "localEntity2": "e1"}),
    (
        constraint("midpoint", "5.start", "0.start", "2.end"),
        "MIDPOINT",
        {"localMidpoint": "e6.start", "localEntity1": "e1.start", "localEntity2": "e3.end"},
    ),
    (constraint("normal", "3", "5"), "NORMAL", {"localFirst": "e6", "localSecond": "e4"}),
    (
        constraint("offset", "0", "2"),
        "OFFSET",
        {
            "localMaster": "e1",
            "localOffset": "e3",
            "sketchToolType": "OFFSET",
            "halfSpace0": "LEFT",
            "halfSpace1": "LEFT",
        },
    ),
    (
        constraint("symmetric", "5", "0.start", "2.end"),
        "MIRROR",
        {"localFirst": "e1.start", "localSecond": "e3.end", "localMirror": "e6", "sketchToolType": "MIRROR"},
    ),
    (constraint("fix", "9.start"), "FIX", {"localFirst": "e10.end"}),
    (
        constraint("length", "0", value=40),
        "LENGTH",
        {"length": "40 mm", "direction": "MINIMUM", "alignment": "ALIGNED"},
    ),
    (constraint("radius", "1", value=10), "RADIUS", {"localFirst": "e2", "length": "10 mm"}),
    (constraint("diameter", "3", value=6), "DIAMETER", {"localFirst": "e4", "length": "6 mm"}),
    (constraint("length", "2", value=40, driven=True), "LENGTH", {"driven": True, "length": None}),
    (
        constraint("distance", "0.end", "4", value=20, direction="horizontal"),
        "DISTANCE",
        {"direction": "HORIZONTAL", "alignment": "ANTI_ALIGNED"},
    ),
    (
        constraint("distance", "4", "7", value=13, direction="vertical"),
        "DISTANCE",
        {"direction": "VERTICAL", "alignment": "ALIGNED"},
    ),
    (
        constraint("distance", "6.end", "0", value=10),
        "DISTANCE",
        {"localFirst": "e7.end", "halfSpace0": None, "halfSpace1": "RIGHT", "alignment": None},
    ),
    (constraint("distance", "5", "0", value=10), "DISTANCE", {"halfSpace0": "RIGHT", "halfSpace1": "LEFT"}),
    (constraint("distance", "0", "3", value=7), "DISTANCE", {"halfSpace0": "LEFT", "halfSpace1": "RIGHT"}),
    (constraint("distance", "1", "3", value=7), "DISTANCE", {"halfSpace0": "LEFT", "halfSpace1": "RIGHT"}),
]
QUADRANT = constraint("quadrant", "7", "3")
ANGLES = [constraint("angle", *refs, value=value) for refs in (("0", "6"), ("6", "0")) for value in (45, 135)]


def parameters(written):
    def payload(item):
        return (
            item["queries"][0]["deterministicIds"] if "queries" in item else item.get("expression", item.get("value"))
        )

    return {item["parameterId"]: payload(item) for item in written["parameters"]}


def position(entity, t):
    """In metres."""
    g = entity["geometry"]
    if "radius" in g:
        turn = cmath.exp(1j * (-t if g["clockwise"] else t))
        return complex(g["xCenter"], g["yCenter"]) + g["radius"] * complex(g["xDir"], g["yDir"]) * turn
    return complex(g["pntX"], g["pntY"]) + t * complex(g["dirX"], g["dirY"])


class OnshapeTest(ProgramTest):
    def export(self, constraints):
        self.body = json.loads(self.convert(PRIMITIVES, constraints, "out.onshape.json").read_text())
        self.entities = {entity["entityId"]: entity for entity in self.body["feature"]["entities"]}
        return self.body["feature"]["constraints"]

    def read_back(self, body):
        """The constraints that InkCAD finds in it, and what it says that it left out."""
        (self.folder / "back.onshape.json").write_text(json.dumps(body))
        report = self.run_program("convert", "back.onshape.json", "-o", "back.json").stderr
        return json.loads((self.folder / "back.json").read_text())["constraints"], report

    def export_everything(self):
        return self.export([case[0] for case in CASES] + [QUADRANT, *ANGLES])

    def test_geometry_is_in_metres_and_radians(self):
        self.export([])
        for given, entity in zip(PRIMITIVES, self.entities.values(), strict=True):
            self.assertEqual(entity["isConstruction"], given.get("construction", False))
            if "start" in given:
                ends = [position(entity, entity[key]) * 1000 for key in ("startParam", "endParam")]
                self.assertGreater(entity["endParam"], entity["startParam"])
                for key in ("start", "end"):
                    self.assertAlmostEqual(min(abs(end - complex(*given[key])) for end in ends), 0)
            if "mid" in given:
                middle = position(entity, (entity["startParam"] + entity["endParam"]) / 2)
                self.assertAlmostEqual(middle * 1000, complex(*given["mid"]))
        self.assertEqual((self.entities["e5"]["x"], self.entities["e4"]["geometry"]["radius"]), (0.02, 0.003))

    def test_each_constraint_has_its_type_and_parameters(self):
        for written, (given, kind, expected) in zip(self.export([case[0] for case in CASES]), CASES, strict=True):
            with self.subTest(given):
                self.assertEqual(written["constraintType"], kind)
                self.assertEqual({key: parameters(written).get(key) for key in expected}, expected)

    def test_ids_are_unique_and_references_resolve(self):
        written = self.export_everything()
        keys = ("entityId", "startPointId", "endPointId", "centerId")
        ids = [item[key] for item in [*self.entities.values(), *written] for key in keys if key in item]
        self.assertEqual(len(ids), len(set(ids)))
        for item in written:
            self.assertLessEqual(
                {value for key, value in parameters(item).items() if key.startswith("local")}, set(ids)
            )
            if item["constraintType"] in ("LENGTH", "DISTANCE", "RADIUS", "DIAMETER", "ANGLE"):
                self.assertEqual(sum(key.startswith("label") for key in parameters(item)), 2)

    def test_angle_flags_give_the_value(self):
        for written, given in zip(self.export(ANGLES), ANGLES, strict=True):
            p = parameters(written)
            first, second = (self.entities[p[key]] for key in ("localFirst", "localSecond"))
            turn = cmath.phase((position(second, 1) - position(second, 0)) / (position(first, 1) - position(first, 0)))
            angle = (math.degrees(turn) - (0 if p["aligned"] else 180)) * (-1 if p["clockwise"] else 1)
            self.assertEqual(p["angle"], f"{given['value']} deg")
            self.assertAlmostEqual(angle % 360, given["value"])

    def test_help_parameters_point_at_the_contact(self):
        given = [constraint("tangent", "1", "2"), constraint("tangent", "3", "8"), QUADRANT]
        on_line, on_circles, on_circle, upright = self.export(given)
        self.assertAlmostEqual(position(self.entities["e2"], *on_line["helpParameters"]), 0.04 + 0.02j)
        contacts = zip(("e4", "e9", "e4"), on_circles["helpParameters"] + on_circle["helpParameters"], strict=True)
        for name, t in contacts:
            self.assertAlmostEqual(position(self.entities[name], t), 0.04 + 0.013j)
        self.assertEqual((upright["constraintType"], parameters(upright)["localSecond"]), ("VERTICAL", "e4.center"))

    def test_a_distance_to_a_round_has_help_that_points_at_the_nearest_place(self):
        given = [
            constraint("distance", "0", "3", value=7),
            constraint("distance", "3", "5.start", value=37),
            constraint("distance", "1", "8", value=3),
            constraint("distance", "1", "3", value=7),
            constraint("distance", "3.center", "0", value=10),
        ]
        nearest = [
            {"e4": 40 + 7j},
            {"e4": 37 + 10j},
            {"e2": 40 + 20j, "e9": 40 + 17j},
            {"e2": 50 + 10j, "e4": 43 + 10j},
        ]
        *to_rounds, to_centre = self.export(given)
        for written, places in zip(to_rounds, nearest, strict=True):
            for (name, place), t in zip(places.items(), written["helpParameters"], strict=True):
                self.assertAlmostEqual(position(self.entities[name], t) * 1000, place)
        self.assertNotIn("helpParameters", to_centre)

    def test_a_fixed_curve_has_its_ends_fixed_too_and_comes_back_as_one_constraint(self):
        given = [constraint("fix", index) for index in ("0", "9", "3")]
        fixed = [(item["constraintType"], *parameters(item).values()) for item in self.export(given)]
        names = ["e1", "e1.start", "e1.end", "e10", "e10.start", "e10.end", "e4"]
        self.assertCountEqual(fixed, [("FIX", name) for name in names])
        self.assertEqual(self.read_back(self.body), (given, ""))
        del self.body["feature"]["constraints"][1]
        self.assertIn("loose ends of fixed curves", self.read_back(self.body)[1])

    def test_units_may_be_plural(self):
        self.export([constraint("length", "0", value=40), constraint("angle", "0", "6", value=135)])
        length, angle = (
            next(p for p in item["parameters"] if p["parameterId"] in ("length", "angle"))
            for item in self.body["feature"]["constraints"]
        )
        sizes = {"millimeters": 1, "centimeters": 10, "meters": 1000, "inches": 25.4, "feet": 304.8, "yards": 914.4}
        angles = itertools.cycle(["135 degrees", f"{math.radians(135)} radians"])
        for unit, size in sizes.items():
            length["expression"], angle["expression"] = f"{50 / size} {unit}", next(angles)
            constraints, report = self.read_back(self.body)
            self.assertEqual(([round(c["value"], 9) for c in constraints], report), ([50, 135], ""))

    def test_one_of_a_part_studios_sketches_is_picked_by_name(self):
        features = []
        for radius, name in enumerate(["Base", "Old base", "Lid", "Lid"], start=1):
            body = json.loads(self.convert([circle([0, 0], radius)], [], "one.onshape.json").read_text())
            features.append(body["feature"] | {"name": name, "suppressed": name == "Old base"})
        (self.folder / "studio.json").write_text(json.dumps({"features": features}))

        def radii(output, *options):
            self.succeed("convert", "studio.json", "-o", output, *options)
            return [
                json.loads(row)["primitives"][0]["radius"] for row in (self.folder / output).read_text().splitlines()
            ]

        self.assertEqual(radii("all.jsonl"), [1, 3, 4])
        self.assertEqual(radii("lid.json", "--sketch", "Lid"), [3])
        self.assertEqual(radii("lid.json", "--sketch", "Lid (2)"), [4])
        for options in ([], ["--sketch", "Old base"]):
            result = self.run_program("convert", "studio.json", "-o", "part.dxf", *options)
            self.assertEqual(result.returncode, 1)
            self.assertIn('--sketch takes one of "Base", "Lid", "Lid (2)"', result.stderr)
        (self.folder / "studio.json").write_text(json.dumps({"features": features[1:2]}))
        self.assertIn("suppressed", self.run_program("convert", "studio.json", "-o", "part.dxf").stderr)

    def test_an_open_spline_has_its_points_handles_and_ties(self):
        feature = json.loads(self.convert(WAVY, [], "out.onshape.json").read_text())["feature"]
        wave, blob = (entity["geometry"] for entity in feature["entities"][3:])
        points = [complex(*wave["interpolationPoints"][i : i + 2]) for i in range(0, 10, 2)]
        spans = [abs(b - a) ** 0.5 for a, b in itertools.pairwise(points)]
        handle = points[0] + complex(wave["startDerivativeX"], wave["startDerivativeY"]) * spans[0] / sum(spans) / 3
        self.assertAlmostEqual(complex(wave["startHandleX"], wave["startHandleY"]), handle)
        self.assertEqual((points[0], wave["isPeriodic"], blob["isPeriodic"]), (0.1 + 0.05j, False, True))
        ties = [tuple(parameters(tie).values()) for tie in feature["constraints"]]
        self.assertEqual(ties, [("e4.start", "e4.0.internal"), ("e4.end", "e4.4.internal")])

    def test_send_refuses_other_hosts_and_names_missing_keys_before_any_request(self):
        self.convert(PRIMITIVES, [], "part.json")
        studio = f"/documents/{'a' * 24}/w/{'b' * 24}/e/{'c' * 24}"
        self.assertIn("onshape.com", self.run_program("send", "part.json", f"https://127.0.0.1{studio}").stderr)
        self.assertIn("ONSHAPE_ACCESS_KEY", self.run_program("send", "part.json", f"cad.onshape.com{studio}").stderr)


@unittest.skipUnless(
    os.environ.get("INKCAD_FORMATS"), "INKCAD_FORMATS names no folder with Onshape's schema and samples"
)
class OnshapeSchemaTest(ProgramTest):
    def test_every_kind_of_entity_and_constraint_passes(self):
        schema = json.loads((Path(os.environ["INKCAD_FORMATS"]) / "onshape-sketch-schema.json").read_text())
        constraints = [case[0] for case in CASES] + [QUADRANT, *ANGLES]
        body = json.loads(self.convert(PRIMITIVES + WAVY, constraints, "out.onshape.json").read_text())
        validator = jsonschema.Draft7Validator(schema)
        self.assertEqual([error.message for error in validator.iter_errors(body)], [])
        body["feature"]["entities"][0]["misspelt"] = 1
        self.assertFalse(validator.is_valid(body), "the schema should be strict")

    def test_real_samples_open_unmoved_and_survive_export_and_import(self):
        samples = sorted((Path(os.environ["INKCAD_FORMATS"]) / "onshape-samples").glob("*.json"))
        self.assertTrue(samples)
        for sample in samples:
            result = self.run_program("convert", sample, "-o", "first.json")
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn("Left out: ", result.stderr)
            self.assertNotIn("do not hold", result.stderr)
            self.succeed("convert", "first.json", "-o", "again.onshape.json")
            self.assertEqual(self.run_program("convert", "again.onshape.json", "-o", "second.json").stderr, "")
            first, second = (
                json.loads((self.folder / name).read_text(), parse_float=lambda text: round(float(text), 6))
                for name in ("first.json", "second.json")
            )
            self.assertEqual(first["primitives"], second["primitives"])
            self.assertEqual(*([c | {"refs": sorted(c["refs"])} for c in s["constraints"]] for s in (first, second)))
            entities = json.loads(sample.read_text())["feature"]["entities"]
            for entity, primitive in zip(entities, first["primitives"], strict=True):
                if primitive["type"] == "line":
                    self.assertAlmostEqual(position(entity, entity["endParam"]) * 1000, complex(*primitive["end"]), 4)
