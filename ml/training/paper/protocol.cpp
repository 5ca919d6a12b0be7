#include "ml/training/paper/protocol.h"

#include "core/solver/equations.h"
#include "ml/training/constraints/constraint_examples.h"
#include "ml/training/hand/shaky.h"

namespace inkcad {
namespace {

constexpr double kImageSpan = 1.2;
constexpr double kLineWidth = 1.8;
constexpr double kParameterNoise = 0.0225;
constexpr int kFixClass = kPaperConstraintTypes - 1;

int binOf(double value) {
  return std::clamp(static_cast<int>(std::floor((value + 0.5) * kBins + 1e-9)), 0, kBins - 1);
}
double valueOf(int bin) { return (bin + 0.5) / kBins - 0.5; }

}  // namespace

Quantised quantised(const Primitive& primitive) {
  const Shape& shape = primitive.shape;
  Quantised result{kindOf(shape), primitive.construction};
  result.bins.fill(kPadding);
  std::vector<Vec2> points{kindOf(shape) == Kind::Circle ? circleOf(shape).center : startOf(shape)};
  if (kindOf(shape) == Kind::Arc) points.push_back(pointAt(shape, 0.5));
  if (hasEnds(shape)) points.push_back(endOf(shape));
  for (size_t i = 0; i < points.size(); ++i) {
    result.bins[2 * i] = binOf(points[i].x);
    result.bins[2 * i + 1] = binOf(points[i].y);
  }
  if (kindOf(shape) == Kind::Circle) result.bins.back() = binOf(circleOf(shape).radius);
  return result;
}

Primitive dequantised(const Quantised& primitive) {
  const auto point = [&](size_t i) {
    return Vec2{valueOf(primitive.bins[2 * i]), valueOf(primitive.bins[2 * i + 1])};
  };
  const std::array<Shape, kPlainKindCount> shapes{Line{point(0), point(1)},
                                                  Circle{point(0), std::abs(valueOf(primitive.bins.back()))},
                                                  arcThrough(point(0), point(1), point(2)), Point{point(0)}};
  const Shape& shape = shapes.at(static_cast<size_t>(primitive.kind));
  return {isDegenerate(shape) ? shapes.back() : shape, primitive.construction};
}

Quantised turnedRound(Quantised primitive) {
  if (primitive.kind != Kind::Line && primitive.kind != Kind::Arc) return primitive;
  std::swap_ranges(primitive.bins.begin(), primitive.bins.begin() + 2,
                   primitive.bins.begin() + (primitive.kind == Kind::Line ? 2 : 4));
  return primitive;
}

std::optional<Link> linkOf(const Constraint& constraint) {
  if (isDimension(constraint.type) || constraint.refs.size() > 2 || touches(constraint, kOrigin)) return {};
  const auto [first, second] =
      std::minmax({constraint.refs.front().primitive, constraint.refs.back().primitive});
  return Link{std::min(static_cast<int>(constraint.type), kFixClass),
              {static_cast<int>(first) - 1, static_cast<int>(second) - 1}};
}

std::optional<Constraint> constraintOf(const Link& link, const Sketch& sketch) {
  const ConstraintType type =
      link.type == kFixClass ? ConstraintType::Fix : static_cast<ConstraintType>(link.type);
  const auto first = static_cast<Id>(link.primitives[0] + 1);
  const auto second = static_cast<Id>(link.primitives[1] + 1);
  std::vector<Constraint> meanings;
  for (int parts = 0; parts < kPartCount * kPartCount; ++parts) {
    Constraint meaning{
        type,
        {{first, static_cast<Part>(parts / kPartCount)}, {second, static_cast<Part>(parts % kPartCount)}}};
    if (meaning.refs[0] == meaning.refs[1]) meaning.refs.pop_back();
    if (sketch.isWellFormed(meaning)) meanings.push_back(std::move(meaning));
  }
  if (meanings.empty()) return {};
  // An end that is near another end is nearer still to its line, but a join is what is meant.
  return std::ranges::min(
      meanings, {}, [&](const Constraint& c) { return violation(sketch, c, 1) * (isJoin(c) ? 0.2 : 1); });
}

Sketch normalised(const Sketch& sketch) {
  const Bounds bounds = sketch.bounds();
  Sketch result = sketch;
  result.transform(1 / bounds.longSide(), -bounds.center() / bounds.longSide());
  return result;
}

Raster noisyImage(const Figure& figure, Random& random) {
  const HandDrawing drawing = drawShakily(figure, 1, random);
  const double span = kImageSpan * boundsOf(drawing.figure).longSide() / boundsOf(figure).longSide();
  // A window leaves a margin round what it is given.
  const double half = span / 2 * span / (kRasterSize * Window({{0, 0}, {span, span}}).pixel());
  return rasterise(drawing.ink(), Window({{-half, -half}, {half, half}}), {Channel::Ink, kLineWidth});
}

Vec2 fromImage(Vec2 pixel) { return (pixel / kRasterSize - Vec2{0.5, 0.5}) * kImageSpan; }

Figure noisyPrimitives(Figure figure, Random& random) {
  for (Primitive& primitive : figure) primitive.shape = disturbed(primitive.shape, kParameterNoise, random);
  return figure;
}

}  // namespace inkcad
