#pragma once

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

struct Constraint {
  ConstraintType type = ConstraintType::Coincident;
  std::vector<Ref> refs;
  double value = 0;  ///< Millimetres or degrees; dimensions only.
  Direction direction = Direction::Direct;
  bool driven = false;  ///< The dimension only measures.
  Id id = 0;

  bool operator==(const Constraint&) const = default;
};

/// What a reference stands for in a constraint.
enum class Role : std::uint8_t { Point, Line, Round };

std::string_view nameOf(ConstraintType type);
std::optional<ConstraintType> constraintTypeNamed(std::string_view name);
bool isDimension(ConstraintType type);

/// Whether the type takes operands with these roles, in any order.
bool accepts(ConstraintType type, std::span<const Role> roles);

bool hasPart(const Shape& shape, Part part);
Role roleOf(const Shape& shape, Part part);

/// The position of an end, a centre or a whole point.
Vec2 positionOf(const Shape& shape, Part part);

}  // namespace inkcad
