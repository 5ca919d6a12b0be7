#include "ml/training/hand/shaky.h"

#include <array>
#include <utility>

namespace inkcad {
namespace {

constexpr double kPixels = 500;
constexpr double kStep = 3;

/// A sum of waves whose frequencies follow Student's t with 3 degrees, the spectrum of Matérn 3/2.
class Drift {
 public:
  Drift(double length, double deviation, Random& random) {
    for (Wave& wave : waves_) {
      const double spread =
          std::hypot(random.normal(1), random.normal(1), random.normal(1)) / std::numbers::sqrt3;
      wave = {random.normal(1) / (spread * length), random.offset(deviation / std::sqrt(waves_.size()))};
    }
  }

  double operator()(double travelled) const {
    double aside = 0;
    for (const Wave& wave : waves_) aside += dot(wave.weights, heading(wave.frequency * travelled));
    return aside;
  }

 private:
  struct Wave {
    double frequency;
    Vec2 weights;
  };
  std::array<Wave, 24> waves_{};
};

Stroke dotAt(Vec2 place, double radius) {
  Stroke spiral;
  for (int i = 0; i < 16; ++i) spiral.push_back({place + heading(0.8 * i) * (radius * i / 15)});
  return spiral;
}

}  // namespace

HandDrawing drawShakily(const Figure& figure, double strength, Random& random) {
  HandDrawing drawing{mapped(figure, [](Vec2 p) { return p * kPixels; })};
  const double diagonal = norm(boundsOf(drawing.figure).size());
  const double period = kPixels * random.logUniform(0.05, 0.13);
  const double inked = random.uniform(0.55, 0.78);
  const double dotRadius = kPixels * random.uniform(0.006, 0.017);
  for (int index = 0; index < std::ssize(figure); ++index) {
    const Primitive& primitive = drawing.figure[index];
    const Shape& shape = primitive.shape;
    const auto add = [&](Stroke ink) { drawing.strokes.push_back({std::move(ink), {{0, index}}}); };
    if (kindOf(shape) == Kind::Point) {
      add(dotAt(startOf(shape) + random.offset(0.01 * strength * diagonal), dotRadius));
      continue;
    }
    const Drift drift(0.5 * diagonal, 0.02 * strength * diagonal, random);
    const double length = lengthOf(shape);
    const double first = kindOf(shape) == Kind::Circle ? random.uniform() : 0;
    const int steps = std::max(2, static_cast<int>(length / kStep));
    Stroke ink;
    for (int i = 0; i <= steps; ++i) {
      const double travelled = length * i / steps;
      const double t = first + travelled / length;
      if (!primitive.construction || std::fmod(travelled, period) < inked * period) {
        ink.push_back({pointAt(shape, t) + leftOf(tangentAt(shape, t)) * drift(travelled)});
      } else if (!ink.empty()) {
        add(std::exchange(ink, {}));
      }
    }
    if (!ink.empty()) add(std::move(ink));
  }
  return drawing;
}

}  // namespace inkcad
