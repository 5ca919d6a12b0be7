"""inkcad-train on generated data alone."""

import re

from program import BIN, ProgramTest


class TrainerTest(ProgramTest):
    def train(self, network, run, *options):
        small = ["--batch-scale", "0.1", "--validation-drawings", "20", "--threads", "2", "--device", "cpu"]
        return self.succeed(network, "--run", run, *small, *options, program="inkcad-train")

    def weights(self, network, run):
        return (self.folder / run / f"{network}.safetensors").read_bytes()

    def figure(self, name, report):
        return float(re.search(rf"{name} ([\d.]+)", report)[1])

    def test_a_resumed_run_ends_where_an_unbroken_one_does(self):
        for network in ("primitive", "constraint"):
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
