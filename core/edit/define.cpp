#include "core/edit/define.h"

#include <format>

#include "core/sketch/angles.h"
#include "core/sketch/contours.h"
#include "core/sketch/layout.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

/// More sizes than any sketch needs, those that a drafter would choose first.
class Wishes {
 public:
  explicit Wishes(const Sketch& sketch) : sketch_(sketch), tolerance_(toleranceOf(sketch) / 1000) {
    for (const Primitive& primitive : sketch.primitives()) survey(primitive);
    for (const Edges& edges : edges_) {
      if (!edges.lines.empty()) size({edges.low, edges.high});
    }
    lengthsOfSharpLines();
    for (const Constraint& c : sketch.constraints()) {
      if (isJoin(c) && isLine(c.refs[0].primitive) && isLine(c.refs[1].primitive))
        size({{c.refs[0].primitive}, {c.refs[1].primitive}});
    }
    for (const Ref point : points_) {
      if (!isEnd(point)) fromEdges(point);
    }
    for (const Edges& edges : edges_) {
      for (const Ref line : edges.lines)
        size({nearerEdge(edges, startOf(sketch.shape(line.primitive))), line});
    }
    for (const Ref line : lines_) size({line});
    if (!points_.empty()) placePoints();
    // No size says what course a spline takes.
    for (const Primitive& primitive : sketch.primitives()) {
      if (isSpline(primitive.shape)) wishes_.push_back({Fix, {{primitive.id}}});
    }
  }

  const std::vector<Constraint>& all() const { return wishes_; }

 private:
  void placePoints() {
    const Ref datum = std::ranges::min(points_, {}, [&](Ref ref) {
      return std::pair{isEnd(ref) && edges_[0].lines.empty(), dot(sketch_.position(ref), {1, 1})};
    });
    for (const Ref point : points_) coordinates(datum, point);
    fromEdges({kOrigin});
    coordinates({kOrigin}, datum);
  }
  /// The lines square to one axis, and the outermost two.
  struct Edges {
    Vec2 axis;
    std::vector<Ref> lines;
    Ref low;
    Ref high;
  };

  bool isLine(Id id) const { return kindOf(sketch_.shape(id)) == Kind::Line; }
  double levelOf(const Edges& edges, Ref line) const {
    return dot(startOf(sketch_.shape(line.primitive)), edges.axis);
  }

  Ref nearerEdge(const Edges& edges, Vec2 p) const {
    return 2 * dot(p, edges.axis) <= levelOf(edges, edges.low) + levelOf(edges, edges.high) ? edges.low
                                                                                            : edges.high;
  }

  void survey(const Primitive& primitive) {
    const Ref whole{primitive.id};
    std::ranges::copy(pointsOf(primitive.id, primitive.shape), std::back_inserter(points_));
    if (isRound(primitive.shape)) size({whole});
    if (!isLine(primitive.id)) return;
    lines_.push_back(whole);
    for (Edges& edges : edges_) {
      if (std::abs(dot(tangentAt(primitive.shape, 0), edges.axis)) > 1e-9) continue;
      wishes_.push_back({edges.axis.x == 0 ? Horizontal : Vertical, {whole}});
      if (edges.lines.empty() || levelOf(edges, whole) < levelOf(edges, edges.low)) edges.low = whole;
      if (edges.lines.empty() || levelOf(edges, whole) > levelOf(edges, edges.high)) edges.high = whole;
      edges.lines.push_back(whole);
    }
  }

  /// What is left of a side between its fillets is no size that anyone wants; a slot's side is.
  void lengthsOfSharpLines() {
    std::set<Ref> filleted;
    for (const Constraint& c : sketch_.constraints()) {
      if (c.type != Tangent || std::ranges::any_of(c.refs, isEnd)) continue;
      const std::vector<Ref> refs = sketch_.orderedRefs(c);
      const auto* arc = std::get_if<Arc>(&sketch_.shape(refs[1].primitive));
      if (arc == nullptr || std::abs(std::abs(arc->sweep()) - kPi) > 0.01) filleted.insert(refs[0]);
    }
    for (const Ref line : lines_) {
      if (!filleted.contains(line)) size({line});
    }
  }

