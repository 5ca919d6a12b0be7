#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/geometry/shape.h"
#include "core/sketch/shared_table.h"

namespace inkcad {

enum class Part : std::uint8_t { Whole, Start, End, Center };
inline constexpr int kPartCount = 4;

/// The id that stands for the sketch's fixed origin.
inline constexpr Id kOrigin = 0;

/// A primitive, or one of its points.
struct Ref {
  Id primitive = kOrigin;
  Part part = Part::Whole;
  auto operator<=>(const Ref&) const = default;
};

enum class ConstraintType : std::uint8_t {
  Coincident,
  Horizontal,
  Vertical,
  Parallel,
  Perpendicular,
  Tangent,
  Equal,
  Concentric,
  Midpoint,
  Normal,
  Offset,
  Quadrant,
  Symmetric,
  Fix,
  Length,
  Radius,
  Diameter,
  Angle,
  Distance,
};

/// Which way a distance between two points is measured.
enum class Direction : std::uint8_t { Direct, Horizontal, Vertical };

/// One of the four corners between two lines: for each line, the end that its arm points towards.
using Arms = std::array<Part, 2>;

struct Constraint {
  ConstraintType type = ConstraintType::Coincident;
  std::vector<Ref> refs;
  double value = 0;  ///< Millimetres or degrees; dimensions only.
  Direction direction = Direction::Direct;
  bool driven = false;         ///< The dimension only measures.
  bool inferred = false;       ///< A guess of the recogniser's, which gives way to what a person asks for.
  std::optional<Vec2> label;   ///< From the dimension's anchor; without it the label finds its own place.
  std::optional<Arms> corner;  ///< Which one an angle means.
  Id id = 0;

  bool operator==(const Constraint&) const = default;
};

/// What a reference stands for in a constraint.
enum class Role : std::uint8_t { Point, Line, Round, Spline };

std::string_view nameOf(ConstraintType type);
std::optional<ConstraintType> constraintTypeNamed(std::string_view name);
bool isDimension(ConstraintType type);

/// A dimension in millimetres.
inline bool isLinearSize(ConstraintType type) { return isDimension(type) && type != ConstraintType::Angle; }

/// Whether the type takes operands with these roles, in any order.
bool accepts(ConstraintType type, std::span<const Role> roles);

inline bool isEnd(Ref ref) { return ref.part == Part::Start || ref.part == Part::End; }

/// Whether it holds the ends of two curves together.
bool isJoin(const Constraint& constraint);
bool touches(const Constraint& constraint, Id primitive);

/// Its ends and centre; or the whole of it, if it is a point.
std::vector<Ref> pointsOf(Id id, const Shape& shape);

bool hasPart(const Shape& shape, Part part);
Role roleOf(const Shape& shape, Part part);

/// The position of an end, a centre or a whole point.
Vec2 positionOf(const Shape& shape, Part part);

}  // namespace inkcad
