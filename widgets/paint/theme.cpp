#include "widgets/paint/theme.h"

namespace inkcad {

const Theme& Theme::of(const QPalette& palette) {
  static const Theme kLight{.paper = 0xfcfcfbU,
                            .fineGrid = 0xf2f3f4U,
                            .coarseGrid = 0xe3e6e9U,
                            .axis = 0xc2c8cfU,
                            .quietText = 0x6b7480U,
                            .ink = 0x2b2f36U,
                            .keptInk = 0xb0a28cU,
                            .free = 0x155fd0U,
                            .defined = Qt::black,
                            .construction = 0x6f8fb8U,
                            .fault = 0xd6392fU,
                            .selected = 0xf07c00U,
                            .glyph = 0x3f4a57U,
                            .glyphBackground = 0xe9eef5U};
  static const Theme kDark{.paper = 0x1c1f24U,
                           .fineGrid = 0x22262cU,
                           .coarseGrid = 0x2e333bU,
                           .axis = 0x4a525eU,
                           .quietText = 0x939ca8U,
                           .ink = 0xe4e7ebU,
                           .keptInk = 0x857a66U,
                           .free = 0x5aa2ffU,
                           .defined = Qt::white,
                           .construction = 0x6f8fb8U,
                           .fault = 0xff6b61U,
                           .selected = 0xffa033U,
                           .glyph = 0xc5ced9U,
                           .glyphBackground = 0x323945U};
  return palette.window().color().lightness() < 128 ? kDark : kLight;
}

QColor faded(QColor colour, float opacity) {
  colour.setAlphaF(opacity);
  return colour;
}

QPalette windowPalette(bool dark) {
  QPalette palette(dark ? QColor(0x363b44U) : QColor(0xf1f2f4U),
                   dark ? QColor(0x2a2e35U) : QColor(0xf1f2f4U));
  const Theme& theme = Theme::of(palette);
  palette.setColor(QPalette::Base, theme.paper);
  palette.setColor(QPalette::Highlight, 0x2a6fd6U);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, theme.quietText);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, theme.ink);
    palette.setColor(QPalette::Disabled, role, dark ? QColor(0x6b7480U) : QColor(0xa9b0b9U));
  }
  return palette;
}

}  // namespace inkcad
