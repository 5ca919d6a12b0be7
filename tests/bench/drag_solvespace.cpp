#include <benchmark/benchmark.h>

#include <cstring>
#include <map>

#include "core/sketch/joints.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "tests/bench/dragging.h"
#include "tests/bench/inputs.h"

// The library is optional, and linters read this file without it.
#if __has_include(<slvs.h>)
#include <slvs.h>

namespace inkcad::testing {
namespace {

using enum ConstraintType;

/// A sketch like `linkedPlates` in SolveSpace's terms. A handle is a place in its list, from 1.
class TheirSketch {
 public:
  explicit TheirSketch(const Sketch& sketch) : sketch_(sketch) {
    const Slvs_hEntity origin =
        add(Slvs_MakePoint3d(0, kBase, parameter(0, kBase), parameter(0, kBase), parameter(0, kBase)));
    normal_ = add(Slvs_MakeNormal3d(0, kBase, parameter(1, kBase), parameter(0, kBase), parameter(0, kBase),
                                    parameter(0, kBase)));
    plane_ = add(Slvs_MakeWorkplane(0, kBase, origin, normal_));
    for (const Primitive& primitive : sketch.primitives()) add(primitive);
    const Joints joints(sketch);
    for (const Constraint& constraint : sketch.constraints()) add(constraint, joints);
  }

  /// Returns the degrees of freedom, or -1 if it fails.
  int dragTo(Vec2 place) {
    const Slvs_Entity& held = entities_[handles_.at(kHeld) - 1];
    parameters_[held.param[0] - 1].val = place.x;
    parameters_[held.param[1] - 1].val = place.y;
    Slvs_System system{parameters_.data(),
                       static_cast<int>(parameters_.size()),
                       entities_.data(),
                       static_cast<int>(entities_.size()),
                       constraints_.data(),
                       static_cast<int>(constraints_.size()),
                       {held.param[0], held.param[1]}};
    Slvs_Solve(&system, kFree);
    return system.result == SLVS_RESULT_OKAY ? system.dof : -1;
  }

  Sketch sketch() const {
    Sketch moved = sketch_;
    for (const Primitive& primitive : sketch_.primitives()) {
      const auto at = [&](Part part) {
        const Slvs_Entity& point = entities_[handles_.at({primitive.id, part}) - 1];
        return Vec2{parameters_[point.param[0] - 1].val, parameters_[point.param[1] - 1].val};
      };
      if (isLine(primitive.shape)) {
        moved.setShape(primitive.id, Line{at(Part::Start), at(Part::End)});
      } else if (hasEnds(primitive.shape)) {
        const Vec2 spoke = at(Part::Start) - at(Part::Center);
        moved.setShape(primitive.id, arcAround({at(Part::Center), norm(spoke)}, angleOf(spoke),
                                               angleBetween(spoke, at(Part::End) - at(Part::Center))));
      } else {
        const Slvs_Entity& radius = entities_[entities_[handles_.at({primitive.id}) - 1].distance - 1];
        moved.setShape(primitive.id, Circle{at(Part::Center), parameters_[radius.param[0] - 1].val});
      }
    }
    return moved;
  }

 private:
  static constexpr Slvs_hGroup kBase = 1;
  static constexpr Slvs_hGroup kFree = 2;

  Slvs_hParam parameter(double value, Slvs_hGroup group = kFree) {
    return parameters_
        .emplace_back(Slvs_MakeParam(static_cast<Slvs_hParam>(parameters_.size() + 1), group, value))
        .h;
  }

  Slvs_hEntity add(Slvs_Entity entity) {
    entity.h = static_cast<Slvs_hEntity>(entities_.size() + 1);
    return entities_.emplace_back(entity).h;
  }

