#include "ml/training/hand/trace.h"

#include <array>

#include "ml/training/hand/unsteadiness.h"

namespace inkcad {
namespace {

constexpr double kStepsAcross = 160;
constexpr double kLargestWorkingSize = 800;  // Pixels.
constexpr double kSmoothTurn = 0.15;         // Radians; below it a joint is tangent.

int stepsFor(double length, double step) { return std::max(3, static_cast<int>(std::lround(length / step))); }

/// A tap, a flick or a tiny scribble.
Trace traceDab(const Leg& leg, Random& random) {
  const double radius = random.chance(0.2) ? 0 : random.uniform(0.5, 3.5);
  const double turnEachStep = random.chance(0.3) ? 0 : random.sign() * random.uniform(0.6, 2.2);
  const double first = random.angle();
  const int steps = turnEachStep == 0 ? 2 : random.integer(6, 20);
  const double disorder = random.uniform(0, 0.5);
  Trace trace;
  for (int i = 0; i < steps; ++i) {
    const Vec2 around = turnEachStep == 0 ? heading(first) * (0.6 * i) : heading(first + turnEachStep * i);
    trace.push_back({startOf(leg.shape) + (around + random.offset(disorder)) * radius, leg.primitive, 1});
  }
  return trace;
}

Trace traceCircle(const Leg& leg, const Habits& habits, double step, Random& random) {
  const Circle circle = circleOf(leg.shape);
  // Small circles are the hardest to make round.
  const double oval = habits.oval * (1 + std::min(0.7, 12 / circle.radius));
  const double lumps = oval * (0.4 + 0.6 * habits.sloppiness);
  std::array harmonics{random.offset(oval),         random.offset(0.42 * lumps), random.offset(0.28 * lumps),
                       random.offset(0.15 * lumps), random.offset(0.1 * lumps),  random.offset(0.07 * lumps)};
  harmonics[0] = unit(harmonics[0]) * std::min(norm(harmonics[0]), 0.28);
  const double overrun = random.chance(0.2 * habits.sloppiness) ? random.logUniform(0.06, 0.8) : 0.02;
  const double turns = 1 + std::clamp(overrun + random.normal(0.02 + 0.04 * habits.sloppiness), -0.06, 0.8);
  // A mouse goes round in flat stretches.
  const double smallness = std::min(1.0, 45 / circle.radius);
  const double flatness =
      random.chance((0.45 + 0.3 * smallness) * habits.sloppiness) ? random.uniform(0.2, 1) : 0;
  std::vector<double> bends{0};
  while (bends.back() <= turns) bends.push_back(bends.back() + random.uniform(0.05, 0.21 + 0.07 * smallness));
  const double spiral = random.normal(0.9 * oval);
  const double leadIn = random.normal(1.3 * oval * (1 + std::min(1.0, 10 / circle.radius)));
  const double leadOut = random.normal(oval);
  const double first = random.angle();
  const double way = random.sign();
  const int steps = stepsFor(turns * kTau * circle.radius, step);
  Trace trace;
  for (int i = 0; i <= steps; ++i) {
    const double t = turns * i / steps;
    const double angle = first + way * kTau * t;
    double scale = 1 + spiral * (t - 0.5) + leadIn * std::exp(-14 * t) + leadOut * std::exp(14 * (t - turns));
    const auto bend = std::ranges::upper_bound(bends, t);
    scale -= flatness * kTau * kTau / 2 * (t - bend[-1]) * (bend[0] - t);
    for (size_t k = 0; k < harmonics.size(); ++k) {
      scale += dot(harmonics[k], heading(static_cast<double>(k + 2) * angle));
    }
    trace.push_back({circle.center + heading(angle) * (circle.radius * std::max(scale, 0.3)), leg.primitive});
  }
  for (const double bend : bends) {
    if (flatness > 0 && random.chance(0.5)) {
      slowDownAround(trace, static_cast<size_t>(bend / turns * steps), random.uniform(0, 2.2), 3);
    }
  }
  return trace;
}

/// How far the pen misses each joint of the route, the two ends included.
std::vector<Vec2> jointSlips(const Route& route, const Habits& habits, double size, Random& random) {
  const auto endSlip = [&](const Shape& shape, double t) {
    const double reach = habits.endMiss * std::min(size, 3 * lengthOf(shape)) * (random.chance(0.1) ? 2 : 1);
    const bool overshoots = t == 1 && random.chance(0.07 * habits.sloppiness);
    const Vec2 along =
        tangentAt(shape, t) *
        (overshoots ? random.uniform(0.05, 0.22) * std::min(size, lengthOf(shape)) : random.normal(reach));
    return along + random.offset(0.6 * reach);
  };
  std::vector<Vec2> slips{endSlip(route.front().shape, 0)};
  for (size_t i = 1; i < route.size(); ++i) {
    const double shorter = std::min(lengthOf(route[i - 1].shape), lengthOf(route[i].shape));
    // A slip carries over to the next joint, so short sides keep their shape.
    const double carried = std::exp(-4 * lengthOf(route[i - 1].shape) / size);
    slips.push_back(slips.back() * carried + random.offset(habits.slip * std::min(shorter, size / 2)));
  }
  slips.push_back(endSlip(route.back().shape, 1));
  return slips;
}

/// Bends the leg that starts at `first` as a real side of about its length was bent, and takes that side's
/// pace.
void borrowWobble(Trace& trace, size_t first, const Shape& shape, double span, const Habits& habits,
                  Random& random) {
  constexpr double kRealBow = 0.025;  // That of the simulated hand whose survey matches the real ones'.
  const auto like = std::ranges::lower_bound(habits.realSides, span, {}, &RealSide::length);
  const auto place = static_cast<double>(like - habits.realSides.begin());
  const auto count = static_cast<double>(habits.realSides.size());
  const RealSide& side = habits.realSides[static_cast<size_t>(
      random.uniform(std::max(0.0, place - count / 4), std::min(count, place + count / 4)))];
  const double reach = random.sign() * span * std::min(1.15, std::sqrt(habits.bow / kRealBow));
  for (size_t i = first; i < trace.size(); ++i) {
    const double t = static_cast<double>(i - first) / static_cast<double>(trace.size() - 1 - first);
    const size_t k = std::min(static_cast<size_t>(t * RealSide::kSteps), RealSide::kSteps - 1);
    const double aside =
        std::lerp(side.aside[k], side.aside[k + 1], t * RealSide::kSteps - static_cast<double>(k));
    trace[i].at += leftOf(tangentAt(shape, t)) * (reach * aside);
    trace[i].slowness = side.slowness[k];
  }
}

/// An arch or a D is often drawn taller, flatter, more pointed or more boxy than any arc.
void misshapeArch(Trace& trace, size_t first, const Arc& arc, double sloppiness, Random& random) {
  const double stretch = std::pow(random.logUniform(0.6, 1.9), sloppiness) - 1;
  const double boxiness = sloppiness * random.uniform(-0.1, 0.11) * std::abs(arc.height);
  const double lean = random.normal(0.12 * sloppiness);
  const Vec2 along = unit(arc.end - arc.start);
  for (size_t i = first; i < trace.size(); ++i) {
    const double t = static_cast<double>(i - first) / static_cast<double>(trace.size() - 1 - first);
    const Vec2 meant = pointAt(arc, t);
    trace[i].at += (leftOf(along) * stretch + along * lean) * cross(along, meant - arc.start) +
                   unit(meant - arc.center()) * (boxiness * std::pow(std::sin(kTau * t), 2));
  }
}

/// The length over which a leg's errors build up.
double spanOf(const Shape& shape) {
  if (isSpline(shape)) return 0.35 * boundsOf(shape).longSide();
  return std::min(lengthOf(shape), isRound(shape) ? 2.5 * circleOf(shape).radius : kLargestWorkingSize);
}

void appendLeg(Trace& trace, const Leg& leg, Vec2 startSlip, Vec2 endSlip, double bow, double step,
               Random& random) {
  const double length = lengthOf(leg.shape);
  const bool isArc = isRound(leg.shape);
  const double reach = bow * spanOf(leg.shape);
  // An arc's first wave only changes its radius; the next two make it lopsided or oval.
  const std::array waves{std::clamp(random.normal(reach), -0.11 * length, 0.11 * length),
                         random.normal((isArc ? 0.8 : 0.36) * reach),
                         random.normal((isArc ? 0.75 : 0.17) * reach),
                         random.normal((isArc ? 0.28 : 0.09) * reach)};
  // As on a circle, a hasty hand takes an arc in flat stretches.
  const double flatness = isArc && random.chance(10 * bow)
                              ? random.uniform(0.3, 0.95) * length * std::get<Arc>(leg.shape).sweep() / 2
                              : 0;
  std::vector<double> bends{0};
  while (bends.back() < 0.8)
    bends.push_back(bends.back() + random.uniform(0.25, 1.3) /
                                       std::max(2.4, isArc ? length / circleOf(leg.shape).radius : 0));
  bends.back() = 1 + 1e-9;
  const int steps = stepsFor(length, step);
  for (int i = trace.empty() ? 0 : 1; i <= steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    const auto bend = std::ranges::upper_bound(bends, t);
    double aside = flatness * (t - bend[-1]) * (bend[0] - t);
    const Vec2 first = heading(kPi * t);
    Vec2 phase = first;
    for (const double wave : waves) {
      aside += wave * phase.y;
      phase = phase * first.x + leftOf(phase) * first.y;
    }
    trace.push_back(
        {pointAt(leg.shape, t) + lerp(startSlip, endSlip, t) + leftOf(tangentAt(leg.shape, t)) * aside,
         leg.primitive});
  }
}

/// Replaces a corner by a cubic. A `fullness` below 1 cuts the corner; above 1 it swings wide.
void roundCorner(Trace& trace, size_t corner, size_t before, size_t after, double fullness, Vec2 swerve) {
  const Vec2 a = trace[corner - before].at;
  const Vec2 d = trace[corner + after].at;
  const Vec2 b = lerp(a, trace[corner].at, fullness) + swerve;
  const Vec2 c = lerp(d, trace[corner].at, fullness) - swerve;
  for (size_t i = 1; i < before + after; ++i) {
    const double t = i <= before ? 0.5 * static_cast<double>(i) / static_cast<double>(before)
                                 : 0.5 + 0.5 * static_cast<double>(i - before) / static_cast<double>(after);
    const Vec2 middle = lerp(b, c, t);
    trace[corner - before + i].at = lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t);
  }
}

/// The hand drifts off course along a leg, notices, hesitates and heads back.
void correctCourse(Trace& trace, size_t first, size_t last, double drift, Random& random) {
  const double t = random.uniform(0.15, 0.85);
  const auto place = static_cast<size_t>(std::lerp(first, last, t));
  const Vec2 aside =
      leftOf(unit(trace[place + 1].at - trace[place].at)) * (drift * 2 * std::sqrt(t * (1 - t)));
  for (size_t i = first; i <= last; ++i) {
    const double share = static_cast<double>(i - first) / static_cast<double>(last - first);
    trace[i].at += aside * std::min(share / t, (1 - share) / (1 - t));
  }
  slowDownAround(trace, place, random.uniform(0, 2.5), 1.5);
}

/// Rounds the joint and slows down for it. `shorter` is the steps in the shorter of its legs.
void takeJoint(Trace& trace, size_t joint, double turn, double shorter, const Habits& habits,
               Random& random) {
  const double share = turn < kSmoothTurn ? 0.3 : habits.rounding * std::exp(random.normal(0.6));
  const auto reach = [&] {
    return static_cast<size_t>(
        std::min(0.48 * shorter, share * std::min(shorter, 90.0) * random.uniform(0.6, 1.6)));
  };
  const size_t before = reach();
  const size_t after = reach();
  if (before > 0 && after > 0) {
    // A hairpin is taken as a narrow U.
    const Vec2 across = trace[joint - before].at - trace[joint + after].at;
    const double fullness =
        turn < kSmoothTurn ? 0.67 : random.uniform(0.65, random.chance(0.15) ? 1.9 : 1.15);
    roundCorner(trace, joint, before, after, fullness, across * (turn > 2 ? random.uniform(0, 0.6) : 0));
  }
  const double depth =
      turn < kSmoothTurn ? habits.jointSlowdown : habits.cornerSlowdown * std::min(1.0, 0.45 + 0.4 * turn);
  slowDownAround(trace, joint, depth * random.uniform(0.4, 1.4), 0.5 + shorter * random.uniform(0.02, 0.1));
}

Trace traceLegs(const Route& route, const Habits& habits, double size, double step, Random& random) {
  const std::vector<Vec2> slips = jointSlips(route, habits, size, random);
  Trace trace;
  std::vector<size_t> joints{0};
  for (size_t i = 0; i < route.size(); ++i) {
    // Short strokes are dashed off with less care.
    const double bow = habits.bow * (1 + std::min(0.6, 30 / size));
    const Shape& shape = route[i].shape;
    const bool isArc = isRound(shape);
    const bool borrowed = !habits.realSides.empty();
    appendLeg(trace, route[i], slips[i], slips[i + 1], bow * (borrowed ? (isArc ? 0.5 : 0) : 1), step,
              random);
    joints.push_back(trace.size() - 1);
    if (borrowed) borrowWobble(trace, joints[i], shape, spanOf(shape), habits, random);
    const auto* arc = std::get_if<Arc>(&shape);
    if (arc != nullptr && std::abs(arc->sweep()) > 1.8 && std::abs(arc->sweep()) < 4.4 &&
        lengthOf(shape) > 0.8 * size && random.chance(0.5 * habits.sloppiness))
      misshapeArch(trace, joints[i], *arc, habits.sloppiness, random);
    for (int count = 0;
         !borrowed && count < (isArc ? 3 : 1) && random.chance((isArc ? 0.5 : 0.25) * habits.sloppiness);
         ++count) {
      const double span = distance(startOf(route[i].shape), pointAt(route[i].shape, 0.5)) * 2;
      correctCourse(trace, joints[i], joints[i + 1],
                    span * std::clamp(random.normal(0.9 * habits.bow), -0.07, 0.07), random);
    }
  }
  for (size_t i = 1; i < route.size(); ++i) {
    const double turn = angleBetween(tangentAt(route[i - 1].shape, 1), tangentAt(route[i].shape, 0));
    const size_t shorter = std::min(joints[i] - joints[i - 1], joints[i + 1] - joints[i]);
    takeJoint(trace, joints[i], std::abs(turn), static_cast<double>(shorter), habits, random);
  }
  // Short legs and tight curves are slower too.
  for (size_t i = 0; i < route.size(); ++i) {
    for (size_t k = joints[i] + 3; isSpline(route[i].shape) && k + 3 <= joints[i + 1]; ++k) {
      const double turn = angleBetween(trace[k].at - trace[k - 3].at, trace[k + 3].at - trace[k].at);
      trace[k].slowness =
          std::max(trace[k].slowness, std::log(1 + 0.5 * size * std::abs(turn) / (3 * step)) / 3);
    }
    const double tightness = isRound(route[i].shape)
                                 ? std::log(1 + 0.5 * size / circleOf(route[i].shape).radius) / 3
                                 : std::log(0.3 * size / std::max(1.0, lengthOf(route[i].shape))) / 2;
    for (size_t k = joints[i]; k <= joints[i + 1]; ++k) {
      trace[k].slowness = std::max(trace[k].slowness, tightness);
    }
  }
  return trace;
}

}  // namespace

