#include "ml/writing/meanings.h"

namespace inkcad {
namespace {

using enum ConstraintType;

// How far a sketch that is not to scale strays: in the logarithm of a length, and in degrees.
constexpr double kLengthSpread = 0.22;
constexpr double kRoundSpread = 0.35;
constexpr double kAngleSpread = 12;

constexpr double kUnusual = 0.05;  // The chance of an unmarked radius on a circle, and the like.

/// The corner between the two arms, as far as they reach from it.
double angleAt(const Shape& first, const Shape& second) {
  const auto away = [](const Shape& arm, const Shape& other) {
    return tangentAt(arm, 0) * (distanceTo(other, startOf(arm)) < distanceTo(other, endOf(arm)) ? 1 : -1);
  };
  return degrees(std::abs(angleBetween(away(first, second), away(second, first))));
}

/// The dimensions that a size of this kind could be there, each with its chance.
std::vector<Meaning> dimensionsFor(SizeKind kind, const Pointing& pointing) {
  const auto as = [&](ConstraintType type, double drawn, double chance) {
    return Meaning{.pointing = pointing, .type = type, .drawn = drawn, .chance = chance * pointing.chance};
  };
  const Shape& shape = pointing.sites[0].shape;
  if (pointing.measure == Measure::Angle) {
    if (kind != SizeKind::Angle && kind != SizeKind::Plain) return {};
    return {as(Angle, angleAt(shape, pointing.sites[1].shape), 1)};
  }
  if (kind == SizeKind::Angle) return {};
  if (isRound(shape)) {
    const double radius = circleOf(shape).radius;
    if (kind == SizeKind::Radius) return {as(Radius, radius, 1)};
    if (kind == SizeKind::Diameter) return {as(Diameter, 2 * radius, 1)};
    return {as(Radius, radius, hasEnds(shape) ? 1 : kUnusual),
            as(Diameter, 2 * radius, hasEnds(shape) ? kUnusual : 1)};
  }
  if (kind == SizeKind::Radius) return {};
  if (pointing.measure == Measure::Curve) return {as(Length, lengthOf(shape), 1)};
  const Vec2 span = pointing.sites[1].place() - pointing.sites[0].place();
  const double drawn = pointing.measure == Measure::Aligned
                           ? norm(span)
                           : (pointing.measure == Measure::Horizontal ? span.x : span.y);
  return {as(Distance, std::abs(drawn), 1)};
}

bool isSame(const Meaning& a, const Meaning& b) {
  const auto family = [](ConstraintType type) { return type == Distance ? Length : type; };
  return family(a.type) == family(b.type) && a.value == b.value && a.reading.size == b.reading.size &&
         std::abs(a.drawn - b.drawn) < 1e-6 * a.drawn;
}

double logRatioOf(const Meaning& meaning) { return std::log(meaning.value / meaning.drawn); }

/// Within what it agrees with at least half of the others. Their mean would follow one wild size.
double gapToMost(double ratio, std::vector<double> others) {
  for (double& other : others) other = std::abs(other - ratio);
  const auto middle = others.begin() + (std::ssize(others) - 1) / 2;
  std::ranges::nth_element(others, middle);
  return *middle;
}

void normalise(std::vector<Meaning>& meanings) {
  double total = 0;
  for (const Meaning& meaning : meanings) total += meaning.chance;
  for (Meaning& meaning : meanings) meaning.chance /= total;
  std::ranges::stable_sort(meanings, std::greater{}, &Meaning::chance);
}

}  // namespace

std::vector<Meaning> meaningsOf(std::span<const LineReading> readings, std::span<const Pointing> pointings,
                                std::span<const double> units) {
  constexpr double kOtherUnit = 0.3;
  std::vector<Meaning> all;
  const auto add = [&](const Meaning& meaning) {
    if (meaning.drawn < 1e-6 || (meaning.type == Angle && meaning.value >= 180)) return;
    const auto same = std::ranges::find_if(all, [&](const Meaning& other) { return isSame(other, meaning); });
    if (same == all.end()) return all.push_back(meaning);
    same->chance += meaning.chance;
  };
  for (const LineReading& reading : readings) {
    if (!reading.size) continue;
    const SizeText size = *reading.size;
    for (const Pointing& pointing : pointings) {
      for (Meaning meaning : dimensionsFor(size.kind, pointing)) {
        const std::array own{meaning.type == Angle ? 1 : size.unit};
        meaning.reading = reading;
        meaning.chance *= reading.chance;
        for (const double unit : own[0] > 0 ? own : units) {
          meaning.value = size.value * unit;
          add(meaning);
          meaning.chance *= kOtherUnit;
        }
      }
    }
  }
  normalise(all);
  return all;
}

void weighByProportion(std::span<std::vector<Meaning>> texts, bool trueSize) {
  std::vector<std::pair<size_t, double>> ratios;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!texts[i].empty() && texts[i].front().type != Angle)
      ratios.emplace_back(i, logRatioOf(texts[i].front()));
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    std::vector<double> others;
    for (const auto& [text, ratio] : ratios) {
      if (text != i) others.push_back(ratio);
    }
    if (trueSize) others = {0};
    for (Meaning& meaning : texts[i]) {
      if (meaning.type == Angle) {
        meaning.misfit = std::abs(meaning.value - meaning.drawn) / kAngleSpread;
      } else if (!others.empty()) {
        const bool round = isRound(meaning.pointing.sites[0].shape);
        meaning.misfit = gapToMost(logRatioOf(meaning), others) / (round ? kRoundSpread : kLengthSpread);
      }
      // Student's t with 3 degrees: some sketches are wildly out of scale, and mean it.
      meaning.chance /= std::pow(1 + meaning.misfit * meaning.misfit / 3, 2);
    }
    normalise(texts[i]);
  }
}

}  // namespace inkcad
