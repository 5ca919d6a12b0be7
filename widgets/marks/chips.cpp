#include "widgets/marks/chips.h"

#include <QFontMetricsF>

#include "widgets/paint/geometry.h"

namespace inkcad {
namespace {

// Pixels.
constexpr double kHeight = 26;
constexpr double kPadding = 9;
constexpr double kKeyWidth = 20;
constexpr double kGap = 4;
constexpr double kClearance = 8;

/// The first box of this size around `subject` that is clear of everything, nearest first.
std::optional<QRectF> roomAround(const QRectF& subject, QSizeF size, Vec2 preferred, const Frame& frame,
                                 const Occupancy& occupancy) {
  constexpr double kTurnCost = 45;
  std::vector<Vec2> tries;  // An eighth of a turn, and a stand-off.
  for (const double turn : {0, 1, -1, 2, -2, 3, -3, 4}) {
    for (const double standOff : {16, 32, 48, 70, 100, 150}) tries.push_back({turn, standOff});
  }
  std::ranges::stable_sort(tries, {}, [](Vec2 t) { return kTurnCost * std::min(std::abs(t.x), 1.5) + t.y; });
  for (const auto [turn, standOff] : tries) {
    const Vec2 way = rotated(preferred, turn * kPi / 4);
    const Vec2 reach = way / std::max(std::abs(way.x), std::abs(way.y));
    const QSizeF apart = (subject.size() + size) / 2 + QSizeF(standOff, standOff);
    QRectF box =
        boxAround(subject.center() + QPointF(reach.x * apart.width(), -reach.y * apart.height()), size);
    box.moveLeft(std::clamp(box.left(), kGap, std::max(kGap, frame.size.width() - size.width() - kGap)));
    if (occupancy.hasRoom(box) &&
        !occupancy.coversCurve(box.adjusted(-kClearance, -kClearance, kClearance, kClearance)))
      return box;
  }
  return {};
}

}  // namespace

std::vector<Chip> layOutChips(const std::vector<Alternative>& alternatives, const Stroke& stroke,
                              const Frame& frame, Occupancy occupancy) {
  const Bounds bounds = boundsOf(stroke);
  const auto spot = [&](Vec2 at) { return QRectF(frame.viewport.toScreen(at), QSizeF(0, 0)); };
  const QFontMetricsF font(frame.font);
  std::vector<Chip> row;
  std::vector<Chip> beside;
  double width = 0;
  for (const Alternative& alternative : alternatives) {
    const QSizeF size(std::ceil(font.horizontalAdvance(QString::fromStdString(alternative.name))) +
                          2 * kPadding + kKeyWidth,
                      kHeight);
    const std::optional<Vec2>& place = alternative.place;
    if (const std::optional box =
            place ? roomAround(spot(*place), size, unit(*place - bounds.center()), frame, occupancy)
                  : std::nullopt) {
      occupancy.addBox(*box);
      beside.push_back({alternative, *box});
    } else {
      row.push_back({alternative, {QPointF(width, 0), size}});
      width += size.width() + kGap;
    }
  }
  const QRectF fallback =
      boxAround({frame.size.width() / 2, frame.size.height() - 1.5 * kHeight}, {width, kHeight});
  std::optional room = roomAround(frame.toScreen(bounds), fallback.size(), {0, -1}, frame, occupancy);
  if (!room) room = roomAround(spot(stroke.back().at), fallback.size(), {0, -1}, frame, occupancy);
  const QRectF place = room.value_or(fallback);
  for (Chip& chip : row) chip.box.translate(place.topLeft());
  row.insert(row.end(), beside.begin(), beside.end());
  return row;
}

void paintChip(QPainter& painter, const Chip& chip, bool hovered, const Viewport& viewport,
               const Theme& theme) {
  const QColor outline = hovered ? theme.selected : theme.axis;
  if (chip.alternative.place) {
    const QPointF place = viewport.toScreen(*chip.alternative.place);
    painter.setPen(QPen(outline, 1));
    painter.drawLine(place, chip.box.center());
  }
  painter.setPen(QPen(outline, 1));
  painter.setBrush(theme.paper);
  painter.drawRoundedRect(chip.box.adjusted(0.5, 0.5, -0.5, -0.5), kHeight / 2, kHeight / 2);
  painter.setBrush(Qt::NoBrush);
  const QRectF inside = chip.box.adjusted(kPadding, 0, -kPadding, 0);
  painter.setPen(faded(theme.quietText, 0.7F));
  painter.drawText(inside, Qt::AlignLeft | Qt::AlignVCenter, QStringLiteral("F%1").arg(chip.alternative.key));
  painter.setPen(theme.glyph);
  painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, QString::fromStdString(chip.alternative.name));
}

}  // namespace inkcad
