"""Exported SVG and PDF, as an XML parser and pypdf read them."""

from xml.etree import ElementTree

from program import ProgramTest
from pypdf import PdfReader
from test_dxf import CONSTRAINTS, PRIMITIVES, WAVY

MARGIN = 2


class PagesTest(ProgramTest):
    def test_svg_is_in_millimetres_with_one_closed_hairline_for_each_contour(self):
        root = ElementTree.parse(self.convert(PRIMITIVES, CONSTRAINTS, "out.svg")).getroot()
        _, _, width, height = root.get("viewBox").split()
        self.assertEqual((root.get("width"), root.get("height")), (f"{width}mm", f"{height}mm"))
        self.assertAlmostEqual(float(width), 100 + 2 * MARGIN)
        (group,) = root
        self.assertEqual((group.get("fill"), group.get("stroke-width")), ("none", "0.025"))
        hole, outline = (path.get("d").split() for path in group)
        self.assertEqual((hole[-1], outline[-1]), ("Z", "Z"))
        self.assertAlmostEqual(float(hole[1]), MARGIN + 92.5)
        self.assertEqual([word for word in outline if word in "LA"].count("L"), 3)
        self.assertAlmostEqual(float(outline[outline.index("A") + 1]), 10)

    def test_pdf_is_at_true_size_and_only_strokes(self):
        (page,) = PdfReader(self.convert(PRIMITIVES, CONSTRAINTS, "out.pdf"), strict=True).pages
        self.assertAlmostEqual(page.mediabox.width * 25.4 / 72, 100 + 2 * MARGIN, places=5)
        operations = page.get_contents().operations
        self.assertAlmostEqual(operations[0][0][0] * 25.4 / 72, 1)
        self.assertEqual([name for _, name in operations if name in (b"h", b"S", b"f", b"B")], [b"h", b"S"] * 2)
        xs = [operands[-2] for operands, name in operations if name in (b"m", b"l", b"c")]
        self.assertAlmostEqual(max(xs) - min(xs), 100, places=5)

    def test_splines_are_cubics_in_both(self):
        (group,) = ElementTree.parse(self.convert(WAVY, [], "out.svg")).getroot()
        self.assertEqual([(path.get("d").count("C"), path.get("d")[-1]) for path in group], [(5, "Z"), (4, "Z")])
        (page,) = PdfReader(self.convert(WAVY, [], "out.pdf"), strict=True).pages
        self.assertEqual([name for _, name in page.get_contents().operations].count(b"c"), 9)
