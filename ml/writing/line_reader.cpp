#include "ml/writing/line_reader.h"

#include <map>
#include <utility>

namespace inkcad {
namespace {

constexpr size_t kBeam = 24;
constexpr float kFaintest = 2e-4F;  // Of a character in a frame.
constexpr double kLeastDirection = 0.01;

/// The chance of a text so far, by whether its last frame was blank.
struct Prefix {
  double blank = 0;
  double inked = 0;

  double chance() const { return blank + inked; }
};

using Beam = std::vector<std::pair<std::u32string, Prefix>>;

/// CTC's prefix beam search.
Beam likeliestTexts(std::span<const float> frames) {
  Beam beam{{U"", {1, 0}}};
  for (; !frames.empty(); frames = frames.subspan(kAlphabet.size())) {
    std::map<std::u32string, Prefix> next;
    for (const auto& [text, prefix] : beam) {
      next[text].blank += prefix.chance() * frames[0];
      for (size_t i = 1; i < kAlphabet.size(); ++i) {
        if (frames[i] < kFaintest) continue;
        const bool repeats = text.ends_with(kAlphabet[i]);
        if (repeats) next[text].inked += prefix.inked * frames[i];
        next[text + kAlphabet[i]].inked += (repeats ? prefix.blank : prefix.chance()) * frames[i];
      }
    }
    beam.assign(next.begin(), next.end());
    std::ranges::stable_sort(beam, std::greater{}, [](const auto& entry) { return entry.second.chance(); });
    beam.resize(std::min(beam.size(), kBeam));
  }
  return beam;
}

/// The likeliest direction, and any other quarter of the compass that is not out of the question.
std::vector<std::pair<double, double>> directionsToTry(std::vector<double> chances) {
  std::vector<std::pair<double, double>> directions;
  while (directions.empty() || std::ranges::max(chances) > kLeastDirection) {
    const auto best = std::ranges::max_element(chances) - chances.begin();
    double chance = 0;
    for (int step = -2; step <= 2; ++step)
      chance += std::exchange(chances[(best + step + kTextDirections) % kTextDirections], 0);
    directions.emplace_back(kTau * static_cast<double>(best) / kTextDirections, chance);
  }
  return directions;
}

}  // namespace

std::vector<LineReading> readLine(const WritingNetworks& networks, const std::vector<Stroke>& ink,
                                  const std::vector<double>& directions, bool ordered) {
  std::vector<LineReading> spellings;
  for (const auto& [direction, chance] : directionsToTry(directions)) {
    const TextRaster raster = rasteriseText(ink, direction, ordered);
    for (const auto& [text, prefix] : likeliestTexts(networks.characters(raster))) {
      // That it cannot be read this way up speaks for the other ways, and not for a note.
      const double weight = text == U"?" ? 0.02 : 1;
      spellings.push_back({spelt(text), parseSizeText(text), direction, chance * prefix.chance() * weight});
    }
  }
  std::ranges::stable_sort(spellings, std::greater{}, &LineReading::chance);
  std::vector<LineReading> readings;
  double total = 0;
  for (const LineReading& spelling : spellings) {
    total += spelling.chance;
    const auto same = std::ranges::find(readings, spelling.size, &LineReading::size);
    if (same == readings.end()) {
      readings.push_back(spelling);
    } else {
      same->chance += spelling.chance;
    }
  }
  for (LineReading& reading : readings) reading.chance /= total;
  std::ranges::stable_sort(readings, std::greater{}, &LineReading::chance);
  return readings;
}

}  // namespace inkcad
