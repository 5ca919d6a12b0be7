#include "ml/training/generator/figure_source.h"

#include <array>
#include <nlohmann/json.hpp>

#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "ml/training/generator/families.h"
#include "ml/training/generator/reproportion.h"

namespace inkcad {
namespace {

constexpr size_t kRichestFigure = 44;
constexpr std::uint64_t kValidationOneIn = 12;

Split splitOf(std::string id) {
  if (std::ranges::count(id, '/') > 1) id.erase(id.rfind('/'));
  std::uint64_t hash = 0;
  for (const char letter : id) hash = hash * 131 + static_cast<unsigned char>(letter);
  return Random(hash).index(kValidationOneIn) == 0 ? Split::Validation : Split::Training;
}

/// A large sketch is met a neighbourhood at a time.
Figure neighbourhood(Figure figure, Random& random) {
  if (figure.size() <= kRichestFigure) return figure;
  const Vec2 focus = startOf(figure[random.index(figure.size())].shape);
  std::ranges::stable_sort(figure, {}, [&](const Primitive& p) { return distanceTo(p.shape, focus); });
  figure.resize(kRichestFigure - random.index(kRichestFigure / 2));
  return figure;
}

Figure smallComb(Random& random) { return families::comb(8, random); }
Figure smallGear(Random& random) { return families::gear(9, random); }

/// Turned or mirrored, centred, with a long side of 1. Empty if it has no size.
Figure placed(Figure figure, double slantChance, Random& random) {
  const double slant = random.chance(slantChance) ? random.angle() : 0;
  const double turn = slant + kPi / 2 * random.integer(0, 3);
  const double mirror = random.sign();
  figure = mapped(std::move(figure), [&](Vec2 p) { return rotated({p.x * mirror, p.y}, turn); });
  const Bounds bounds = boundsOf(figure);
  if (bounds.longSide() == 0) return {};
  figure = mapped(std::move(figure), [&](Vec2 p) { return (p - bounds.center()) / bounds.longSide(); });
  std::erase_if(figure, [](const Primitive& primitive) { return isDegenerate(primitive.shape); });
  return figure;
}

}  // namespace

Figure generateFigure(Random& random) {
  using Family = Figure (*)(Random&);
  static constexpr auto kShares = std::to_array<std::pair<Family, double>>({{families::plate, 0.08},
                                                                            {families::bracket, 0.05},
                                                                            {families::turnedProfile, 0.04},
                                                                            {families::linkage, 0.04},
                                                                            {families::flange, 0.03},
                                                                            {families::spanner, 0.03},
                                                                            {smallComb, 0.02},
                                                                            {smallGear, 0.01},
                                                                            {families::nested, 0.025},
                                                                            {families::boltCircle, 0.015},
                                                                            {families::rowOfCutouts, 0.02},
                                                                            {families::junctions, 0.06},
                                                                            {families::steppedBlock, 0.04},
                                                                            {families::single, 0.09},
                                                                            {families::polygon, 0.09},
                                                                            {families::star, 0.025},
                                                                            {families::zigzag, 0.045},
                                                                            {families::chain, 0.04},
                                                                            {families::arches, 0.11},
                                                                            {families::frame, 0.03},
                                                                            {families::freeForm, 0.11}});
  double ticket = random.uniform();
  for (const auto& [family, share] : kShares) {
    ticket -= share;
    if (ticket >= 0) continue;
    // The other families round their own corners, or have none beside an arc.
    const bool roundable =
        family == families::arches || family == families::flange || family == families::chain;
    return roundable && random.chance(0.22) ? withRoundCorners(family(random), random.uniform(0.1, 0.4))
                                            : family(random);
  }
  return families::plate(random);
}

Figure generateToothedFigure(Random& random) {
  return placed(random.chance(0.6) ? families::comb(48, random) : families::gear(36, random), 0.1, random);
}

FigureSource::FigureSource(const std::vector<std::filesystem::path>& files, Split split, double realShare)
    : realShare_(realShare) {
  for (const auto& file : files) {
    forEachJsonValue(file, JsonLayout::OnePerLine, [&](const nlohmann::json& value, const std::string&) {
      if (splitOf(value.contains("id") ? value["id"].dump() : value.dump()) != split) return;

      Figure figure = figureOf(sketchFromJson({{"primitives", listMember(value, "primitives")}}));
      if (boundsOf(figure).longSide() > 0) real_.push_back(std::move(figure));
    });
  }
}

Figure FigureSource::sample(Random& random) const {
  const bool real = !real_.empty() && random.chance(realShare_);
  Figure figure = real ? neighbourhood(real_[random.index(real_.size())], random) : generateFigure(random);
  if (real && random.chance(0.6)) figure = reproportioned(std::move(figure), random);
  figure = placed(std::move(figure), real ? 0.03 : 0.12, random);
  return figure.empty() ? sample(random) : figure;
}

}  // namespace inkcad
