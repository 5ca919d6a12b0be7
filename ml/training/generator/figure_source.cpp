#include "ml/training/generator/figure_source.h"

#include <array>
#include <nlohmann/json.hpp>

#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "ml/training/generator/families.h"

namespace inkcad {
namespace {

constexpr size_t kRichestFigure = 28;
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

}  // namespace

Figure generateFigure(Random& random) {
  using Family = Figure (*)(Random&);
  static constexpr std::array<std::pair<Family, double>, 13> kShares{{{families::plate, 0.1},
                                                                      {families::bracket, 0.07},
                                                                      {families::turnedProfile, 0.05},
                                                                      {families::linkage, 0.05},
                                                                      {families::flange, 0.04},
                                                                      {families::single, 0.14},
                                                                      {families::polygon, 0.1},
                                                                      {families::star, 0.02},
                                                                      {families::zigzag, 0.04},
                                                                      {families::chain, 0.04},
                                                                      {families::arches, 0.14},
                                                                      {families::frame, 0.04},
                                                                      {families::freeForm, 0.17}}};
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

  const double slant = random.chance(real ? 0.03 : 0.12) ? random.angle() : 0;
  const double turn = slant + kPi / 2 * random.integer(0, 3);
  const double mirror = random.sign();
  figure = mapped(std::move(figure), [&](Vec2 p) { return rotated({p.x * mirror, p.y}, turn); });
  const Bounds bounds = boundsOf(figure);
  if (bounds.longSide() == 0) return sample(random);
  figure = mapped(std::move(figure), [&](Vec2 p) { return (p - bounds.center()) / bounds.longSide(); });
  std::erase_if(figure, [](const Primitive& primitive) { return isDegenerate(primitive.shape); });
  return figure;
}

}  // namespace inkcad
