"""What a script that calls inkcad sees."""

import json
import shutil

from program import BIN, ProgramTest, circle, constraint, line, point

INK = json.dumps({"drawing": [[[0, 100, 200, 200, 201], [0, 1, 0, 80, 150]]]})
CORNER = {"primitives": [line([0, 0], [40, 0.5]), line([40.8, 30], [40.5, 0])]}


class CommandLineTest(ProgramTest):
    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode())

    def read(self, name):
        return [json.loads(row) for row in (self.folder / name).read_text().splitlines()]

    def assert_refused(self, arguments, *words, output="out.jsonl"):
        self.write(output, "precious")
        before = sorted(self.folder.iterdir())
        result = self.run_program(*arguments, "-o", output)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        for word in words:
            self.assertIn(word, result.stderr)
        self.assertEqual((self.folder / output).read_text(), "precious")
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_results_keep_their_order_and_ink_is_scaled_with_y_up(self):
        self.write("a.ndjson", f'{INK}\n{{"drawing": []}}\n')
        self.write("b.json", json.dumps(CORNER))
        self.succeed("convert", "a.ndjson", "b.json", "--scale", "0.5", "-o", "out.jsonl")
        ink, empty, corner = self.read("out.jsonl")
        self.assertAlmostEqual(min(p[end][1] for p in ink["primitives"] for end in ("start", "end")), -75, delta=1)
        self.assertEqual(empty["primitives"], [])
        self.assertEqual(corner, CORNER | {"constraints": []})

    def test_constrain_keeps_order_direction_and_given_constraints(self):
        length = constraint("length", "0", value=42)
        self.write("in.json", json.dumps(CORNER | {"constraints": [length]}))
        self.succeed("constrain", "in.json", "-o", "out.json")
        (result,) = self.read("out.json")
        bottom, side = result["primitives"]
        self.assertEqual(result["constraints"][0], length)
        self.assertIn(constraint("coincident", "0.end", "1.end"), result["constraints"])
        self.assertAlmostEqual(bottom["end"][0] - bottom["start"][0], 42)
        self.assertGreater(side["start"][1], side["end"][1])

    def test_a_file_as_people_save_it_gives_the_same_bytes(self):
        self.write("clean.ndjson", f"{INK}\n{INK}\n")
        self.write("Größe 1.NDJSON", f"\ufeff{INK}\r\n\r\n  \r\n{INK}")
        self.succeed("convert", "clean.ndjson", "-o", "clean.jsonl")
        self.succeed("convert", "Größe 1.NDJSON", "-o", "Größe 2.JSONL")
        self.assertEqual((self.folder / "Größe 2.JSONL").read_bytes(), (self.folder / "clean.jsonl").read_bytes())

    def test_a_document_keeps_its_ink_and_gives_the_same_sketch(self):
        self.write("a.ndjson", INK)
        self.succeed("convert", "a.ndjson", "-o", "direct.json")
        self.succeed("convert", "a.ndjson", "-o", "a.inkcad")
        self.succeed("convert", "a.inkcad", "-o", "b.inkcad")
        self.succeed("convert", "b.inkcad", "-o", "through.json")
        self.assertEqual(self.read("through.json"), self.read("direct.json"))
        (stroke,) = json.loads((self.folder / "b.inkcad").read_text())["ink"]
        self.assertEqual(stroke["points"][:2], [[0, 100, 200, 200, 201], [0, -1, 0, -80, -150]])

    def test_bad_input_is_named_and_overwrites_nothing(self):
        self.write("cut.ndjson", f"{INK}\n\n{INK[:20]}\n")
        self.assert_refused(["convert", "cut.ndjson"], "cut.ndjson, line 3", "parse error")
        self.write("empty.json", "")
        self.assert_refused(["convert", "empty.json"], "empty.json", "is empty")
        self.write("deep.json", "[" * 100_000)
        self.assert_refused(["convert", "deep.json"], "deep.json", "nested")
        self.assert_refused(["convert", "absent.json"], "absent.json", "No such file")
        self.assert_refused(["convert", "notes.txt"], "notes.txt", ".ndjson")
        both = [constraint("horizontal", "0"), constraint("vertical", "0")]
        self.write("conflict.json", json.dumps(CORNER | {"constraints": both}))
        self.assert_refused(["constrain", "conflict.json"], "conflict.json", "0 (horizontal), 1 (vertical)")

    def test_an_output_that_cannot_hold_the_result_is_refused(self):
        self.write("two.ndjson", f"{INK}\n{INK}\n")
        self.assert_refused(["convert", "two.ndjson"], "out.dxf", "only .jsonl", output="out.dxf")
        self.assert_refused(["convert", "two.ndjson"], "out.step", "must end in", output="out.step")
        result = self.run_program("convert", "two.ndjson", "-o", "absent/out.jsonl")
        self.assertIn("absent/out.jsonl: cannot be written", result.stderr)

    def test_an_empty_result_replaces_no_file(self):
        self.write("blank.ndjson", '{"drawing": []}')
        self.write("blank.json", '{"primitives": []}')
        for ending in ("dxf", "svg", "pdf", "inkcad", "json", "onshape.json", "jsonl"):
            for name in ("blank.ndjson", "blank.json"):
                self.assert_refused(["convert", name], name, "no geometry", output=f"out.{ending}")
        self.write("guides.json", json.dumps({"primitives": [line([0, 0], [9, 0], construction=True), point([1, 1])]}))
        self.assert_refused(["convert", "guides.json"], "guides.json", "nothing to cut", output="out.dxf")
        self.succeed("convert", "guides.json", "--construction", "-o", "out.dxf")

    def test_a_drawing_without_geometry_keeps_its_line_in_a_batch(self):
        self.write("blank.ndjson", '{"drawing": []}')
        result = self.run_program("convert", "blank.ndjson", "-o", "new.jsonl")
        self.assertEqual(result.stderr, "inkcad: blank.ndjson, line 1: no geometry was found\n")
        self.write("a.ndjson", INK)
        self.succeed("convert", "blank.ndjson", "a.ndjson", "-o", "new.jsonl")
        self.assertEqual([len(sketch["primitives"]) for sketch in self.read("new.jsonl")], [0, 2])

    def test_nothing_is_written_that_could_not_be_read_again(self):
        self.write("far.ndjson", json.dumps({"drawing": [[[2000, 2100, 2200], [0, 1, 0]]]}))
        for output in ("out.inkcad", "out.json", "out.jsonl"):
            self.assert_refused(["convert", "far.ndjson", "--scale", "1e6"], output, "beyond 1e+09", output=output)

    def test_a_file_for_cutting_comes_with_the_previews_report(self):
        bay = [line([0, 20], [0, 0]), line([0, 0], [30, 0]), line([30, 0], [30, 20])]
        self.write("bay.json", json.dumps({"primitives": [*bay, circle([15, 8], 3), circle([45, 8], 3)]}))
        findings = "Parts: 2. Open ends: 2 (at x 0.0, y 20.0 mm; x 30.0, y 20.0 mm). Curves not fully sized: 5."
        for output in ("out.dxf", "out.svg", "out.pdf"):
            result = self.run_program("convert", "bay.json", "-o", output)
            self.assertEqual((result.returncode, result.stderr), (0, f"inkcad: {output}: 48 × 20 mm. {findings}\n"))
        self.assert_refused(
            ["convert", "bay.json", "--kerf", "0.2"], "bay.json", "is open near", findings, output="out.dxf"
        )
        self.write("a.ndjson", INK)
        self.assertIn("No length has been given", self.run_program("convert", "a.ndjson", "-o", "out.dxf").stderr)

    def test_ids_are_kept(self):
        ids = ['plate "7"', 2**60 + 1]
        self.write("a.jsonl", "\n".join(json.dumps(CORNER | extra) for extra in ({"id": ids[0]}, {})))
        self.write("b.ndjson", json.dumps(json.loads(INK) | {"id": ids[1]}))
        for command in ("convert", "constrain"):
            self.succeed(command, "a.jsonl", "b.ndjson", "-o", "out.jsonl")
            self.assertEqual([sketch.get("id", "none") for sketch in self.read("out.jsonl")], [ids[0], "none", ids[1]])

    def test_an_option_that_would_do_nothing_is_refused(self):
        self.write("in.json", json.dumps(CORNER))
        for output, options in (
            ("out.dxf", [["--scale", "2"], ["--weights", "weights"]]),
            ("out.json", [["--kerf", "0.2"], ["--construction"], ["--splines-as-arcs"], ["--inches"]]),
            ("out.inkcad", [["--kerf", "0.2"], ["--r12"]]),
            ("out.svg", [["--inches"], ["--r12"]]),
        ):
            for option in options:
                self.assert_refused(["convert", "in.json", *option], option[0], "does nothing", output=output)
        self.assert_refused(["stray.json", "convert", "in.json"], "stray.json")
        self.assertIn("not a number", self.run_program("convert", "in.json", "--kerf", "nan", "-o", "out.dxf").stderr)

    def test_a_known_key_in_another_case_is_named(self):
        size = constraint("length", "0", value=5, Driven=True)
        for sketch, words in (
            (
                {"primitives": [line([0, 0], [9, 0], Construction=True)]},
                '"Construction" must be written "construction"',
            ),
            (CORNER | {"CONSTRAINTS": []}, '"CONSTRAINTS" must be written "constraints"'),
            (CORNER | {"constraints": [size]}, 'constraint 0: "Driven" must be written "driven"'),
        ):
            self.write("in.json", json.dumps(sketch))
            self.assert_refused(["convert", "in.json"], "in.json", words, output="out.dxf")

    def test_missing_or_damaged_weights_are_named(self):
        self.write("a.ndjson", INK)
        command = ["convert", "a.ndjson", "--weights", "weights"]
        self.assert_refused(command, "primitive.safetensors", "missing")
        weights = shutil.copytree(BIN.parent / "share" / "inkcad" / "weights", self.folder / "weights")
        shutil.copy(weights / "primitive.safetensors", weights / "constraint.safetensors")
        self.assert_refused(command, "constraint.safetensors", "another network")
        (weights / "primitive.safetensors").write_bytes((weights / "primitive.safetensors").read_bytes()[:50_000])
        self.assert_refused(command, "primitive.safetensors", "damaged")
