#include "ml/training/pages/page.h"

#include "ml/training/pages/figures.h"
#include "ml/training/pages/notes.h"
#include "ml/training/pages/pens.h"
#include "ml/training/pages/stationery.h"

namespace inkcad::pages {
namespace {

Pose randomPose(Medium medium, Random& random) {
  if (medium == Medium::Screen) return {};
  if (medium == Medium::Scan) return {heading(random.chance(0.4) ? 0 : random.normal(0.015))};
  return {heading(random.normal(random.chance(0.15) ? 0.2 : 0.035)),
          random.offset(random.chance(0.3) ? 3e-4 : 8e-5), random.offset(2e-5)};
}

/// Everything that one person put on one page.
class Author {
 public:
  Author(const FigureSource& source, const Handwriting& handwriting, Medium medium, Random& random)
      : source_(source),
        handwriting_(handwriting),
        random_(random),
        drafter_(handwriting, random.logUniform(9, 58),
                 random.chance(medium == Medium::Screen ? 0.45 : 0.05) ? 0 : random.uniform(0.25, 1.8),
                 random),
        pen_(randomPen(medium, drafter_.textHeight(), random)),
        size_(std::clamp(drafter_.textHeight() * random.logUniform(5, 28), 90.0, 800.0)),
        sideways_(random.chance(0.06) ? kPi / 2 * random.integer(1, 3) : 0),
        bare_(random.chance(0.15)) {}

  const Pen& pen() const { return pen_; }

  void fill(Plates& plates, const Bounds& free) {
    const int figures =
        random_.chance(0.02) ? 0 : std::clamp(static_cast<int>(random_.uniform(700, 1800) / size_), 1, 8);
    const int notes = bare_ ? 0 : random_.integer(0, 5);
    std::vector<Bounds> taken;
    for (int i = 0; i < figures + notes; ++i) {
      Motif motif = i < figures ? figure() : randomAside(std::min(size_, 500.0), drafter_, random_);
      if (place(motif, free, taken)) drawMotif(plates, motif, pen_, random_);
    }
  }

  /// What was rubbed out, or shows through from the back.
  void haunt(Plates& plates) {
    const bool behind = random_.chance(0.6);
    const Pen faint{.plate = Plate::Ghost,
                    .width = pen_.width * random_.uniform(1, 1.8) + 0.5,
                    .softness = pen_.width + 1,
                    .strength = pen_.strength * random_.uniform(0.05, 0.3),
                    .unevenness = 0.25};
    for (int count = random_.integer(1, behind ? 4 : 2); count > 0; --count) {
      Motif motif = random_.chance(0.4) ? figure() : randomAside(600, drafter_, random_);
      const Vec2 middle = motif.bounds().center();
      const Vec2 place{random_.uniform(0, plates.size().x), random_.uniform(0, plates.size().y)};
      motif.map(
          [&](Vec2 p) { return place + Vec2{behind ? middle.x - p.x : p.x - middle.x, p.y - middle.y}; });
      for (const Paths* paths : {&motif.part, &motif.writing, &motif.marks, &motif.shading})
        faint.draw(plates, *paths, random_);
    }
  }

 private:
  Motif figure() {
    const double size = size_ * random_.logUniform(0.6, 1.3);
    const double choice = random_.uniform();
    if (choice < (bare_ ? 0.3 : 0.015)) return silhouette(source_, std::min(size, 600.0), random_);
    if (choice > (bare_ ? 0.75 : 0.9)) return diagram(size, drafter_, random_);
    if (bare_) return sketchedPart(source_, size, false, drafter_, random_);
    if (choice < 0.1) return loadedBar(std::clamp(size, 9 * drafter_.textHeight(), 900.0), drafter_, random_);
    if (choice < 0.48 && size > 170) return dimensionedPart(source_, handwriting_, size, random_);
    return sketchedPart(source_, size, random_.chance(0.8), drafter_, random_);
  }

  /// Moves the motif to a place that is clear, though not always wholly in view, if it finds one.
  bool place(Motif& motif, const Bounds& free, std::vector<Bounds>& taken) {
    if (sideways_ != 0) motif.map([&](Vec2 p) { return rotated(p, sideways_); });
    const Bounds own = motif.bounds();
    if (own.empty()) return false;
    const Vec2 half = own.size() / 2;
    const double overhang = taken.empty() ? 0 : 0.8;
    const auto along = [&](double low, double high, double reach) {
      const double play = std::abs((high - low) / 2 - reach) + overhang * reach;
      return (low + high) / 2 + random_.uniform(-play, play);
    };
    const double tolerated = random_.chance(0.35) && motif.solid.empty() ? -std::min(half.x, half.y) / 2 : 3;
    for (int attempt = 0; attempt < 25; ++attempt) {
      const Vec2 middle{along(free.min.x, free.max.x, half.x), along(free.min.y, free.max.y, half.y)};
      const Vec2 kept = half + Vec2{tolerated, tolerated};
      const Bounds box{middle - kept, middle + kept};
      if (std::ranges::any_of(taken, [&](const Bounds& other) { return box.gapTo(other) == Vec2{}; }))
        continue;
      motif.map([&](Vec2 p) { return p + middle - own.center(); });
      taken.push_back({middle - half, middle + half});
      return true;
    }
    return false;
  }

  const FigureSource& source_;
  const Handwriting& handwriting_;
  Random& random_;
  Drafter drafter_;
  Pen pen_;
  double size_;  ///< Of a usual figure.
  double sideways_;
  bool bare_;  ///< Writes nothing.
};

}  // namespace

Look simulatePage(std::span<std::uint8_t> values, int width, int height, const FigureSource& source,
                  const Handwriting& handwriting, Random& random) {
  const Medium medium = random.chance(0.7) ? Medium::Photo : random.oneOf({Medium::Scan, Medium::Screen});
  std::ranges::fill(values, 0);
  Plates plates(values, width, height, randomPose(medium, random));
  Author author(source, handwriting, medium, random);
  author.fill(plates, drawStationery(plates, medium, author.pen().strength, random));
  if (medium != Medium::Screen && random.chance(0.4)) author.haunt(plates);
  return randomLook(medium, random);
}

}  // namespace inkcad::pages
