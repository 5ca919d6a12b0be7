#pragma once

#include <cmath>
#include <numbers>

namespace inkcad {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTau = 2 * kPi;

constexpr double radians(double degrees) { return degrees * kPi / 180; }
constexpr double degrees(double radians) { return radians * 180 / kPi; }

/// Generic in its number, so that the solver can carry derivatives through the same formulas.
template <class T>
struct Vec {
  T x{};
  T y{};

  friend Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec operator-(const Vec& a) { return {-a.x, -a.y}; }
  friend Vec operator*(const Vec& a, const T& s) { return {a.x * s, a.y * s}; }
  friend Vec operator/(const Vec& a, const T& s) { return {a.x / s, a.y / s}; }
  Vec& operator+=(const Vec& other) { return *this = *this + other; }
  bool operator==(const Vec&) const = default;
};

using Vec2 = Vec<double>;

template <class T>
T dot(const Vec<T>& a, const Vec<T>& b) {
  return a.x * b.x + a.y * b.y;
}

template <class T>
T cross(const Vec<T>& a, const Vec<T>& b) {
  return a.x * b.y - a.y * b.x;
}

template <class T>
T norm(const Vec<T>& a) {
  using std::sqrt;
  return sqrt(dot(a, a));
}

/// A quarter turn counter-clockwise.
template <class T>
Vec<T> leftOf(const Vec<T>& a) {
  return {-a.y, a.x};
}

inline double distance(Vec2 a, Vec2 b) { return norm(a - b); }
inline Vec2 lerp(Vec2 a, Vec2 b, double t) { return a + (b - a) * t; }
inline Vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline double angleOf(Vec2 a) { return std::atan2(a.y, a.x); }
inline double angleBetween(Vec2 from, Vec2 to) { return std::atan2(cross(from, to), dot(from, to)); }
inline Vec2 rotated(Vec2 a, double angle) { return a * std::cos(angle) + leftOf(a) * std::sin(angle); }

/// The zero vector has no direction; it gets +x so that callers stay finite.
inline Vec2 unit(Vec2 a) {
  const double length = norm(a);
  return length > 0 ? a / length : Vec2{1, 0};
}

/// Same length at twice the angle: a direction and its opposite become the same vector.
inline Vec2 withDoubledAngle(Vec2 a) {
  const Vec2 u = unit(a);
  return Vec2{u.x * u.x - u.y * u.y, 2 * u.x * u.y} * norm(a);
}

/// The same angle in [0, tau).
inline double positiveAngle(double angle) { return angle - kTau * std::floor(angle / kTau); }

}  // namespace inkcad
