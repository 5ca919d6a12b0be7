"""What a script that calls inkcad sees."""

import json
import shutil

from program import BIN, ProgramTest, constraint, line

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
        self.succeed("convert", "Größe 1.NDJSON", "-o", "Größe 2.JSONL", LC_ALL="de_DE.UTF-8")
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

    def test_missing_or_damaged_weights_are_named(self):
        self.write("a.ndjson", INK)
        command = ["convert", "a.ndjson", "--weights", "weights"]
        self.assert_refused(command, "primitive.safetensors", "missing")
        weights = shutil.copytree(BIN.parent / "share" / "inkcad" / "weights", self.folder / "weights")
        shutil.copy(weights / "primitive.safetensors", weights / "constraint.safetensors")
        self.assert_refused(command, "constraint.safetensors", "another network")
        (weights / "primitive.safetensors").write_bytes((weights / "primitive.safetensors").read_bytes()[:50_000])
        self.assert_refused(command, "primitive.safetensors", "damaged")
