#pragma once

#include "core/geometry/shape.h"

namespace inkcad {

/// How far a line or a round turns to the left.
double turnOf(const Shape& piece);

/// The arc between two places that turns this far, or the line if its centre would be lost in rounding.
Shape pieceThrough(Vec2 start, Vec2 end, double turn);

/// The stretch of a line or an arc between two parameters.
Shape pieceBetween(const Shape& piece, double from, double to);

/// A line or an arc with its ends moved a little.
Shape pinned(const Shape& piece, Vec2 start, Vec2 end);

/// The place on the first of two lines or rounds that is nearest to the second.
Vec2 nearestTo(const Shape& piece, const Shape& other);

/// Lines and arcs that run end to start. Places on it are given by the distance along it, and run on round
/// a closed chain.
class Chain {
 public:
  /// A circle becomes its two halves.
  explicit Chain(std::span<const Shape> pieces);

  const std::vector<Shape>& pieces() const { return pieces_; }
  double length() const { return travelled_.back(); }

  /// To the place on that piece with the parameter `t`.
  double along(size_t piece, double t) const {
    return std::lerp(travelled_[piece], travelled_[piece + 1], t);
  }

  Vec2 pointAt(double along) const;
  std::vector<Shape> between(double from, double to) const;

 private:
  size_t pieceAt(double along) const;
  double parameterOn(size_t piece, double along) const;

  std::vector<Shape> pieces_;
  std::vector<double> travelled_{0};  ///< To the start of each piece, and to the end.
};

}  // namespace inkcad
