#include "core/solver/equations.h"

#include "core/geometry/curves.h"
#include "core/geometry/spline_edits.h"
#include "core/sketch/angles.h"

namespace inkcad {
namespace {

using std::abs;
using std::atan2;
using std::cos;
using std::sin;
using enum ConstraintType;

constexpr std::array<size_t, kKindCount> kParameterCounts{4, 3, 5, 2, 6};

/// A reference with its primitive's parameters, seen as a point, a line or a round.
template <class T>
struct Operand {
  Role role;
  Kind kind;
  Part part;
  const Parameters<T>& p;

  Vec<T> start() const { return {p[0], p[1]}; }
  Vec<T> end() const { return {p[2], p[3]}; }
  Vec<T> along() const { return end() - start(); }

  /// A point's position, or a round's centre.
  Vec<T> place() const {
    if (part == Part::End) return end();
    return kind == Kind::Arc && part != Part::Start ? arcCenter(start(), end(), p[4]) : start();
  }

  Vec<T> middle() const {
    return kind == Kind::Arc ? arcMiddle(start(), end(), p[4]) : (start() + end()) * T(0.5);
  }

  /// 0 for a point, which is how distances treat it.
  T radius() const {
    if (role != Role::Round) return T(0);
    return kind == Kind::Circle ? p[2] : (dot(along(), along()) * T(0.25) + p[4] * p[4]) / abs(p[4] + p[4]);
  }