  void add(const Primitive& primitive) {
    for (const Ref point : pointsOf(primitive.id, primitive.shape))
      handles_[point] = add(Slvs_MakePoint2d(0, kFree, plane_, parameter(sketch_.position(point).x),
                                             parameter(sketch_.position(point).y)));
    const auto at = [&](Part part) { return handles_.at({primitive.id, part}); };
    Slvs_hEntity& whole = handles_[{primitive.id}];
    if (isLine(primitive.shape)) {
      whole = add(Slvs_MakeLineSegment(0, kFree, plane_, at(Part::Start), at(Part::End)));
    } else if (hasEnds(primitive.shape)) {
      whole = add(
          Slvs_MakeArcOfCircle(0, kFree, plane_, normal_, at(Part::Center), at(Part::Start), at(Part::End)));
    } else {
      const Slvs_hEntity radius =
          add(Slvs_MakeDistance(0, kFree, plane_, parameter(circleOf(primitive.shape).radius)));
      whole = add(Slvs_MakeCircle(0, kFree, plane_, at(Part::Center), normal_, radius));
    }
  }

  void add(const Constraint& constraint, const Joints& joints) {
    std::vector<Ref> refs = sketch_.orderedRefs(constraint);
    std::ranges::reverse(refs);
    const Id first = refs.front().primitive;
    if (constraint.type == Length) refs = {{first, Part::Start}, {first, Part::End}};
    if (constraint.type == Concentric) refs = {{first, Part::Center}, {refs[1].primitive, Part::Center}};
    const std::map<ConstraintType, int> types{
        {Coincident, SLVS_C_POINTS_COINCIDENT},
        {Concentric, SLVS_C_POINTS_COINCIDENT},
        {Horizontal, SLVS_C_HORIZONTAL},
        {Vertical, SLVS_C_VERTICAL},
        {Tangent, SLVS_C_ARC_LINE_TANGENT},
        {Length, SLVS_C_PT_PT_DISTANCE},
        {Radius, SLVS_C_DIAMETER},
        {Diameter, SLVS_C_DIAMETER},
        {Equal, isLine(sketch_.shape(first)) ? SLVS_C_EQUAL_LENGTH_LINES : SLVS_C_EQUAL_RADIUS}};
    Slvs_Constraint theirs{static_cast<Slvs_hConstraint>(constraints_.size() + 1), kFree,
                           types.at(constraint.type), plane_,
                           constraint.value * (constraint.type == Radius ? 2 : 1)};
    const bool points = sketch_.role(refs[0]) == Role::Point;
    (points ? theirs.ptA : theirs.entityA) = handles_.at(refs[0]);
    if (refs.size() > 1) (points ? theirs.ptB : theirs.entityB) = handles_.at(refs[1]);
    if (constraint.type == Tangent)
      theirs.other = joints.contact(first, refs[1].primitive) == Ref{first, Part::End} ? 1 : 0;
    constraints_.push_back(theirs);
  }

  Sketch sketch_;
  Slvs_hEntity normal_ = 0;
  Slvs_hEntity plane_ = 0;
  std::map<Ref, Slvs_hEntity> handles_;
  std::vector<Slvs_Param> parameters_;
  std::vector<Slvs_Entity> entities_;
  std::vector<Slvs_Constraint> constraints_;
};

void drag(benchmark::State& state) {
  const Sketch sketch = linkedPlates(state.range());
  TheirSketch theirs(sketch);
  int step = 0;
  int degrees = 0;
  while (state.KeepRunning()) degrees = theirs.dragTo(pointerAt(++step));
  if (degrees != analyse(sketch).degrees)
    state.SkipWithError("the two solvers count different degrees of freedom");
  const Sketch moved = theirs.sketch();
  double residual = 0;
  for (const Constraint& constraint : moved.constraints())
    residual = std::max(residual, violation(moved, constraint, 1));
  state.counters = {{"residual", residual},
                    {"behind_mm", distance(moved.position(kHeld), pointerAt(step))},
                    {"freedom", degrees}};
}
BENCHMARK(drag)->Name("drag/slvs")->Arg(20)->Arg(100)->Arg(400);

}  // namespace
}  // namespace inkcad::testing
#endif
