#include "core/solver/strain.h"

#include "core/median.h"

namespace inkcad {
namespace {

using enum ConstraintType;

// Mobilities. Geometry itself has 1, so it is carried along about forty times as readily as it is strained.
constexpr double kLongestLine = 0.15;
constexpr double kStiff = 0.05;  // Of that, for radii and directions, which then take a 400th of a change.
constexpr double kLeast = 1e-5;  // Its square must stand well clear of the solver's least damping.

double sizeOf(const Shape& shape) { return isRound(shape) ? circleOf(shape).radius : lengthOf(shape); }

/// The sine of its angle to the nearer axis.
double slantOf(const Shape& line) {
  return std::min(std::abs(tangentAt(line, 0).x), std::abs(tangentAt(line, 0).y));
}

}  // namespace

Strain::Strain(const Sketch& sketch, const Component& component) : start_(sketch) {
  for (const Mobile& mobile : component.mobiles) {
    const Shape& shape = sketch.shape(mobile.id);
    if (isLine(shape) || isRound(shape)) curves_.push_back(mobile.id);
    if (isLine(shape) && slantOf(shape) < 1e-9) level_.insert(mobile.id);
  }
  for (const Constraint& c : component.constraints) {
    if ((c.type == Horizontal || c.type == Vertical) && c.refs.size() == 1) level_.erase(c.refs[0].primitive);
  }
}

void Strain::addStandIns(Sketch& sketch, Component& component) const {
  if (curves_.empty()) return;
  std::vector<double> lengths;
  for (const Id id : curves_) lengths.push_back(lengthOf(sketch.shape(id)));
  const double longest = std::ranges::max(lengths);
  // A long row of short lines must be stiffer, or those at its ends would give rather than push the rest.
  const double give = kLongestLine * std::sqrt(medianOf(lengths) / longest);
  const auto tie = [&](ConstraintType type, Id id, double stiffness) {
    const Shape shape = sketch.shape(id);
    // With the root of the size, lines in a row all change by the same share, as elastic rods would.
    const double mobility = std::max(kLeast, stiffness * give * std::sqrt(sizeOf(shape) / longest));
    const Id standIn = sketch.add(Primitive{type == Equal ? Circle{startOf(shape), sizeOf(shape)} : shape});
    component.mobiles.push_back({standIn, std::min(mobility, give)});
    component.constraints.push_back({type, {{id}, {standIn}}});
  };
  for (const Id id : curves_) {
    const Shape shape = sketch.shape(id);
    tie(Equal, id, isRound(shape) ? kStiff : 1);
    if (level_.contains(id)) tie(Parallel, id, kStiff);
    // An arc can also vanish with its radius unchanged, which its chord shows up to about 80 degrees.
    if (kindOf(shape) != Kind::Arc || distance(startOf(shape), endOf(shape)) > 1.3 * sizeOf(shape)) continue;
    const Id chord = sketch.add(Primitive{Line{startOf(shape), endOf(shape)}});
    component.mobiles.push_back({chord});
    for (const Part end : {Part::Start, Part::End})
      component.constraints.push_back({Coincident, {{id, end}, {chord, end}}});
    tie(Equal, chord, 1);
  }
}

std::vector<Constraint> Strain::nearlyKept(const Sketch& moved, double slack) const {
  std::vector<Constraint> kept;
  for (const Id id : level_) {
    const Vec2 along = tangentAt(start_.shape(id), 0);
    if (std::abs(cross(along, tangentAt(moved.shape(id), 0))) < slack)
      kept.push_back({std::abs(along.x) > std::abs(along.y) ? Horizontal : Vertical, {{id}}});
  }
  for (const ConstraintType type : {Radius, Length}) {
    for (const Id id : curves_) {
      const Shape& was = start_.shape(id);
      if (isRound(was) == (type == Radius) && std::abs(sizeOf(moved.shape(id)) / sizeOf(was) - 1) < slack)
        kept.push_back({type, {{id}}, sizeOf(was)});
    }
  }
  return kept;
}

}  // namespace inkcad
