#include "widgets/marks/label_layout.h"

#include "core/sketch/dimension.h"

namespace inkcad {
namespace {

using enum ConstraintType;

// Pixels.
constexpr std::array kStandOffs{34.0, 60.0, 86.0, 112.0, 138.0};
constexpr double kShortestSpan = 48;  // With room for its text between the arrows.
constexpr double kSmallestLabelled = 24;

std::vector<Vec2> placesBesideSpan(const Sketch& sketch, const Constraint& dimension, const Bounds& whole,
                                   double pixel) {
  const Vec2 anchor = anchorOf(sketch, dimension);
  const Span span = spanOf(sketch, dimension, anchor);
  const Vec2 across = leftOf(span.along);
  const double lean = dot(anchor - whole.center(), across);
  const Vec2 outward = across * ((std::abs(lean) > 5 * pixel ? lean : dot(across, {0.9, 1})) < 0 ? -1 : 1);
  const Vec2 centre = anchor + span.along * dot(lerp(span.from, span.to, 0.5) - anchor, span.along);
  const double half = std::abs(dot(span.to - span.from, span.along)) / 2;
  // The label clears the points, or between two lines the end of the shorter.
  const auto clearance = [&](Vec2 side) {
    double points = -Bounds::kFar;
    double lines = Bounds::kFar;
    for (const Ref ref : dimension.refs) {
      const Shape& shape = sketch.shape(ref.primitive);
      if (sketch.role(ref) == Role::Line) {
        lines =
            std::min(lines, std::max(dot(startOf(shape) - centre, side), dot(endOf(shape) - centre, side)));
      } else {
        points = std::max(
            points,
            dot((sketch.role(ref) == Role::Point ? sketch.position(ref) : circleOf(shape).center) - centre,
                side));
      }
    }
    if (std::isfinite(points)) return points;
    // Only a fillet's width further on, it is clear of the whole part.
    const double edge =
        dot(whole.center() - centre, side) + dot(whole.size(), {std::abs(side.x), std::abs(side.y)}) / 2;
    return std::abs(side.x * side.y) < 1e-6 && edge - lines < 110 * pixel ? edge : lines;
  };
  std::vector<double> shifts{half + 36 * pixel, -half - 36 * pixel};
  if (2 * half > kShortestSpan * pixel) shifts.insert(shifts.begin(), 0);
  std::vector<Vec2> places;
  for (const double shift : shifts) {
    for (const Vec2 side : {outward, -outward}) {
      for (const double standOff : kStandOffs)
        places.push_back(centre + span.along * shift + side * (clearance(side) + standOff * pixel));
    }
  }
  return places;
}

std::vector<Vec2> placesFor(const Sketch& sketch, const Constraint& dimension, const Bounds& whole,
                            double pixel) {
  if (dimension.type == Length || dimension.type == Distance)
    return placesBesideSpan(sketch, dimension, whole, pixel);
  std::vector<Vec2> places;
  if (dimension.type == Angle) {
    const Sector sector = sectorOf(sketch, dimension);
    const double nearest = std::max(distanceTo(sketch.shape(dimension.refs[0].primitive), sector.apex),
                                    distanceTo(sketch.shape(dimension.refs[1].primitive), sector.apex));
    for (const double standOff : kStandOffs)
      places.push_back(sector.apex +
                       rotated(sector.first, sector.turn() / 2) * (nearest + (24 + standOff) * pixel));
    return places;
  }
  const Shape& round = sketch.shape(dimension.refs[0].primitive);
  const Circle circle = circleOf(round);
  const auto spots =
      hasEnds(round) ? std::array{0.5, 0.25, 0.75, 0.1} : std::array{0.125, 0.375, 0.875, 0.625};
  for (const double standOff : kStandOffs) {
    for (const double t : spots)
      places.push_back(pointAt(round, t) +
                       unit(pointAt(round, t) - circle.center) * ((standOff + 6) * pixel));
  }
  return places;
}

/// Whether the dimension line lies on a curve or on another one for a stretch at either end.
bool runsAlongAnother(const Label& label, const Frame& frame, const Occupancy& occupancy) {
  if (label.arrows.size() < 2) return false;
  return std::ranges::any_of(label.arrows, [&](const std::pair<Vec2, Vec2>& arrow) {
    return std::ranges::all_of(std::array{8.0, 16.0, 24.0}, [&](double back) {
      return occupancy.coversCurve(boxAround(
          frame.viewport.toScreen(arrow.first - arrow.second * (back * frame.viewport.pixel())), {2, 2}));
    });
  });
}

}  // namespace

std::optional<Label> findRoomFor(const Sketch& sketch, const Constraint& dimension, const Bounds& whole,
                                 const Frame& frame, const Occupancy& occupancy) {
  if (dimension.label)
    return labelAt(sketch, dimension, anchorOf(sketch, dimension) + *dimension.label, frame);
  std::optional<QSizeF> size;
  std::optional<Vec2> overCurve;
  for (const Vec2 place : placesFor(sketch, dimension, whole, frame.viewport.pixel())) {
    if (!frame.rect().contains(frame.viewport.toScreen(place))) continue;
    if (!size) size = labelAt(sketch, dimension, place, frame).box.size();
    const QRectF box = boxAround(frame.viewport.toScreen(place), *size);
    if (!occupancy.hasRoom(box)) continue;
    if (!occupancy.coversCurve(box.adjusted(-3, -3, 3, 3))) {
      Label label = labelAt(sketch, dimension, place, frame);
      if (!runsAlongAnother(label, frame, occupancy)) return label;
    }
    overCurve = overCurve.value_or(place);
  }
  return overCurve ? std::optional(labelAt(sketch, dimension, *overCurve, frame)) : std::nullopt;
}

Label labelInView(const Sketch& sketch, const Constraint& dimension, const Frame& frame,
                  const Occupancy& occupancy) {
  constexpr double kInset = 50;
  const std::optional label = findRoomFor(sketch, dimension, sketch.bounds(), frame, occupancy);
  if (label && frame.rect().contains(label->box.center())) return *label;
  const QPointF anchor = frame.viewport.toScreen(anchorOf(sketch, dimension));
  const QPointF inView(std::clamp(anchor.x(), kInset, std::max(kInset, frame.size.width() - kInset)),
                       std::clamp(anchor.y(), kInset, std::max(kInset, frame.size.height() - kInset)));
  return labelAt(sketch, dimension, frame.viewport.toSketch(inView), frame);
}

std::vector<Label> layOutLabels(const Sketch& sketch, const Frame& frame, Occupancy& occupancy) {
  std::vector<const Constraint*> dimensions;
  for (const Constraint& constraint : sketch.constraints()) {
    if (isDimension(constraint.type)) dimensions.push_back(&constraint);
  }
  std::ranges::stable_partition(dimensions, [](const Constraint* c) { return c->label.has_value(); });
  const Bounds bounds = sketch.bounds();
  const double pixel = frame.viewport.pixel();
  const Bounds view = frame.viewport.visible(frame.size);
  std::vector<Label> labels;
  for (const Constraint* dimension : dimensions) {
    // Among many, the labels of what is too small to see would bury the rest.
    const bool tiny = dimension->type != Angle && dimension->value < kSmallestLabelled * pixel;
    Bounds measured;
    for (const Ref ref : dimension->refs) measured.add(boundsOf(sketch.shape(ref.primitive)));
    const bool far = norm(measured.gapTo(view)) > measured.longSide() + view.longSide() / 4;
    if ((tiny || (far && !dimension->label)) && dimensions.size() > 60) continue;
    std::optional label = findRoomFor(sketch, *dimension, bounds, frame, occupancy);
    if (!label || (frame.rect().contains(label->box) && !occupancy.hasRoom(label->box))) continue;
    occupancy.addBox(label->box);
    occupancy.addCurve(label->lines.front());
    labels.push_back(std::move(*label));
  }
  return labels;
}

}  // namespace inkcad
