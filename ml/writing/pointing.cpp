#include "ml/writing/pointing.h"

#include "core/geometry/curves.h"

namespace inkcad {
namespace {

// Together about as many tokens as the target network has seen at once.
constexpr size_t kMostTexts = 16;
constexpr size_t kMostMarks = 72;
constexpr size_t kMostPrimitives = 44;

constexpr double kLeastChance = 1e-4;

bool canEnd(Measure measure, const Site& site) {
  if (measure == Measure::Angle) return isLine(site.shape);
  if (measure == Measure::Curve) return isLine(site.shape) || isRound(site.shape);
  return site.kind != SiteKind::Curve;
}

/// The last of the tokens are the sites.
std::vector<Pointing> pointingsOf(size_t text, const LayoutOdds& odds, std::span<const Site> sites) {
  const std::vector<double> measures = softmax(odds.of(text));
  std::vector<Pointing> all;
  for (size_t index = 0; index < static_cast<size_t>(Measure::Nothing); ++index) {
    const auto measure = static_cast<Measure>(index);
    const auto chancesOf = [&](size_t end) {
      std::vector<float> logits;
      for (size_t i = odds.count - sites.size(); i < odds.count; ++i)
        logits.push_back(odds.of(text, i, 2 * index + end));
      return softmax(logits);
    };
    const std::array ends{chancesOf(0), chancesOf(1)};
    for (size_t a = 0; a < sites.size(); ++a) {
      for (size_t b = 0; b < sites.size(); ++b) {
        const bool single = measure == Measure::Curve;
        const double chance =
            measures[index] * (single ? (ends[0][a] + ends[1][a]) / 2 : ends[0][a] * ends[1][b]);
        if (single == (a == b) && chance > kLeastChance && canEnd(measure, sites[a]) &&
            canEnd(measure, sites[b])) {
          all.push_back({measure, {sites[a], sites[b]}, chance});
        }
      }
    }
  }
  std::ranges::stable_sort(all, std::greater{}, &Pointing::chance);
  return all;
}

template <class Item>
std::vector<Item> picked(std::span<const Item> items, std::span<const size_t> places) {
  std::vector<Item> some;
  for (const size_t place : places) some.push_back(items[place]);
  return some;
}

/// What is measured lies at the far ends of the marks, so primitives near those count as near the text.
std::vector<size_t> nearTextOrMarks(std::span<const Bounds> primitives, const Bounds& text,
                                    std::span<const Stroke> marks) {
  std::vector<size_t> near = nearestBoxes(primitives, text, kMostPrimitives / 2);
  for (const Stroke& mark : marks) {
    for (const Vec2 end : {mark.front().at, mark.back().at}) {
      for (const size_t i : nearestBoxes(primitives, {end, end}, 3)) {
        if (near.size() < kMostPrimitives && std::ranges::count(near, i) == 0) near.push_back(i);
      }
    }
  }
  return near;
}

}  // namespace

std::vector<std::vector<Pointing>> pointingsOf(const WritingNetworks& networks, const Sketch& sketch,
                                               double pixel, std::span<const TextLine> texts,
                                               std::span<const Stroke> marks) {
  std::vector<Primitive> primitives;
  std::array<std::vector<Bounds>, 3> boxes;
  for (const TextLine& text : texts) boxes[0].push_back(boundsOf(text.ink));
  for (const Stroke& mark : marks) boxes[1].push_back(boundsOf(mark));
  for (const Primitive& primitive : sketch.primitives()) {
    primitives.push_back(primitive);
    boxes[2].push_back(boundsOf(scaled(primitive.shape, 1 / pixel)));
  }
  // A large drawing is shown to the network afresh round each text.
  const bool fits =
      texts.size() <= kMostTexts && marks.size() <= kMostMarks && primitives.size() <= kMostPrimitives;
  std::vector<std::vector<Pointing>> all(texts.size());
  for (size_t focus = 0;
       !primitives.empty() && focus < (fits ? std::min<size_t>(1, texts.size()) : texts.size()); ++focus) {
    std::vector<size_t> shown = nearestBoxes(boxes[0], boxes[0][focus], kMostTexts);
    if (std::ranges::count(shown, focus) == 0) shown.back() = focus;
    const std::vector<Stroke> nearMarks = picked(marks, nearestBoxes(boxes[1], boxes[0][focus], kMostMarks));
    const std::vector<size_t> near = fits ? nearestBoxes(boxes[2], boxes[0][focus], kMostPrimitives)
                                          : nearTextOrMarks(boxes[2], boxes[0][focus], nearMarks);
    const std::vector<Site> sites = sitesOf(picked<Primitive>(primitives, near));
    std::vector<Site> onScreen = sites;
    for (Site& site : onScreen) site.shape = scaled(site.shape, 1 / pixel);
    const LayoutOdds odds = networks.targets(tokensOf(picked(texts, shown), nearMarks, onScreen));
    for (size_t i = 0; i < shown.size(); ++i) {
      if (fits || shown[i] == focus) all[shown[i]] = pointingsOf(i, odds, sites);
    }
  }
  return all;
}

}  // namespace inkcad