Bounds boundsOf(const Trace& trace) {
  Bounds bounds;
  for (const TracePoint& point : trace) bounds.add(point.at);
  return bounds;
}

double workingSizeOf(const Route& route) {
  constexpr double kLegsInView = 8;
  Bounds bounds;
  double length = 0;
  for (const Leg& leg : route) {
    bounds.add(boundsOf(leg.shape));
    length += lengthOf(leg.shape);
  }
  return std::min(
      {bounds.longSide(), kLegsInView * length / static_cast<double>(route.size()), kLargestWorkingSize});
}

Trace traceRoute(const Route& route, const Habits& habits, double drawingSize, Random& random) {
  const double size = workingSizeOf(route);
  const Kind kind = kindOf(route.front().shape);
  if (kind == Kind::Point || size == 0) return traceDab(route.front(), random);

  const double step = size / kStepsAcross;
  Trace trace = kind == Kind::Circle ? traceCircle(route.front(), habits, step, random)
                                     : traceLegs(route, habits, size, step, random);
  // A small stroke in a large drawing shakes more for its size.
  addWobble(trace, habits, std::min(2.2 * size, std::sqrt(size * std::min(drawingSize, kLargestWorkingSize))),
            random);
  for (const size_t end : {size_t{0}, trace.size() - 1}) {
    slowDownAround(trace, end, random.uniform(0.5, 3), random.uniform(1, 8));
  }
  return trace;
}

}  // namespace inkcad
