#include "core/sketch/constraint.h"

#include <array>

namespace inkcad {
namespace {

struct TypeInfo {
  std::string_view name;
  std::array<std::string_view, 6> signatures;  ///< Point, Line, Round and Spline.
};

/// In the order of `ConstraintType`.
constexpr std::array<TypeInfo, 19> kTypes{{
    {"coincident", {"PP", "PL", "PR", "LL", "RR"}},
    {"horizontal", {"L", "PP"}},
    {"vertical", {"L", "PP"}},
    {"parallel", {"LL"}},
    {"perpendicular", {"LL"}},
    {"tangent", {"LR", "RR", "PL", "PR", "PP"}},
    {"equal", {"LL", "RR"}},
    {"concentric", {"RR", "PR", "PP"}},
    {"midpoint", {"PL", "PR", "PPP"}},
    {"normal", {"LR"}},
    {"offset", {"LL", "RR"}},
    {"quadrant", {"PR"}},
    {"symmetric", {"PPL"}},
    {"fix", {"P", "L", "R", "S"}},
    {"length", {"L"}},
    {"radius", {"R"}},
    {"diameter", {"R"}},
    {"angle", {"LL"}},
    {"distance", {"PP", "PL", "PR", "LL", "LR", "RR"}},
}};

}  // namespace

std::string_view nameOf(ConstraintType type) { return kTypes.at(static_cast<size_t>(type)).name; }

std::optional<ConstraintType> constraintTypeNamed(std::string_view name) {
  const auto* found = std::ranges::find(kTypes, name, &TypeInfo::name);
  if (found == kTypes.end()) return {};
  return static_cast<ConstraintType>(found - kTypes.begin());
}

bool isDimension(ConstraintType type) { return type >= ConstraintType::Length; }

bool accepts(ConstraintType type, std::span<const Role> roles) {
  const auto letters =
      roles | std::views::transform([](Role role) { return "PLRS"[static_cast<size_t>(role)]; });
  return std::ranges::any_of(kTypes.at(static_cast<size_t>(type)).signatures,
                             [&](std::string_view signature) {
                               return !signature.empty() && std::ranges::is_permutation(signature, letters);
                             });
}

bool isJoin(const Constraint& constraint) {
  return constraint.type == ConstraintType::Coincident && std::ranges::all_of(constraint.refs, isEnd);
}

bool touches(const Constraint& constraint, Id primitive) {
  return std::ranges::count(constraint.refs, primitive, &Ref::primitive) > 0;
}

std::vector<Ref> pointsOf(Id id, const Shape& shape) {
  std::vector<Ref> points;
  for (const Part part : {Part::Whole, Part::Start, Part::End, Part::Center}) {
    if (hasPart(shape, part) && roleOf(shape, part) == Role::Point) points.push_back({id, part});
  }
  return points;
}

bool hasPart(const Shape& shape, Part part) {
  return part == Part::Whole || (part == Part::Center ? isRound(shape) : hasEnds(shape));
}

Role roleOf(const Shape& shape, Part part) {
  if (part != Part::Whole || kindOf(shape) == Kind::Point) return Role::Point;
  if (isSpline(shape)) return Role::Spline;
  return isRound(shape) ? Role::Round : Role::Line;
}

Vec2 positionOf(const Shape& shape, Part part) {
  if (part == Part::Center) return circleOf(shape).center;
  return part == Part::End ? endOf(shape) : startOf(shape);
}

}  // namespace inkcad
