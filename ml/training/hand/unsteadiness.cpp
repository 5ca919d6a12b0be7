#include "ml/training/hand/unsteadiness.h"

namespace inkcad {
namespace {

void addWave(Trace& trace, double steps, Vec2 swing, double pace, Random& random) {
  const Vec2 advance = heading(kTau / steps);
  Vec2 phase = heading(random.angle());
  for (TracePoint& point : trace) {
    point.at += swing * phase.x;
    point.slowness += pace * phase.y;
    phase = phase * advance.x + leftOf(phase) * advance.y;
  }
}

}  // namespace

void slowDownAround(Trace& trace, size_t place, double depth, double width) {
  constexpr size_t kReach = 160;
  for (size_t i = place - std::min(place, kReach); i < std::min(trace.size(), place + kReach); ++i) {
    const double steps = std::abs(static_cast<double>(i) - static_cast<double>(place));
    trace[i].slowness = std::max(trace[i].slowness, depth / (1 + steps / width));
  }
}

void addWobble(Trace& trace, const Habits& habits, double size, Random& random) {
  for (int wave = 0; wave < 5; ++wave) {
    const double steps = random.logUniform(8, 120);
    const Vec2 swing = random.offset(habits.wobble * size * std::pow(steps / 90, 0.75));
    addWave(trace, steps, swing, random.normal(0.6 * habits.unevenness), random);
  }
  for (int wave = 0; wave < 4 && habits.tremor > 0; ++wave) {
    const double steps = random.logUniform(6, 70);
    const double shrink = std::min(1.0, size / 200) * std::sqrt(steps / 30);
    addWave(trace, steps, random.offset(0.7 * habits.tremor * shrink), 0, random);
  }
  // A jog: the hand notices that it is off course, hesitates and steps back.
  while (random.chance(0.35 * habits.sloppiness)) {
    const size_t place = random.index(trace.size());
    const Vec2 aside = random.offset(2.2 * habits.wobble * size);
    const double width = random.uniform(1, 6);
    for (size_t i = 0; i < trace.size(); ++i) {
      const double steps = static_cast<double>(i) - static_cast<double>(place);
      trace[i].at += aside * (std::tanh(steps / width) * std::exp(-std::abs(steps) / 50));
    }
    slowDownAround(trace, place, random.uniform(0, 2), 2);
  }
}

void addHooks(Trace& trace, const Habits& habits, Random& random) {
  const double size = boundsOf(trace).longSide();
  for (int end = 0; end < 2; ++end) {
    std::ranges::reverse(trace);
    const bool flag = random.chance(end == 0 ? habits.flagChance : habits.flagChance / 3);
    if (trace.size() < 24 || !(flag || random.chance(habits.hookChance))) continue;
    constexpr int kSteps = 6;
    const double longest = std::min(size, 700.0) * (0.02 + 0.06 * habits.sloppiness) + 14 * habits.sloppiness;
    const double length =
        std::min(0.28 * size, flag ? random.uniform(2.5, 15) : longest * random.logUniform(0.2, 1.15));
    const double turn = random.sign() * random.uniform(0.6, 3) * (!flag && random.chance(0.22) ? 1.8 : 1);
    const double abruptness = flag ? kSteps : random.uniform(1, 4);
    const double direction = angleOf(trace.back().at - trace[trace.size() - 4].at);
    for (int i = 1; i <= kSteps; ++i) {
      const Vec2 step =
          heading(direction + turn * std::min(1.0, abruptness * i / kSteps)) * (length / kSteps);
      trace.push_back({trace.back().at + step, kStray, trace.back().slowness});
    }
  }
}

void smooth(Trace& trace, double reach) {
  // Once each way, so that the path does not lag.
  for (int pass = 0; pass < 2; ++pass) {
    Vec2 previous = trace.front().at;
    for (size_t i = 1; i + 1 < trace.size(); ++i) {
      const double step = distance(previous, trace[i].at);
      previous = trace[i].at;
      trace[i].at = lerp(trace[i - 1].at, trace[i].at, step / (step + reach / 2 + 1e-9));
    }
    std::ranges::reverse(trace);
  }
}

}  // namespace inkcad
