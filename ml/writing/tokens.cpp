#include "ml/writing/tokens.h"

namespace inkcad {
namespace {

constexpr size_t kShapePoints = 20;
constexpr size_t kTags = 17;
constexpr double kTolerance = 1.2;  // Pixels, of the polyline that distances are measured to.

/// Linear near 0, and a fourth root far from it, since gaps of 2 and of 500 pixels both matter.
/// It is much cheaper than a logarithm.
float squashed(double pixels) {
  const auto value = static_cast<float>(pixels);
  return std::copysign(std::sqrt(std::sqrt(1 + std::abs(value) / 2)) - 1, value);
}

Vec2 nearestOnSegment(Vec2 p, Vec2 a, Vec2 b) {
  return lerp(a, b, std::clamp(dot(p - a, b - a) / (dot(b - a, b - a) + 1e-12), 0.0, 1.0));
}

/// Douglas and Peucker's method. The first sample is left to the caller.
void simplify(std::span<const InkSample> samples, std::vector<Vec2>& corners) {
  const auto gap = [&](const InkSample& sample) {
    const Vec2 aside = sample.at - nearestOnSegment(sample.at, samples.front().at, samples.back().at);
    return dot(aside, aside);
  };
  const auto furthest = std::ranges::max_element(samples, {}, gap);
  if (gap(*furthest) < kTolerance * kTolerance) return corners.push_back(samples.back().at);
  simplify({samples.begin(), furthest + 1}, corners);
  simplify({furthest, samples.end()}, corners);
}

/// A path with what is known about it.
struct Item {
  explicit Item(const Stroke& stroke)
      : box(boundsOf(stroke)),
        length(lengthOf(stroke)),
        even(resampled(stroke, std::max(3.0, length / 200))),
        corners{stroke.front().at},
        middle(at(length / 2)),
        chord(unit(stroke.back().at - stroke.front().at)),
        slope(withDoubledAngle(chord)) {
    simplify(even, corners);
  }

  Vec2 at(double travelled) const {
    if (even.size() == 1) return even.front().at;
    const double place = std::clamp(travelled / length, 0.0, 1.0) * static_cast<double>(even.size() - 1);
    const size_t before = std::min(static_cast<size_t>(place), even.size() - 2);
    return lerp(even[before].at, even[before + 1].at, place - static_cast<double>(before));
  }

  /// From `p` to the nearest place on it.
  Vec2 reachFrom(Vec2 p) const {
    const Vec2 rough = box.center() - p;
    if (dot(rough, rough) > 16 * box.longSide() * box.longSide()) return rough;
    Vec2 best = corners.front() - p;
    for (size_t i = 1; i < corners.size(); ++i) {
      const Vec2 reach = nearestOnSegment(p, corners[i - 1], corners[i]) - p;
      if (dot(reach, reach) < dot(best, best)) best = reach;
    }
    return best;
  }

  Bounds box;
  double length;
  Stroke even;
  std::vector<Vec2> corners;
  Vec2 middle;
  Vec2 chord;
  Vec2 slope;
  std::array<float, kTags> tags{};

