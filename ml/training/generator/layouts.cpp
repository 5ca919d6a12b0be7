#include "ml/training/generator/families.h"

namespace inkcad::families {
namespace {

/// Places from 0 to 1 that are even, or so uneven that nobody would take them for it.
std::vector<double> spacedOut(int gaps, Random& random) {
  const bool even = random.chance(0.7);
  std::vector<double> places{0};
  for (int i = 0; i < gaps; ++i) places.push_back(places.back() + (even ? 1 : random.logUniform(0.6, 2.2)));
  const double total = places.back();
  for (double& place : places) place /= total;
  return places;
}

Outline anyConvexOutline(Random& random) {
  if (random.chance(0.55)) return rectangle({}, 1, random.uniform(0.4, 1));
  const int sides = random.integer(3, 6);
  Outline outline = regularPolygon({}, 0.6, sides, -kPi / 2 - kPi / sides);
  const Vec2 stretch = random.chance(0.4) ? Vec2{1, 1} : Vec2{random.uniform(0.7, 1.3), 1};
  const double disorder = random.oneOf({0.0, 0.2 / sides});
  for (Corner& corner : outline)
    corner.at = Vec2{corner.at.x * stretch.x, corner.at.y} + random.offset(disorder);
  return outline;
}

/// The outline with each side moved in by its wall.
Outline inset(const Outline& outline, const std::vector<double>& walls) {
  const size_t count = outline.size();
  Outline inner = outline;
  for (size_t i = 0; i < count; ++i) {
    const size_t before = (i + count - 1) % count;
    const Vec2 in = unit(outline[i].at - outline[before].at);
    const Vec2 out = unit(outline[(i + 1) % count].at - outline[i].at);
    inner[i].at += (out * walls[before] - in * walls[i]) / cross(in, out);
    inner[i].fillet = outline[i].fillet > walls[i] + 0.02 ? outline[i].fillet - walls[i] : 0;
  }
  return inner;
}

}  // namespace

Figure nested(Random& random) {
  Outline outline = anyConvexOutline(random);
  const double fillet = random.chance(0.45) ? random.uniform(0.06, 0.18) : 0;
  for (Corner& corner : outline) corner.fillet = fillet;
  const double wall = random.logUniform(0.025, 0.12);
  std::vector<double> walls(outline.size(), wall);
  if (random.chance(0.35)) {
    for (double& own : walls) own = random.logUniform(0.035, 0.16);
  }
  Figure figure;
  addOutline(figure, outline);
  addOutline(figure, inset(outline, walls));
  return figure;
}

Figure boltCircle(Random& random) {
  const int count = random.oneOf({3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 12});
  const double pitch = random.uniform(0.27, 0.4);
  const double hole = std::min(0.48 - pitch, 1.6 * pitch / count) * random.uniform(0.35, 0.8);
  const double first = random.oneOf({0.0, kPi / 2, kPi / count, random.angle()});
  Figure figure;
  if (random.chance(0.75)) {
    figure.push_back({Circle{{}, 0.5}});
  } else {
    addOutline(figure, rectangle({}, 1, 1));
  }
  if (random.chance(0.7)) figure.push_back({Circle{{}, (pitch - hole) * random.uniform(0.3, 0.85)}});
  if (random.chance(0.4)) figure.push_back({Circle{{}, pitch}, true});
  for (const double place : spacedOut(count, random) | std::views::drop(1))
    figure.push_back({Circle{heading(first + kTau * place) * pitch, hole}});
  return figure;
}

Figure rowOfCutouts(Random& random) {
  const int style = random.integer(0, 4);
  const int count = random.integer(2, style < 3 ? 8 : 5);
  const int rows = style < 3 ? random.oneOf({1, 1, 2, 3}) : 1;
  const double half = random.uniform(0.12, 0.28) / count;
  const double reach = half * random.uniform(1, 5);
  const double rowPitch = random.oneOf({1.0 / (count - 1), half * random.uniform(3, 8)});
  const bool alike = random.chance(0.8);
  Figure figure;
  for (const double x : spacedOut(count - 1, random)) {
    const double own = alike ? half : half * random.logUniform(0.45, 1.3);
    for (int row = 0; row < rows; ++row) {
      const Vec2 centre{x - 0.5, rowPitch * (row - (rows - 1) / 2.0)};
      if (style < 3) figure.push_back({Circle{centre, own}});
      if (style == 3) addOutline(figure, rectangle(centre, 2 * own, 2 * reach));
      if (style == 4) addBelt(figure, {{centre - Vec2{0, reach}, own}, {centre + Vec2{0, reach}, own}});
    }
  }
  if (random.chance(0.75)) {
    const Vec2 size = boundsOf(figure).size();
    const double margin = half * random.uniform(1.5, 5);
    const Vec2 shift = random.chance(0.7) ? Vec2{} : Vec2{random.uniform(0, 0.4), random.uniform(0, 0.4)};
    addOutline(figure, rectangle(shift / 2, size.x + margin + shift.x, size.y + margin + shift.y));
  }
  return figure;
}

Figure junctions(Random& random) {
  Figure figure;
  if (random.chance(0.15)) {
    figure.push_back({Circle{{}, 0.5}});
  } else {
    Outline outline = anyConvexOutline(random);
    const bool open = random.chance(0.25);
    if (open) outline.resize(2 + random.index(outline.size() - 1));
    addOutline(figure, outline, open ? Closure::Open : Closure::Closed);
  }
  const size_t edges = figure.size();
  const auto anywhereAlong = [&] { return random.chance(0.25) ? 0.5 : random.uniform(0.08, 0.92); };
  for (int i = random.integer(1, 3); i > 0; --i) {
    const size_t index = random.index(edges);
    const Shape edge = figure[index].shape;
    const double t = anywhereAlong();
    const Vec2 foot = pointAt(edge, t);
    const Vec2 along = tangentAt(edge, t);
    const Vec2 up = leftOf(along) * (random.uniform(0.15, 0.45) * (random.chance(0.7) ? 1 : -1));
    switch (random.integer(0, 5)) {
      case 0:  // A stem.
        figure.push_back({Line{foot, foot + rotated(up, random.oneOf({0.0, 0.0, random.normal(0.5)}))}});
        break;
      case 1:  // A strut to another edge.
        if (edges > 1) {
          const Shape other = figure[(index + 1 + random.index(edges - 1)) % edges].shape;
          figure.push_back({Line{foot, pointAt(other, random.oneOf({1 - t, anywhereAlong()}))}});
        }
        break;
      case 2: {  // A door, a gable or an arch.
        const Vec2 next = pointAt(edge, t + (t < 0.5 ? 1 : -1) * random.uniform(0.15, 0.38));
        addOutline(
            figure,
            random.oneOf({Outline{{foot}, {foot + up}, {next + up}, {next}},
                          Outline{{foot}, {lerp(foot, next, 0.5) + up}, {next}},
                          Outline{{.at = foot, .sweep = random.sign() * random.uniform(2, 3.6)}, {next}}}),
            Closure::Open);
        break;
      }
      case 3:  // A line that stops short of the edge, or crosses it.
        figure.push_back({Line{foot + up * (random.sign() * random.uniform(0.25, 0.6)), foot + up * 1.5}});
        break;
      case 4:
        figure.push_back({Circle{foot + up * 0.6, norm(up) * random.uniform(0.1, 0.4)}});
        break;
      default:
        addOutline(figure, rectangle(foot + up * 0.8, norm(up) * random.uniform(0.4, 0.9),
                                     norm(up) * random.uniform(0.4, 0.9)));
    }
  }
  return figure;
}

Figure steppedBlock(Random& random) {
  const bool mirrored = random.chance(0.5);
  const double height = random.uniform(0.2, 0.9);
  const double step = height * random.logUniform(0.04, 0.35);
  // One edge, from left to right. Its steps often share a size, and some are ramps.
  const auto anyEdge = [&](double level) {
    Outline edge{{{0, level}}};
    const int count = random.integer(0, mirrored ? 2 : 3);
    for (int i = 0; i < count; ++i) {
      const double x = (i + random.uniform(0.2, 0.8)) / count * (mirrored ? 0.5 : 1);
      const double y = edge.back().at.y;
      const double rise = step * random.oneOf({1.0, random.uniform(0.5, 1.3)});
      edge.push_back({{x, y}});
      edge.push_back({{x + (random.chance(0.15) ? std::min(rise, 0.07 / count) : 0),
                       y == level ? y + random.sign() * rise : random.oneOf({level, 2 * level - y})}});
    }
    for (size_t i = edge.size(); mirrored && i-- > 1;) edge.push_back({{1 - edge[i].at.x, edge[i].at.y}});
    edge.push_back({{1, edge.back().at.y}});
    return edge;
  };
  Outline outline = anyEdge(0);
  std::ranges::copy(anyEdge(height) | std::views::reverse, std::back_inserter(outline));
  const double size = random.logUniform(0.015, 0.12);
  const double share = random.oneOf({0.0, 0.0, 0.3, 1.0});
  const bool rounded = random.chance(0.7);
  for (Corner& corner : outline) (rounded ? corner.fillet : corner.chamfer) = random.chance(share) ? size : 0;
  Figure figure;
  addOutline(figure, outline);
  return figure;
}

}  // namespace inkcad::families
