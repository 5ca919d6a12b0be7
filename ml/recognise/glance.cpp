#include "ml/recognise/glance.h"

#include "core/geometry/landmarks.h"

namespace inkcad {
namespace {

constexpr int kViews = 8;
constexpr double kMostVotes = 1.5;  // More from one view are for two primitives that lie close together.

/// One of the square's symmetries, from a view back to the raster.
Vec2 fromView(Vec2 p, int view) {
  if (view % 2 == 1) p.x = kRasterSize - p.x;
  if (view / 2 % 2 == 1) p.y = kRasterSize - p.y;
  return view / 4 == 1 ? Vec2{p.y, p.x} : p;
}

Raster viewOf(const Raster& raster, int view) {
  Raster seen;
  for (int y = 0; y < kRasterSize; ++y) {
    for (int x = 0; x < kRasterSize; ++x) {
      const Vec2 from = fromView({x + 0.5, y + 0.5}, view);
      seen.values[Raster::offsetOf(x, y)] = raster.ink(static_cast<int>(from.x), static_cast<int>(from.y));
    }
  }
  return seen;
}

struct Sighting {
  Shape shape;
  double presence;
  double construction;
  int view;
};

/// Sightings of one primitive.
class Consensus {
 public:
  explicit Consensus(const Sighting& first) { add(first); }

  /// Above 1 it is something else.
  double strangeness(const Sighting& sighting) const {
    if (views_.at(sighting.view) + sighting.presence > kMostVotes) return Bounds::kFar;
    const Shape own = shape();
    const double gap = shapeGap(own, sighting.shape) / (3 + 0.2 * boundsOf(own).longSide());
    return gap + (kindOf(own) == kindOf(sighting.shape) ? 0 : 0.3);
  }

  void add(const Sighting& sighting) {
    Tally& tally = kinds_.at(sighting.shape.index());
    Landmarks marks = landmarksOf(sighting.shape);
    if (dot(marks[2] - marks[0], tally.sums[2] - tally.sums[0]) < 0) std::swap(marks[0], marks[2]);
    for (size_t i = 0; i < marks.size(); ++i) tally.sums[i] += marks[i] * sighting.presence;
    tally.weight += sighting.presence;
    views_.at(sighting.view) += sighting.presence;
    construction_ += sighting.presence * (sighting.construction - 0.5);
  }

  double presence() const {
    double sum = 0;
    for (const double votes : views_) sum += std::min(votes, 1.0);
    return sum / kViews;
  }

  bool isConstruction() const { return construction_ > 0; }

  Shape shape() const {
    const auto* best = std::ranges::max_element(kinds_, {}, &Tally::weight);
    const auto at = [&](size_t i) { return best->sums[i] / best->weight; };
    switch (static_cast<Kind>(best - kinds_.begin())) {
      case Kind::Line:
        return Line{at(0), at(2)};
      case Kind::Circle:
        return Circle{lerp(at(0), at(1), 0.5), distance(at(0), at(1)) / 2};
      case Kind::Arc:
        if (const Arc arc = arcThrough(at(0), at(1), at(2)); !isDegenerate(arc)) return arc;
        return Line{at(0), at(2)};
      case Kind::Spline:
        return Spline({at(0), at(1), at(2)});
      case Kind::Point:
        break;
    }
    return Point{at(1)};
  }

 private:
  struct Tally {
    Landmarks sums{};
    double weight = 0;
  };

  std::array<Tally, kKindCount> kinds_{};
  std::array<double, kViews> views_{};
  double construction_ = 0;
};

}  // namespace

std::vector<Seen> glanceAt(const Networks& networks, const Raster& raster, float faintest) {
  std::vector<Sighting> sightings;
  for (int view = 0; view < kViews; ++view) {
    for (const Guess& guess : pooled(networks.guess(patchesOf(viewOf(raster, view))))) {
      const Shape shape = mapped(guess.shape(), [&](Vec2 p) { return fromView(p, view); });
      if (guess.presence > faintest && !isDegenerate(shape))
        sightings.push_back({shape, guess.presence, guess.construction, view});
    }
  }
  std::ranges::stable_sort(sightings, std::greater{}, &Sighting::presence);
  std::vector<Consensus> all;
  for (const Sighting& sighting : sightings) {
    const auto nearest = std::ranges::min_element(
        all, {}, [&](const Consensus& other) { return other.strangeness(sighting); });
    if (nearest != all.end() && nearest->strangeness(sighting) < 1) {
      nearest->add(sighting);
    } else {
      all.emplace_back(sighting);
    }
  }
  std::vector<Seen> seen;
  for (const Consensus& consensus : all)
    seen.push_back({{consensus.shape(), consensus.isConstruction()}, consensus.presence()});
  std::ranges::stable_sort(seen, std::greater{}, &Seen::presence);
  return seen;
}

}  // namespace inkcad
