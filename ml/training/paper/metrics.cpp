#include "ml/training/paper/metrics.h"

#include "ml/training/learning/matching.h"

namespace inkcad {
namespace {

/// How many bins each of the true parameters is missed by, with the prediction the way round that suits.
std::vector<int> errorsOf(const Quantised& truth, const Quantised& found) {
  const auto errors = [&](const Quantised& way) {
    std::vector<int> all;
    for (size_t slot = 0; slot < kSlots; ++slot) {
      if (truth.bins[slot] != kPadding)
        all.push_back(way.bins[slot] == kPadding ? kBins : std::abs(truth.bins[slot] - way.bins[slot]));
    }
    return all;
  };
  return std::ranges::min({errors(found), errors(turnedRound(found))}, {},
                          [](const auto& all) { return std::ranges::max(all); });
}

double meanGap(const Figure& from, const Figure& to) {
  constexpr int kSamples = 20;
  if (from.empty() || to.empty()) return 1;
  double sum = 0;
  for (const Primitive& primitive : from) {
    for (int i = 0; i < kSamples; ++i) {
      const Vec2 p = pointAt(primitive.shape, (i + 0.5) / kSamples);
      sum += std::ranges::min(
          to | std::views::transform([&](const Primitive& other) { return distanceTo(other.shape, p); }));
    }
  }
  return sum / (kSamples * static_cast<double>(from.size()));
}

template <class True, class Found, class Cost>
std::vector<int> partnersOf(const std::vector<True>& truth, std::span<const Found> found, const Cost& cost) {
  std::vector<std::vector<double>> costs(truth.size());
  for (size_t i = 0; i < truth.size(); ++i) {
    for (const Found& prediction : found)
      costs[i].push_back(cost(truth[i], prediction.item) - 0.01 * prediction.confidence);
  }
  return found.empty() ? std::vector(truth.size(), kUnmatched) : cheapestMatching(costs);
}

template <class Item>
double likelyCount(std::span<const Ranked<Item>> found) {
  return static_cast<double>(
      std::ranges::count_if(found, [](const Ranked<Item>& ranked) { return ranked.confidence > 0.5; }));
}

}  // namespace

Figure likelyOnes(std::span<const Ranked<Primitive>> found) {
  Figure figure;
  for (const auto& [primitive, confidence] : found) {
    if (confidence > 0.5) figure.push_back(primitive);
  }
  return figure;
}

std::vector<Link> linksOf(const Sketch& sketch) {
  std::vector<Link> links;
  for (const Constraint& constraint : sketch.constraints()) {
    if (const std::optional link = linkOf(constraint)) links.push_back(*link);
  }
  return links;
}

double PrimitiveMetrics::add(const Figure& truth, std::span<const Ranked<Primitive>> found) {
  found = found.first(std::min(found.size(), kRankedPrimitives));
  // The weights are those of the paper's loss.
  const std::vector<int> partners = partnersOf(truth, found, [](const Primitive& a, const Primitive& b) {
    const std::vector<int> errors = errorsOf(quantised(a), quantised(b));
    double missed = 0;
    for (const int error : errors) missed += std::min(error, 8) / (8.0 * static_cast<double>(errors.size()));
    return (kindOf(a.shape) == kindOf(b.shape) ? 0 : 1) + (a.construction == b.construction ? 0 : 1) +
           5 * missed;
  });
  precision.all += likelyCount(found);
  for (size_t i = 0; i < truth.size(); ++i) {
    const bool matched = partners[i] != kUnmatched;
    const Quantised wanted = quantised(truth[i]);
    Quantised given;
    given.bins.fill(kPadding);
    if (matched) given = quantised(found[partners[i]].item);
    const std::vector<int> errors = errorsOf(wanted, given);
    type.count(matched && given.kind == wanted.kind);
    flag.count(matched && given.construction == wanted.construction);
    for (const int error : errors) parameters.count(error <= 1);
    if (matched && found[partners[i]].confidence > 0.5 && given.kind == wanted.kind &&
        std::ranges::max(errors) <= 5)
      ++precision.right;
  }
  const Figure likely = likelyOnes(found);
  const double chamfer = meanGap(truth, likely) + meanGap(likely, truth);
  chamferSum += chamfer;
  ++sketches;
  return chamfer;
}

void LinkMetrics::add(const std::vector<Link>& truth, std::span<const Ranked<Link>> found) {
  found = found.first(std::min(found.size(), kRankedConstraints));
  const std::vector<int> partners = partnersOf(truth, found, [](const Link& a, const Link& b) {
    return (a.type == b.type ? 0 : 1) + (a.primitives == b.primitives ? 0 : 1);
  });
  precision.all += likelyCount(found);
  for (size_t i = 0; i < truth.size(); ++i) {
    const Ranked<Link> given = partners[i] == kUnmatched ? Ranked<Link>{{-1, {-1, -1}}} : found[partners[i]];
    type.count(given.item.type == truth[i].type);
    references.count(given.item.primitives == truth[i].primitives);
    if (given.confidence > 0.5 && given.item.type == truth[i].type &&
        given.item.primitives == truth[i].primitives)
      ++precision.right;
  }
}

}  // namespace inkcad
