#include "core/cut/cut_job.h"
#include "core/geometry/curves.h"
#include "core/geometry/region.h"
#include "tests/core/cutting.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"

namespace inkcad::testing {
namespace {

constexpr double kSide = 40;

/// A strip of square cells, each with one feature, and what is known of it from how it was made.
struct Strip {
  Shapes drawn;
  std::vector<Shapes> loops;  ///< Material lies within an odd number of them, and they are its edge.
  Shapes dividers;
  size_t closedPaths = 1;
  bool exact = true;  ///< It has no splines and no gaps.

  void addLoop(const Shapes& loop) {
    drawn = drawn + loop;
    loops.push_back(loop);
    ++closedPaths;
  }

  void addDivider(const Line& line) {
    drawn.emplace_back(line);
    dividers.emplace_back(line);
  }
};

/// `bottom` gets the corners that the feature adds to the strip's edge.
void addFeature(Strip& strip, Vec2 middle, std::vector<Vec2>& bottom, Random& random) {
  const double r = random.uniform(4, 12);
  const double x = middle.x;
  switch (random.index(9)) {
    case 0:  // An island in a hole, with a hole of its own.
      strip.addLoop(circle(middle, r + 4));
      strip.addLoop(box(middle - Vec2{r, r} / 2, middle + Vec2{r, r} / 2));
      return strip.addLoop(circle(middle, r / 4));
    case 1:
      return strip.addLoop(circle({x, kSide - r}, r));
    case 2:
      return strip.addLoop(polygon({{x, 0}, {x + r, r}, {x, 30}, {x - r / 2, r}}));
    case 3:  // A notch, drawn as a closed shape on the edge.
      strip.drawn = strip.drawn + box({x - r, 0}, {x + r, 15});
      bottom.insert(bottom.end(), {{x - r, 0}, {x - r, 15}, {x + r, 15}, {x + r, 0}});
      return;
    case 4:  // A hub on two spokes.
      strip.addDivider({{x, 0}, {x, middle.y - r}});
      strip.addDivider({{x, middle.y + r}, {x, kSide}});
      return strip.addLoop(circle(middle, r));
    case 5:  // Two cusps of waste.
      return strip.addLoop({Line{middle, middle + Vec2{r, 0}}, Line{middle + Vec2{r, 0}, middle + Vec2{r, r}},
                            arcAround({middle + Vec2{0, r}, r}, 0, -kPi / 2)});
    case 6:  // An island that touches its hole, and shares its path.
      strip.addLoop(circle(middle, r + 4));
      strip.addLoop(circle(middle + heading(random.angle()) * 4, r));
      --strip.closedPaths;
      return;
    case 7:  // Two holes that touch, with cusps of material between them.
      strip.addLoop(circle(middle - Vec2{0, r / 2}, r / 2));
      return strip.addLoop(circle(middle + Vec2{0, 3}, 3));
    default:
      strip.exact = false;
      return strip.addLoop({Spline({middle + Vec2{-r, -6}, middle + Vec2{9, -r}, middle + Vec2{r, 8},
                                    middle + Vec2{0, 4}, middle + Vec2{-8, r}},
                                   true)});
  }
}

Strip anyStrip(Random& random) {
  Strip strip;
  const int cells = random.integer(1, 4);
  std::vector<Vec2> edge{{0, 0}};
  double left = 0;
  for (int cell = 1; cell <= cells; ++cell) {
    const double right = cell * kSide;
    addFeature(strip, {right - kSide / 2, kSide / 2}, edge, random);
    const Line between{{right, 0}, {right, kSide}};
    if (cell == cells || random.chance(0.4)) {
      strip.drawn = strip.drawn + box({std::exchange(left, right), 0}, {right, kSide});
      if (cell < cells) strip.dividers.emplace_back(between);
    } else if (random.chance(0.5)) {
      strip.addDivider(between);
    }
  }
  edge.insert(edge.end(), {{left, 0}, {left, kSide}, {0, kSide}});
  strip.loops.push_back(polygon(edge));
  return strip;
}

/// The same figure as another hand might have listed it.
Shapes redrawn(Strip& strip, Random& random) {
  const bool gaps = random.chance(0.3);
  strip.exact = strip.exact && !gaps;
  const auto nudged = [&](Vec2 p) {
    return gaps ? p + heading(random.angle()) * random.uniform(0, 0.002) : p;
  };
  Shapes shapes;
  for (const Shape& shape : strip.drawn) {
    const Shape moved = isLine(shape) ? Line{nudged(startOf(shape)), nudged(endOf(shape))} : shape;
    shapes.push_back(random.chance(0.5) ? reversed(moved) : moved);
  }
  random.shuffle(shapes);
  if (random.chance(0.3)) shapes.push_back(reversed(shapes.front()));
  return shapes;
}

double distanceFrom(const Shapes& shapes, Vec2 p) {
  double least = Bounds::kFar;
  for (const Shape& shape : shapes) least = std::min(least, distanceTo(shape, p));
  return least;
}

TEST(Kerf, EachPathIsHalfOfItFromTheMaterialOnTheWasteSideHoweverTheSketchIsListed) {
  check([] {
    Random random = anyRandom();
    Strip strip = anyStrip(random);
    const double angle = random.chance(0.3) ? 0 : random.angle();
    const Vec2 shift = anyPoint() * 20;
    const double kerf = random.uniform(0.1, 1);
    Shapes shapes = redrawn(strip, random);
    for (Shape& shape : shapes) shape = mapped(shape, [&](Vec2 p) { return rotated(p, angle) + shift; });
    const Sketch sketch = sketchOf(shapes);
    RC_LOG() << sketch << " with a kerf of " << kerf;

    Shapes edges;
    for (const Shapes& loop : strip.loops) edges = edges + loop;
    const double tolerance = strip.exact ? 1e-5 : 0.006;
    size_t closed = 0;
    double onTheLine = 0;
    for (const Contour& path : CutJob(sketch, {.kerf = kerf}).contours) {
      closed += path.closed ? 1 : 0;
      for (const Shape& piece : path.shapes) {
        onTheLine += path.closed ? 0 : lengthOf(piece);
        for (const double t : {0.0, 0.4}) {
          const Vec2 p = rotated(pointAt(piece, t) - shift, -angle);
          const auto isAround = [&](const Shapes& loop) { return Region(loop).contains(p); };
          RC_ASSERT(!path.closed || std::ranges::count_if(strip.loops, isAround) % 2 == 0);
          RC_ASSERT(std::abs(path.closed ? distanceFrom(edges, p) - kerf / 2
                                         : distanceFrom(strip.dividers, p)) < tolerance);
        }
      }
    }
    RC_ASSERT(closed == strip.closedPaths);
    for (const Shape& divider : strip.dividers) onTheLine -= lengthOf(divider);
    RC_ASSERT(std::abs(onTheLine) < 10 * tolerance);
  });
}

}  // namespace
}  // namespace inkcad::testing
