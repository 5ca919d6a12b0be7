"""Documents that a released InkCAD saved must always open whole."""

import json
import os
import unittest
from pathlib import Path

from program import ProgramTest


class DocumentsTest(ProgramTest):
    def assert_kept(self, old, new, place):
        """A later format may add keys, but everything that was there stays."""
        if isinstance(old, dict):
            for key in old.keys() - {"version"}:
                self.assertIn(key, new, place)
                self.assert_kept(old[key], new[key], f"{place}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new), place)
            for index, pair in enumerate(zip(old, new, strict=True)):
                self.assert_kept(*pair, f"{place}[{index}]")
        elif isinstance(old, float):
            self.assertAlmostEqual(old, new, delta=1e-6, msg=place)
        else:
            self.assertEqual(old, new, place)

    def assert_all_open_whole(self, folder):
        documents = sorted(folder.rglob("*.inkcad"))
        self.assertTrue(documents)
        for document in documents:
            with self.subTest(document.name):
                self.succeed("convert", document.resolve(), "-o", "again.inkcad")
                again = json.loads((self.folder / "again.inkcad").read_text())
                self.assert_kept(json.loads(document.read_text()), again, document.stem)


class OwnDocumentsTest(DocumentsTest):
    def test_they_open_whole(self):
        self.assert_all_open_whole(Path(__file__).parents[1] / "documents")


@unittest.skipUnless(os.environ.get("INKCAD_DOCUMENTS"), "INKCAD_DOCUMENTS names no folder of more documents")
class MoreDocumentsTest(DocumentsTest):
    def test_they_open_whole(self):
        self.assert_all_open_whole(Path(os.environ["INKCAD_DOCUMENTS"]))