  void size(const std::vector<Ref>& refs) {
    if (refs.size() == 2 && refs[0] == refs[1]) return;
    Constraint wish{Length, refs};
    if (refs.size() == 2) {
      const bool lines = sketch_.role(refs[0]) == Role::Line && sketch_.role(refs[1]) == Role::Line;
      const auto along = [&](size_t i) { return tangentAt(sketch_.shape(refs[i].primitive), 0); };
      wish.type = lines && std::abs(cross(along(0), along(1))) > 1e-9 ? Angle : Distance;
    } else if (!isLine(refs[0].primitive)) {
      wish.type = hasEnds(sketch_.shape(refs[0].primitive)) ? Radius : Diameter;
    }
    if (wish.type == Angle) wish.corner = cornerFacing(sketch_, wish);
    wish.value = measure(sketch_, wish);
    wishes_.push_back(wish.value > tolerance_ ? wish : Constraint{Coincident, refs});
  }

  void fromEdges(Ref point) {
    for (const Edges& edges : edges_) {
      if (!edges.lines.empty()) size({point, nearerEdge(edges, sketch_.position(point))});
    }
  }

  void coordinates(Ref from, Ref to) {
    if (from == to) return;
    for (const Direction direction : {Direction::Horizontal, Direction::Vertical}) {
      Constraint wish{.type = Distance, .refs = {from, to}, .direction = direction};
      wish.value = measure(sketch_, wish);
      wishes_.push_back(
          wish.value > tolerance_
              ? wish
              : Constraint{direction == Direction::Horizontal ? Vertical : Horizontal, {from, to}});
    }
  }

  const Sketch& sketch_;
  double tolerance_;
  std::array<Edges, 2> edges_{{{.axis = {1, 0}}, {.axis = {0, 1}}}};
  std::vector<Ref> lines_;
  std::vector<Ref> points_;
  std::vector<Constraint> wishes_;
};

/// `share` is 1 for the coarsest rounding.
Sketch withRounded(Sketch sketch, std::vector<Constraint> sizes, double share, Unit unit) {
  const double coarsest = sketch.bounds().longSide() / 40;
  for (Constraint& size : sizes) {
    if (size.type == Angle && size.value > 2 && size.value < 178) {
      size.value = rounded(size.value, share, Unit::Millimetre);
    } else if (isLinearSize(size.type)) {
      size.value =
          rounded(size.value, share * std::min(size.value / 5, coarsest > 0 ? coarsest : size.value), unit);
    }
    sketch.add(size);
  }
  return sketch;
}

}  // namespace

double rounded(double length, double step, Unit unit) {
  step /= millimetresIn(unit);
  double count = length / millimetresIn(unit);
  // Inches are halved down to a sixty-fourth. Steps under 1 are given by their inverse, which is exact.
  const double decade = std::pow(10, std::ceil(-std::log10(step)));
  double inOne = step * decade >= 5 ? decade / 5 : decade;
  if (unit == Unit::Inch && step < 1 && step >= 1.0 / 64) inOne = std::exp2(std::ceil(-std::log2(step)));
  count = std::max(1.0, std::round(count * inOne));
  return (inOne >= 1 ? count / inOne : count * std::round(1 / inOne)) * millimetresIn(unit);
}

Edited defineFully(const Sketch& sketch, Unit unit) {
  const Wishes wishes(sketch);
  // A size that barely holds anything would move it far when rounded, so those come last.
  std::vector<Constraint> sizes = independentOnes(sketch, wishes.all(), 0.08);
  sizes.insert(sizes.end(), wishes.all().begin(), wishes.all().end());
  sizes = independentOnes(sketch, sizes);
  if (sizes.empty()) return {sketch, "The sketch is fully defined already."};
  const Layout layout(sketch);
  const double reach = 0.1 * std::max(sketch.bounds().longSide(), norm(sketch.bounds().center()));
  for (const double share : {1.0, 0.2, 0.02, 1e-3}) {
    const Solution solution = solveDirectly(withRounded(sketch, sizes, share, unit));
    const auto staysNear = [&](const Primitive& p) {
      return shapeGap(p.shape, solution.sketch.shape(p.id)) < reach;
    };
    if (solution.solved() && std::ranges::all_of(sketch.primitives(), staysNear) &&
        layout.changeIn(solution.sketch) == Layout::Change{} && analyse(solution.sketch).degrees == 0) {
      return {solution.sketch,
              std::format("Added {} sizes and constraints. Tap a size to change it.", sizes.size())};
    }
  }
  Sketch exact = sketch;
  for (const Constraint& size : sizes) exact.add(size);
  return {exact, "The sizes were added as measured: rounding them would change the shape."};
}

}  // namespace inkcad
