#include "ml/training/hand/hand.h"

#include "ml/training/hand/unsteadiness.h"

namespace inkcad {
namespace {

/// The slow error in proportions that a whole drawing shares.
class Warp {
 public:
  Warp(double strength, double size, Random& random)
      : alongX_(random.offset(strength)),
        alongY_(random.offset(strength)),
        wave_(heading(random.angle()) * (random.uniform(2, 5) / size)),
        swing_(random.offset(0.4 * strength * size)),
        phase_(random.angle()) {}

  Vec2 operator()(Vec2 p) const {
    return p + alongX_ * p.x + alongY_ * p.y + swing_ * std::sin(dot(wave_, p) + phase_);
  }

 private:
  Vec2 alongX_;
  Vec2 alongY_;
  Vec2 wave_;
  Vec2 swing_;
  double phase_;
};

std::vector<Trace> cutIntoDashes(const Trace& trace, const Habits& habits, Random& random) {
  Stroke path;
  for (const TracePoint& point : trace) path.push_back({point.at});
  path = resampled(path, 1);
  const auto length = static_cast<double>(path.size() - 1);
  const int count =
      std::max(2, static_cast<int>(std::lround(length / (habits.dashLength * (1 + habits.dashGap)))));
  const double dash = length / (count + (count - 1) * habits.dashGap);
  const double shake = dash * (0.01 + 0.07 * habits.sloppiness);
  std::vector<Trace> dashes;
  const auto addDash = [&](size_t from, size_t to) {
    const Vec2 first = random.offset(shake);
    const Vec2 last = first + random.offset(shake);
    Trace& piece = dashes.emplace_back();
    for (size_t k = from; k <= to; ++k) {
      piece.push_back(
          {path[k].at + lerp(first, last, static_cast<double>(k - from) / dash), trace.front().primitive});
    }
  };
  for (int i = 0; i < count; ++i) {
    const auto placeAt = [&](double dashesIn) {
      return static_cast<size_t>(std::clamp(dashesIn * dash + random.normal(1.5 * shake), 0.0, length));
    };
    const size_t from = placeAt(i * (1 + habits.dashGap));
    addDash(from, std::max(from, placeAt(i * (1 + habits.dashGap) + 1)));
    if (habits.dotLength < 0 || i + 1 == count) continue;
    const double dot = std::min(habits.dotLength * random.uniform(0.6, 1.4), 0.4 * dash * habits.dashGap);
    const size_t start = placeAt((i + 1) * (1 + habits.dashGap) - (habits.dashGap + dot / dash) / 2);
    addDash(start, std::min(path.size() - 1, start + static_cast<size_t>(dot)));
  }
  return dashes;
}

/// A mouse runs along an axis until the hand has moved far enough aside.
void stickToAxes(Trace& trace, double stickiness) {
  Vec2 held = trace.front().at;
  Vec2 goal = held;
  for (TracePoint& point : trace) {
    if (std::abs(point.at.x - goal.x) > stickiness) goal.x = point.at.x;
    if (std::abs(point.at.y - goal.y) > stickiness) goal.y = point.at.y;
    held = lerp(held, goal, 0.45);
    point.at = held;
  }
}

/// What the device reports: the tip's place at each tick of its clock.
LabelledStroke record(const Trace& trace, const Habits& habits, double size, double startMs, Random& random) {
  const double pixelsPerMs = habits.speed * (50 + std::min(size, boundsOf(trace).longSide())) / 600;
  const double lateness = random.chance(0.3) ? 0.25 * habits.sampleMs : 0;
  LabelledStroke stroke{.labels = {{startMs, trace.front().primitive}}};
  const auto report = [&](Vec2 at, double timeMs) {
    if (habits.jitter > 0) at += random.offset(habits.jitter);
    if (habits.wholePixels) at = {std::round(at.x), std::round(at.y)};
    stroke.ink.push_back({at, std::round(timeMs + random.uniform(0, lateness))});
  };
  double clock = startMs;
  double tick = startMs;
  for (size_t i = 1; i < trace.size(); ++i) {
    const double duration =
        distance(trace[i - 1].at, trace[i].at) * std::exp(trace[i].slowness) / pixelsPerMs;
    if (trace[i].primitive != stroke.labels.back().second) {
      stroke.labels.emplace_back(clock, trace[i].primitive);
    }
    while (tick < clock + duration) {
      report(lerp(trace[i - 1].at, trace[i].at, (tick - clock) / duration), tick);
      tick += habits.sampleMs;
    }
    clock += duration;
  }
  report(trace.back().at, tick);
  return stroke;
}

/// The length of the shortest curve as a share of the figure; a fillet counts for less, since a
/// hasty hand's corners would hide it.
double finestDetail(const Figure& figure) {
  double finest = 1;
  for (const Primitive& primitive : figure) {
    if (!hasEnds(primitive.shape)) continue;
    finest = std::min(finest, lengthOf(primitive.shape) * (isRound(primitive.shape) ? 0.35 : 1));
  }
  return finest;
}

}  // namespace

int LabelledStroke::primitiveAt(double timeMs) const {
  const auto next = std::ranges::upper_bound(labels, timeMs, {}, &std::pair<double, int>::first);
  return (next == labels.begin() ? next : next - 1)->second;
}

std::vector<Stroke> HandDrawing::ink() const {
  std::vector<Stroke> all;
  all.reserve(strokes.size());
  for (const LabelledStroke& stroke : strokes) all.push_back(stroke.ink);
  return all;
}

HandDrawing drawByHand(Figure figure, const Habits& habits, Random& random) {
  HandDrawing drawing{std::move(figure), habits, {}};
  const double size = std::max(1.0, boundsOf(drawing.figure).longSide());
  const Warp warp(habits.warp, size, random);
  double clock = 0;
  for (const Route& route : planRoutes(drawing.figure, habits, random)) {
    const Primitive& first = drawing.figure[static_cast<size_t>(route.front().primitive)];
    const bool dashed = first.construction && kindOf(first.shape) != Kind::Point;
    const Trace whole = traceRoute(route, habits, size, random);
    for (Trace& trace : dashed ? cutIntoDashes(whole, habits, random) : std::vector<Trace>{whole}) {
      if (!dashed || random.chance(0.3)) addHooks(trace, habits, random);
      if (habits.smoothing > 0) smooth(trace, std::min(habits.smoothing, boundsOf(trace).longSide() / 20));
      for (TracePoint& point : trace) point.at = warp(point.at);
      if (habits.stickiness > 0) {
        stickToAxes(trace, std::min(habits.stickiness, boundsOf(trace).longSide() / 40));
      }
      drawing.strokes.push_back(record(trace, habits, workingSizeOf(route), clock, random));
      clock = drawing.strokes.back().ink.back().timeMs + random.uniform(100, 900);
    }
  }
  return drawing;
}

HandDrawing drawByRandomHand(const Figure& figure, Random& random, std::span<const RealSide> realSides) {
  // Whoever means a free curve cares where it goes.
  const bool free = hasSpline(figure);
  const double finest = finestDetail(figure);
  // A long row of like details is drawn a few at a time.
  const double inView = std::min(1.0, 30.0 / static_cast<double>(figure.size()));
  const double sloppiest = std::min(free ? 0.75 : 1.12, 0.3 + 6 * finest / inView);
  const double sloppiness = sloppiest * std::pow(random.uniform(), sloppiest < 1 ? 0.9 : 0.45);
  // A figure of few parts may be a small detail of something else.
  const double shrink =
      figure.size() <= 4 && random.chance(0.4) ? random.logUniform(free ? 0.2 : 0.06, 0.45) : 1;
  double size =
      random.uniform(450, 950) * (1 - 0.62 * std::min(sloppiness, 1.0) * random.uniform(0.5, 1.2)) * shrink;
  // People zoom in until they can draw the finest detail.
  if (shrink == 1)
    size = std::max(size, std::min(random.logUniform(6, 26) / finest, 1500 / std::sqrt(inView)));
  Habits habits = randomHabits(sloppiness, random);
  if (random.chance(0.55 * sloppiness)) habits.realSides = realSides;
  return drawByHand(mapped(figure, [&](Vec2 p) { return p * size; }), habits, random);
}

}  // namespace inkcad
