#include "tests/support/pen.h"

namespace inkcad::testing {
namespace {

void touch(Stroke& stroke, Vec2 at) {
  constexpr double kTickMs = 10;
  stroke.push_back({{std::round(at.x), std::round(at.y)}, kTickMs * static_cast<double>(stroke.size())});
}

Vec2 wobbled(Vec2 p) {
  return p + Vec2{2 * std::sin(p.y / 37) + 0.012 * p.y, 2 * std::sin(p.x / 45 + 1) - 0.008 * p.x};
}

}  // namespace

std::filesystem::path weightsFolder() { return INKCAD_WEIGHTS; }

const Networks& shippedNetworks() {
  static const Networks networks(weightsFolder());
  return networks;
}

Stroke strokeAlong(const Figure& path) {
  Stroke stroke;
  for (const Primitive& leg : path) {
    const int steps = 8 + static_cast<int>(lengthOf(leg.shape) / 7);
    for (int i = 0; i <= steps; ++i) {
      const double t = static_cast<double>(i) / steps;
      touch(stroke,
            wobbled(pointAt(leg.shape, isRound(leg.shape) ? t : std::lerp(t, t * t * (3 - 2 * t), 0.7))));
    }
  }
  return stroke;
}

Stroke strokeThrough(const Outline& outline, Closure closure) {
  Figure path;
  addOutline(path, outline, closure);
  return strokeAlong(path);
}

Stroke strokeAround(Vec2 center, double radius) {
  Stroke stroke;
  for (int i = 0; i < 50; ++i) {
    const Vec2 spoke = heading(1 + 0.132 * i) * radius;
    touch(stroke, wobbled(center + Vec2{1.05 * spoke.x, 0.95 * spoke.y}));
  }
  return stroke;
}

std::vector<Stroke> dashesAlong(const Shape& shape, int count) {
  std::vector<Stroke> dashes(count);
  const double period = 1 / (kindOf(shape) == Kind::Circle ? count : count - 0.4);
  for (int dash = 0; dash < count; ++dash) {
    for (int i = 0; i <= 6; ++i) touch(dashes[dash], wobbled(pointAt(shape, period * (dash + 0.1 * i))));
  }
  return dashes;
}

Stroke dabAt(Vec2 place) {
  Stroke stroke;
  for (int i = 0; i < 12; ++i) touch(stroke, place + heading(1.9 * i) * 2);
  return stroke;
}

Stroke zigzag(Vec2 from, Vec2 to, Vec2 swing, int legs) {
  Outline tips;
  for (int i = 0; i <= legs; ++i)
    tips.push_back({lerp(from, to, 1.0 * i / legs) + swing * (i % 2 == 0 ? 1 : -1)});
  return strokeThrough(tips);
}

std::vector<Stroke> bracketStrokes() {
  return {strokeThrough({{{-250, 220}},
                         {{-250, -220}},
                         {{250, -220}},
                         {{250, -80}},
                         {{-110, -80}, 60},
                         {{-110, 220}},
                         {{-243, 224}}}),
          strokeAround({-180, 150}, 32), strokeAround({180, -150}, 31)};
}

}  // namespace inkcad::testing
