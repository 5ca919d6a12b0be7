#include "widgets/paint/glyph_layout.h"

#include <QLocale>
#include <map>

namespace inkcad {
namespace {

// Pixels.
constexpr double kSide = 16;
constexpr double kPitch = kSide + 2;
constexpr double kStandOff = 15;
constexpr double kSmallestLabelled = 14;

/// The boxes placed so far, filed by the squares that they touch.
class Occupancy {
 public:
  bool claim(const QRectF& box) {
    const auto cell = [](double v) { return static_cast<int>(std::floor(v / (2 * kPitch))); };
    std::vector<std::pair<int, int>> cells;
    for (int x = cell(box.left()); x <= cell(box.right()); ++x) {
      for (int y = cell(box.top()); y <= cell(box.bottom()); ++y) {
        if (std::ranges::any_of(boxes_[{x, y}], [&](const QRectF& other) { return other.intersects(box); })) {
          return false;
        }
        cells.emplace_back(x, y);
      }
    }
    for (const auto& key : cells) boxes_[key].push_back(box);
    return true;
  }

 private:
  std::map<std::pair<int, int>, std::vector<QRectF>> boxes_;
};

/// Places for a glyph's centre, best first, in the sketch's coordinates.
std::vector<Vec2> placesAround(Vec2 point, Vec2 outward, double pixel) {
  std::vector<Vec2> places;
  for (const double turn : {0.0, 1.2, -1.2, 2.4, -2.4}) {
    places.push_back(point + rotated(outward, turn) * (1.25 * kStandOff * pixel));
  }
  return places;
}

std::vector<Vec2> placesAlong(const Shape& curve, Vec2 middleOfSketch, double pixel) {
  const double home = kindOf(curve) == Kind::Circle ? 0.125 : 0.5;
  const Vec2 inside = isRound(curve) ? circleOf(curve).center : middleOfSketch;
  const double outward = cross(tangentAt(curve, home), pointAt(curve, home) - inside) < 0 ? -1 : 1;
  std::vector<Vec2> places;
  for (const double side : {outward, -outward}) {
    for (const double step : {0.0, 1.0, -1.0, 2.0, -2.0}) {
      const double shift = 1.1 * step * kPitch * pixel / lengthOf(curve);
      if (std::abs(shift) > 0.45) continue;
      places.push_back(pointAt(curve, home + shift) +
                       leftOf(tangentAt(curve, home + shift)) * (side * kStandOff * pixel));
    }
  }
  return places;
}

/// One list of places for each glyph that the constraint gets.
std::vector<std::vector<Vec2>> placesFor(const Sketch& sketch, const Constraint& constraint,
                                         Vec2 middleOfSketch, double pixel) {
  using enum ConstraintType;
  std::vector<Ref> refs = sketch.orderedRefs(constraint);
  const auto tooSmall = [&](Ref ref) {
    const Shape& shape = sketch.shape(ref.primitive);
    return kindOf(shape) != Kind::Point && boundsOf(shape).longSide() < kSmallestLabelled * pixel;
  };
  const bool joinsEnds = constraint.type == Coincident && std::ranges::all_of(refs, [](Ref ref) {
                           return ref.part == Part::Start || ref.part == Part::End;
                         });
  if (joinsEnds || std::ranges::all_of(refs, tooSmall)) return {};
  if (constraint.type == Tangent) {
    const Circle round = circleOf(sketch.shape(refs[1].primitive));
    const Vec2 touch = projectOnCarrier(sketch.shape(refs[0].primitive), round.center);
    return {placesAround(touch, unit(touch - round.center), pixel)};
  }
  // A relation between things that lie apart is shown on each; one that has a single place, only there.
  const bool onEach = constraint.type == Equal || constraint.type == Parallel ||
                      constraint.type == Perpendicular || constraint.type == Horizontal ||
                      constraint.type == Vertical || constraint.type == Symmetric ||
                      constraint.type == Offset;
  refs.resize(std::min<size_t>(refs.size(), onEach ? 2 : 1));
  std::vector<std::vector<Vec2>> lists;
  for (const Ref ref : refs) {
    lists.push_back(
        sketch.role(ref) == Role::Point
            ? placesAround(sketch.position(ref), unit(sketch.position(ref) - middleOfSketch), pixel)
            : placesAlong(sketch.shape(ref.primitive), middleOfSketch, pixel));
  }
  return lists;
}

}  // namespace

QString dimensionText(const Constraint& dimension) {
  QString text =
      QLocale().toString(std::round(dimension.value * 100) / 100, 'f', QLocale::FloatingPointShortest);
  if (dimension.type == ConstraintType::Radius) text.prepend(u'R');
  if (dimension.type == ConstraintType::Diameter) text.prepend(u'Ø');
  if (dimension.type == ConstraintType::Angle) text.append(u'°');
  return dimension.driven ? u'(' + text + u')' : text;
}

std::vector<Glyph> layOutGlyphs(const Sketch& sketch, const Viewport& viewport, QSizeF size,
                                const QFontMetricsF& font) {
  const QRectF screen({}, size);
  const Vec2 middle = sketch.bounds().center();
  Occupancy occupancy;
  std::vector<Glyph> glyphs;
  for (const Constraint& constraint : sketch.constraints()) {
    const double width = isDimension(constraint.type)
                             ? std::ceil(font.horizontalAdvance(dimensionText(constraint))) + 8
                             : kSide;
    for (const std::vector<Vec2>& places : placesFor(sketch, constraint, middle, viewport.pixel())) {
      for (const Vec2 place : places) {
        const QPointF centre = viewport.toScreen(place);
        // Whole pixels keep the symbols crisp.
        const QRectF box(std::round(centre.x() - width / 2), std::round(centre.y() - kSide / 2), width,
                         kSide);
        if (!screen.contains(centre) || !occupancy.claim(box)) continue;
        glyphs.push_back({constraint.id, box});
        break;
      }
    }
  }
  return glyphs;
}

}  // namespace inkcad