  T size() const { return role == Role::Line ? norm(along()) : radius(); }
  T leftOfLine(const Vec<T>& point) const { return cross(along(), point - start()) / norm(along()); }
  Vec<T> directionAt(const Vec<T>& point) const {
    const T& bearing = p[part == Part::Start ? 4 : 5];
    if (kind == Kind::Spline) return {cos(bearing), sin(bearing)};
    return role == Role::Line ? along() : leftOf(point - place());
  }
};

/// How far `to` is past `from` turned by `turn`. Unlike a cross product, it has a slope at every angle.
template <class T>
T angleError(const Vec<T>& from, const Vec<T>& to, Vec2 turn) {
  const Vec<T> wanted = from * T(turn.x) + leftOf(from) * T(turn.y);
  return atan2(cross(wanted, to), dot(wanted, to));
}

template <class T, class... More>
Residuals<T> lengths(const T& first, const More&... more) {
  return {{first, more...}, 1 + sizeof...(more)};
}

template <class T>
Residuals<T> apart(const Vec<T>& a, const Vec<T>& b) {
  return lengths(a.x - b.x, a.y - b.y);
}

template <class T>
Residuals<T> angle(const Vec<T>& from, const Vec<T>& to, Vec2 turn) {
  return {{angleError(from, to, turn)}, 1, true};
}

/// The clear distance between two operands, of which at most one is a line.
template <class T>
T clearance(const Operand<T>& a, const Operand<T>& b, const Equations::Branch& branch) {
  const T side(branch.side);
  if (b.role == Role::Line) return side * b.leftOfLine(a.place());
  if (a.role == Role::Line) return T(branch.outside) * (side * a.leftOfLine(b.place()) - b.radius());
  const T between = norm(a.place() - b.place());
  return branch.outside > 0 ? between - a.radius() - b.radius() : side * (a.radius() - b.radius()) - between;
}

template <class T>
Residuals<T> distanceBetween(const Operand<T>& a, const Operand<T>& b, Direction direction,
                             const Equations::Branch& branch, const T& value) {
  const T side(branch.side);
  if (direction == Direction::Horizontal) return lengths(side * (b.place().x - a.place().x) - value);
  if (direction == Direction::Vertical) return lengths(side * (b.place().y - a.place().y) - value);
  if (a.role == Role::Line && b.role == Role::Line) {
    return lengths(side * a.leftOfLine(b.start()) - value, side * a.leftOfLine(b.end()) - value);
  }
  return lengths(clearance(a, b, branch) - value);
}

template <class T>
Residuals<T> coincidence(const Operand<T>& a, const Operand<T>& b) {
  if (b.role == Role::Point) return apart(a.place(), b.place());
  if (a.role == Role::Line) return lengths(a.leftOfLine(b.start()), a.leftOfLine(b.end()));
  if (b.role == Role::Line) return lengths(b.leftOfLine(a.place()));
  const Vec<T> gap = a.place() - b.place();
  return a.role == Role::Point ? lengths(norm(gap) - b.radius())
                               : lengths(gap.x, gap.y, a.radius() - b.radius());
}

template <class T>
Residuals<T> pinned(const Operand<T>& now, const Operand<double>& given) {
  if (now.role == Role::Point) return apart(now.place(), {T(given.place().x), T(given.place().y)});
  Residuals<T> result{.count = kParameterCounts.at(static_cast<size_t>(now.kind))};
  for (size_t i = 0; i < result.count; ++i) result.rows[i] = now.p[i] - T(given.p[i]);
  return result;
}

double signOf(double value) { return value < 0 ? -1 : 1; }

Vec2 nearestTurn(Vec2 from, Vec2 to, std::initializer_list<Vec2> turns) {
  const Vec2 actual{dot(from, to), cross(from, to)};
  return std::ranges::max(turns, {}, [&](Vec2 turn) { return dot(turn, actual); });
}

Equations::Branch branchOfDistance(const Operand<double>& a, const Operand<double>& b, Direction direction,
                                   double value) {
  if (direction == Direction::Horizontal) return {.side = signOf(b.place().x - a.place().x)};
  if (direction == Direction::Vertical) return {.side = signOf(b.place().y - a.place().y)};
  if (a.role == Role::Line) {
    const double left = a.leftOfLine(b.role == Role::Line ? b.middle() : b.place());
    return {.side = signOf(left), .outside = value > 0 ? signOf(abs(left) - b.radius()) : 1};
  }
  if (b.role == Role::Line) return {.side = signOf(b.leftOfLine(a.place()))};
  return {.side = signOf(a.radius() - b.radius()),
          .outside = signOf(distance(a.place(), b.place()) - std::max(a.radius(), b.radius()))};
}

}  // namespace

size_t parameterCount(const Shape& shape) {
  return isSpline(shape) && !hasEnds(shape) ? 2 : kParameterCounts.at(shape.index());
}

Parameters<double> parametersOf(const Shape& shape) {
  using P = Parameters<double>;
  return std::visit(
      Match{[](const Line& line) { return P{line.start.x, line.start.y, line.end.x, line.end.y}; },
            [](const Circle& circle) { return P{circle.center.x, circle.center.y, circle.radius}; },
            [](const Arc& arc) { return P{arc.start.x, arc.start.y, arc.end.x, arc.end.y, arc.height}; },
            [](const Point& point) { return P{point.at.x, point.at.y}; },
            [](const Spline& spline) {
              const Vec2 start = spline.points().front();
              const Vec2 end = spline.points().back();
              if (spline.closed()) return P{start.x, start.y};
              return P{
                  start.x, start.y, end.x, end.y, angleOf(spline.tangentAt(0)), angleOf(spline.tangentAt(1))};
            }},
      shape);
}

Shape shapeOf(const Shape& given, const Parameters<double>& p, HeldEnds held) {
  if (const auto* spline = std::get_if<Spline>(&given)) {
    if (spline->closed()) return translated(given, Vec2{p[0], p[1]} - startOf(given));
    const auto aim = [&](size_t end) {
      return held.at(end) ? std::optional(heading(p.at(4 + end))) : std::nullopt;
    };
    return aimed(stretched(*spline, {p[0], p[1]}, {p[2], p[3]}), {aim(0), aim(1)});
  }
  const Kind kind = kindOf(given);
  if (kind == Kind::Line) return Line{{p[0], p[1]}, {p[2], p[3]}};
  if (kind == Kind::Circle) return Circle{{p[0], p[1]}, p[2]};
  if (kind == Kind::Arc) return Arc{{p[0], p[1]}, {p[2], p[3]}, p[4]};
  return Point{{p[0], p[1]}};
}

Equations::Equations(const Sketch& sketch, const Constraint& constraint, std::optional<Ref> contact)
    : type_(constraint.type), direction_(constraint.direction), value_(constraint.value) {
  std::vector<Ref> refs = sketch.orderedRefs(constraint);
  if (contact) refs.push_back(*contact);
  for (const Ref ref : refs) {
    const Shape& shape = sketch.shape(ref.primitive);
    refs_.at(count_) = ref;
    kinds_[count_] = kindOf(shape);
    roles_[count_] = roleOf(shape, ref.part);
    given_[count_++] = parametersOf(shape);
  }
  const auto operand = [&](size_t i) {
    return Operand<double>{roles_[i], kinds_[i], refs_[i].part, given_[i]};
  };
  const Operand a = operand(0);
  const Operand b = operand(1);
  const std::initializer_list<Vec2> inLine{{1, 0}, {-1, 0}};
  const std::initializer_list<Vec2> square{{0, 1}, {0, -1}};
  if (contact || (type_ == Tangent && a.role == Role::Point)) {
    const Vec2 place = operand(contact ? 2 : 0).place();
    branch_.turn = nearestTurn(a.directionAt(place), b.directionAt(place), inLine);
  } else if (type_ == Horizontal || type_ == Vertical) {
    branch_.turn = nearestTurn({1, 0}, a.along(), type_ == Horizontal ? inLine : square);
  } else if (type_ == Parallel || type_ == Offset || type_ == Perpendicular) {
    branch_.turn = nearestTurn(a.along(), b.along(), type_ == Perpendicular ? square : inLine);
  } else if (type_ == Angle) {
    const Arms corner = cornerOf(sketch, constraint);
    const auto [first, second] = directionsOf(sketch, constraint, corner);
    branch_.turn =
        heading(signOf(cross(first, second)) * radians(value_)) * (corner[0] == corner[1] ? 1.0 : -1.0);
  } else if (type_ == Quadrant) {
    branch_.turn = nearestTurn({1, 0}, a.place() - b.place(), {{1, 0}, {-1, 0}, {0, 1}, {0, -1}});
  } else if (type_ == Tangent || type_ == Distance) {
    branch_ = branchOfDistance(a, b, direction_, value_);
  }
}

template <class T>
Residuals<T> Equations::operator()(const std::array<Parameters<T>, kMaxOperands>& parameters) const {
  const auto operand = [&](size_t i) {
    return Operand<T>{roles_[i], kinds_[i], refs_[i].part, parameters[i]};
  };
  const Operand a = operand(0);
  const Operand b = operand(1);
  const Operand c = operand(2);
  switch (type_) {
    case Coincident:
      return coincidence(a, b);
    case Horizontal:
    case Vertical: {
      if (a.role == Role::Line) return angle({T(1), T(0)}, a.along(), branch_.turn);
      const Vec<T> gap = a.place() - b.place();
      return lengths(type_ == Horizontal ? gap.y : gap.x);
    }
    case Parallel:
    case Perpendicular:
    case Angle:
      return angle(a.along(), b.along(), branch_.turn);
    case Offset:
    case Concentric:
      return a.role == Role::Line ? angle(a.along(), b.along(), branch_.turn) : apart(a.place(), b.place());
    case Tangent: {
      if (count_ == 2 && a.role != Role::Point) return lengths(clearance(a, b, branch_));
      const Vec<T> place = (count_ == 3 ? c : a).place();
      return angle(a.directionAt(place), b.directionAt(place), branch_.turn);
    }
    case Equal:
      return lengths(a.size() - b.size());
    case Midpoint:
      return apart(a.place(), count_ == 3 ? (b.place() + c.place()) * T(0.5) : b.middle());
    case Normal:
      return lengths(a.leftOfLine(b.place()));
    case Quadrant:
      return apart(a.place(), b.place() + Vec<T>{T(branch_.turn.x), T(branch_.turn.y)} * b.radius());
    case Symmetric:
      return lengths(c.leftOfLine(a.place()) + c.leftOfLine(b.place()),
                     dot(a.place() - b.place(), c.along()) / c.size());
    case Fix:
      return pinned(a, {roles_[0], kinds_[0], refs_[0].part, given_[0]});
    case Length:
    case Radius:
      return lengths(a.size() - T(value_));
    case Diameter:
      return lengths(a.size() * T(2) - T(value_));
    case Distance:
      break;
  }
  return distanceBetween(a, b, direction_, branch_, T(value_));
}

template Residuals<double> Equations::operator()(const std::array<Parameters<double>, kMaxOperands>&) const;
template Residuals<Differentiated> Equations::operator()(
    const std::array<Parameters<Differentiated>, kMaxOperands>&) const;

double violation(const Sketch& sketch, const Constraint& constraint, double size) {
  if (constraint.driven) return 0;
  const Residuals residuals = Equations(sketch, constraint).residuals();
  double squared = 0;
  for (const double row : residuals.rows) squared += row * row;
  return std::sqrt(squared) / (residuals.angular ? 1 : size);
}

double measure(const Sketch& sketch, const Constraint& dimension) {
  if (dimension.type == Angle) {
    const auto [first, second] = directionsOf(sketch, dimension, cornerOf(sketch, dimension));
    return degrees(std::abs(angleBetween(first, second)));
  }
  return dimension.value + Equations(sketch, dimension).residuals().rows[0];
}

}  // namespace inkcad
