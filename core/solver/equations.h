#pragma once

#include <array>

#include "core/sketch/sketch.h"
#include "core/solver/dual.h"

namespace inkcad {

inline constexpr size_t kMaxOperands = 3;
inline constexpr size_t kMaxParameters = 6;

/// The solver's variables for one primitive: its defining points, then a radius or a height. An open spline
/// has its ends and their directions, in radians, and a closed one only its place; its other points follow.
template <class T>
using Parameters = std::array<T, kMaxParameters>;

size_t parameterCount(const Shape& shape);
Parameters<double> parametersOf(const Shape& shape);
/// Which of a spline's ends have their direction held.
using HeldEnds = std::array<bool, 2>;

/// The shape that `given` becomes.
Shape shapeOf(const Shape& given, const Parameters<double>& parameters, HeldEnds held);

/// Slope `kMaxParameters * i + k` is by parameter k of operand i.
using Differentiated = Dual<kMaxOperands * kMaxParameters>;

template <class T>
struct Residuals {
  std::array<T, kMaxParameters> rows{};
  size_t count = 0;
  bool angular = false;  ///< Radians, and not lengths.
};

/// What one constraint means: values that are zero where it holds. Where it could hold in several
/// ways (either side, inside or outside), the way nearest to the given geometry is fixed, so that
/// solving never flips it.
class Equations {
 public:
  /// `contact` is a point that other constraints hold on both curves of a tangency. There "distance
  /// equals radius" has no slope, so the angle between the curves is used.
  Equations(const Sketch& sketch, const Constraint& constraint, std::optional<Ref> contact = {});

  std::span<const Ref> operands() const { return std::span(refs_).first(count_); }

  /// `T` is `double` or `Differentiated`.
  template <class T>
  Residuals<T> operator()(const std::array<Parameters<T>, kMaxOperands>& parameters) const;

  const Parameters<double>& given(size_t operand) const { return given_[operand]; }

  /// At the geometry that was given.
  Residuals<double> residuals() const { return (*this)(given_); }

  /// How the operands lie, as far as it matters to the type.
  struct Branch {
    double side = 1;     ///< Left of a line, or the first radius the larger.
    double outside = 1;  ///< -1 inside a round.
    Vec2 turn{1, 0};     ///< The angle wanted, or a quadrant's axis.
  };

 private:
  ConstraintType type_;
  Direction direction_;
  double value_;
  size_t count_ = 0;
  std::array<Ref, kMaxOperands> refs_{};
  std::array<Kind, kMaxOperands> kinds_{};
  std::array<Role, kMaxOperands> roles_{};
  std::array<Parameters<double>, kMaxOperands> given_{};
  Branch branch_;
};

/// How far a constraint is from holding: radians, or a share of `size`. 0 for a driven dimension.
double violation(const Sketch& sketch, const Constraint& constraint, double size);

/// What a dimension measures in the sketch as it is.
double measure(const Sketch& sketch, const Constraint& dimension);

}  // namespace inkcad
