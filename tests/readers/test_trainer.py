"""inkcad-train on generated data alone."""

import json
import re
from xml.etree import ElementTree

from program import BIN, ProgramTest, circle, constraint, line


class TrainerTest(ProgramTest):
    def train(self, network, run, *options):
        small = ["--batch-scale", "0.1", "--validation-drawings", "20", "--threads", "2", "--device", "cpu"]
        return self.succeed(network, "--run", run, *small, *options, program="inkcad-train")

    def weights(self, network, run):
        return (self.folder / run / f"{network}.safetensors").read_bytes()

    def figure(self, name, report):
        return float(re.search(rf"{name} ([\d.]+)", report)[1])

    def test_a_resumed_run_ends_where_an_unbroken_one_does(self):
        for network in ("stroke", "primitive", "constraint"):
            self.train(network, "whole", "--steps", "6", "--cooldown", "0")
            self.train(network, "broken", "--steps", "3", "--cooldown", "0")
            halfway = self.weights(network, "broken")
            self.assertIn("from step 3", self.train(network, "broken", "--steps", "6", "--cooldown", "0"))
            self.assertNotEqual(self.weights(network, "broken"), halfway)
            self.assertEqual(self.weights(network, "broken"), self.weights(network, "whole"))

    def test_training_learns(self):
        self.assertGreater(self.figure("f1", self.train("constraint", "run", "--steps", "120")), 75)

    def test_the_shipped_weights_can_be_trained_on_in_either_precision(self):
        for network in ("primitive", "constraint"):
            shipped = BIN.parent / "share" / "inkcad" / "weights" / f"{network}.safetensors"
            for precision in ("float32", "bfloat16"):
                report = self.train(network, precision, "--start", shipped, "--steps", "2", "--precision", precision)
                self.assertIn(precision, report)
                self.assertLess(self.figure("loss", report), 1)
                self.assertGreater(self.figure("f1", report), 75)

    def test_the_time_limit_ends_a_run(self):
        self.assertIn("step 0, 0 examples", self.train("primitive", "run", "--steps", "1000", "--minutes", "0"))

    def test_the_paper_preset_trains_and_either_preset_is_evaluated(self):
        corners = [[0, 0], [40, 0], [40, 20], [0, 20]]
        box = [line(corners[i], corners[(i + 1) % 4]) for i in range(4)] + [circle([12, 10], 5)]
        links = [constraint("coincident", f"{i}.end", f"{(i + 1) % 4}.start") for i in range(4)]
        (self.folder / "box.jsonl").write_text(json.dumps({"primitives": box, "constraints": links}))
        for network in ("primitive", "constraint"):
            paper = ["--preset", "paper", "--overfit", "--validation-drawings", "1", "--batch-scale", "0.1"]
            report = self.succeed(network, "--run", "paper", "--steps", "1", *paper, program="inkcad-train")
            self.assertGreater(self.figure("loss", report), 1)
        report = self.succeed("eval", "box.jsonl", "--weights", "paper", "--preset", "paper", program="inkcad-train")
        self.assertLess(self.figure("parameters", report), 60)

        shipped = BIN.parent / "share" / "inkcad" / "weights"
        report = self.succeed("eval", "box.jsonl", "--weights", shipped, "--sheet", "worst.svg", program="inkcad-train")
        self.assertEqual([self.figure(name, report) for name in ("type", "flag", "references")], [100] * 3)
        self.assertLess(self.figure("chamfer", report), 0.08)
        self.assertEqual(len(list(ElementTree.parse(self.folder / "worst.svg").iterfind(".//{*}polyline"))), 10)
        wrong = self.run_program("eval", "box.jsonl", "--weights", shipped, "--preset", "paper", program="inkcad-train")
        self.assertIn("another network", wrong.stderr)