  // These stay 0 where they are not known.
  double turn = 0;
  double startMs = 0;
  double endMs = 0;
};

float* put(float* row, Vec2 value) {
  *row++ = static_cast<float>(value.x);
  *row++ = static_cast<float>(value.y);
  return row;
}

float* putSquashed(float* row, std::initializer_list<double> pixels) {
  return std::ranges::transform(pixels, row, squashed).out;
}

void describe(const Item& item, const Bounds& whole, float* row) {
  const double size = item.box.longSide();
  Vec2 previous;
  for (size_t i = 0; i < kShapePoints; ++i) {
    const Vec2 p = item.at(item.length * static_cast<double>(i) / (kShapePoints - 1));
    row = put(row, (p - item.box.center()) * (2 / (size + 2)));
    if (i > 0) row = put(row, (p - previous) * (kShapePoints / (item.length + 2)));
    previous = p;
  }
  // An arrowhead on a long shaft is lost among those points.
  for (const bool first : {true, false}) {
    previous = first ? item.corners.front() : item.corners.back();
    double travelled = 0;
    for (const double step : {4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 18.0}) {
      travelled += step;
      const Vec2 p = item.at(first ? travelled : item.length - travelled);
      row = put(row, (p - previous) / step);
      previous = p;
    }
  }
  const double span = distance(item.corners.front(), item.corners.back());
  row = putSquashed(row, {size, item.box.size().x, item.box.size().y, item.length, span, whole.longSide() / 4,
                          (item.endMs - item.startMs) / 20});
  row = put(row, {span / (item.length + 1), std::sqrt(size / (whole.longSide() + 1))});
  row = put(row, item.slope * std::min(1.0, span / 5));
  row = put(row, (item.box.center() - whole.center()) * (2 / (whole.longSide() + 1)));
  std::ranges::copy(item.tags, row);
}

void describe(const Item& from, const Item& to, float* row) {
  const Vec2 between = to.box.center() - from.box.center();
  const Vec2 room = (from.box.size() + to.box.size()) / 2;
  row = putSquashed(row, {between.x, between.y, std::abs(between.x) - room.x, std::abs(between.y) - room.y});
  double endGap = Bounds::kFar;
  for (const Vec2 p : {from.corners.front(), from.corners.back(), from.middle}) {
    const Vec2 reach = to.reachFrom(p);
    row = putSquashed(row, {reach.x, reach.y, norm(reach)});
    if (p != from.middle)
      endGap = std::min({endGap, distance(p, to.corners.front()), distance(p, to.corners.back())});
  }
  const Vec2 fromMiddle = to.middle - from.middle;
  const double pause = to.turn > from.turn ? to.startMs - from.endMs : from.startMs - to.endMs;
  row = putSquashed(
      row, {std::abs(dot(fromMiddle, from.chord)) - from.length / 2, std::abs(cross(fromMiddle, from.chord)),
            std::min(endGap, 1000.0), 8 * (to.turn - from.turn), std::clamp(pause, 0.0, 2e4) / 40});
  put(row, {dot(from.slope, to.slope), &from == &to ? 1.0 : 0.0});
}

Tokens tokensOf(const std::vector<Item>& items) {
  Tokens tokens{items.size(), std::vector<float>(items.size() * kTokenFeatures),
                std::vector<float>(items.size() * items.size() * kPairFeatures)};
  Bounds whole;
  for (const Item& item : items) whole.add(item.box);
  for (size_t i = 0; i < items.size(); ++i) {
    describe(items[i], whole, &tokens.own[i * kTokenFeatures]);
    for (size_t k = 0; k < items.size(); ++k) {
      describe(items[i], items[k], &tokens.pairs[(i * items.size() + k) * kPairFeatures]);
    }
  }
  return tokens;
}

}  // namespace

Tokens tokensOf(const Page& page) {
  const bool timed = page.ordered && page.strokes.back().back().timeMs > page.strokes.front().front().timeMs;
  std::vector<Item> items;
  for (size_t i = 0; i < page.strokes.size(); ++i) {
    Item& item = items.emplace_back(page.strokes[i]);
    if (!page.hints.empty()) item.tags.at(static_cast<size_t>(page.hints[i])) = 1;
    if (!page.ordered) continue;
    item.turn = static_cast<double>(i);
    item.tags[kInkRoleCount] = 1;
    item.tags[kInkRoleCount + 1] = squashed(8 * static_cast<double>(page.strokes.size() - 1 - i));
    item.tags[kInkRoleCount + 2] = squashed(8 * item.turn);
    if (!timed) continue;
    item.startMs = page.strokes[i].front().timeMs;
    item.endMs = page.strokes[i].back().timeMs;
    item.tags[kInkRoleCount + 3] = 1;
  }
  return tokensOf(items);
}

Tokens tokensOf(std::span<const TextLine> texts, std::span<const Stroke> marks, std::span<const Site> sites) {
  constexpr size_t kMark = kSizeKindCount;
  constexpr size_t kHeight = kMark + 1;
  constexpr size_t kConstruction = kHeight + 1;
  constexpr size_t kSiteKinds = kConstruction + 1;
  constexpr size_t kKinds = kSiteKinds + 4;
  static_assert(kKinds + kKindCount == kTags);

  std::vector<Item> items;
  for (const TextLine& text : texts) {
    Bounds own;
    for (const Vec2 p : pointsOf(text.ink)) own.add(rotated(p, -text.direction));
    Item& item = items.emplace_back(Stroke{{rotated({own.min.x, own.center().y}, text.direction)},
                                           {rotated({own.max.x, own.center().y}, text.direction)}});
    item.box = boundsOf(text.ink);
    item.tags.at(static_cast<size_t>(text.kind)) = 1;
    item.tags[kHeight] = squashed(own.size().y);
  }
  for (const Stroke& mark : marks) items.emplace_back(mark).tags[kMark] = 1;
  for (const Site& site : sites) {
    const int steps = isLine(site.shape) || site.kind != SiteKind::Curve ? 1 : 24;
    Stroke path;
    for (int i = 0; i <= steps; ++i) path.push_back({pointAt(site.shape, 1.0 * i / steps)});
    Item& item = items.emplace_back(path);
    item.tags[kConstruction] = site.construction ? 1 : 0;
    item.tags.at(kSiteKinds + static_cast<size_t>(site.kind)) = 1;
    item.tags.at(kKinds + site.shape.index()) = 1;
  }
  return tokensOf(items);
}

}  // namespace inkcad
