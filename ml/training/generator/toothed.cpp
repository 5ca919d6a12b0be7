#include "ml/training/generator/families.h"

namespace inkcad::families {
namespace {

/// One tooth, with x as a share of the pitch and y as a share of its height.
Outline anyTooth(Random& random) {
  const double half = random.chance(0.5) ? 0.25 : random.uniform(0.14, 0.36);
  const auto flanked = [&](double taper) {
    return Outline{{{0.5 - half - taper, 0}},
                   {{0.5 - half + taper, 1}},
                   {{0.5 + half - taper, 1}},
                   {{0.5 + half + taper, 0}}};
  };
  Outline tooth = flanked(0);
  switch (random.integer(0, 11)) {
    case 0:  // Saw.
      return {{{0.02, 0}}, {{random.oneOf({0.02, 0.52, random.uniform(0.1, 0.9)}), 1}}};
    case 1:  // Thread.
      return {{{0.5 - half, 0}}, {{0.5, 1}}, {{0.5 + half, 0}}};
    case 2:  // Dovetail.
      return flanked(-random.uniform(0.03, 0.06));
    case 3:
    case 4:
    case 5:  // Rack.
      return flanked(random.uniform(0.03, 0.08));
    case 6:  // Round tips.
      tooth[1].sweep = kPi;
      return tooth;
    default:
      return tooth;
  }
}

/// Adds a row of teeth to an outline; `place` turns teeth along and height into a point.
void addTeeth(Outline& outline, const Outline& tooth, int count, double unevenness, Random& random,
              const std::function<Vec2(Vec2)>& place) {
  std::vector<double> starts{0};
  for (int i = 0; i < count; ++i) starts.push_back(starts.back() + std::exp(random.normal(unevenness)));
  for (int i = 0; i < count; ++i) {
    for (Corner corner : tooth) {
      corner.at = place({std::lerp(starts[i], starts[i + 1], corner.at.x) / starts.back(), corner.at.y});
      outline.push_back(corner);
    }
  }
}

void addBore(Figure& figure, Random& random) {
  if (random.chance(0.6)) figure.push_back({Circle{{}, random.uniform(0.05, 0.25)}});
}

/// The right end of a handle, counter-clockwise from its lower edge to its upper, round a head at the origin.
Outline headOf(double halfWidth, Random& random) {
  if (random.chance(0.25))
    return {{.at = {0, -halfWidth}, .sweep = random.oneOf({kPi, kPi, 0.0})}, {{0, halfWidth}}};
  const double radius = halfWidth * random.uniform(1.6, 3.4);
  const double blend = random.chance(0.15) ? 0 : radius * random.logUniform(0.25, 1.6);
  const Vec2 centre{-std::sqrt(std::pow(radius + blend, 2) - std::pow(halfWidth + blend, 2)),
                    -halfWidth - blend};
  const double turn = std::atan2(-centre.x, -centre.y);
  Outline head{{.at = {centre.x, -halfWidth}, .sweep = -turn},
               {.at = unit(centre) * radius, .sweep = kPi + 2 * turn}};
  if (random.chance(0.35)) {
    const double jaw = radius * random.uniform(0.35, 0.6);
    head.back().sweep = kPi / 2 + turn - std::asin(jaw / radius);
    head.push_back({{std::sqrt(radius * radius - jaw * jaw), -jaw}});
    head.push_back({.at = {0, -jaw}, .sweep = -random.oneOf({0.0, kPi, 1.6})});
  }
  for (size_t i = head.size(); i-- > 0;)
    head.push_back({.at = {head[i].at.x, -head[i].at.y}, .sweep = i > 0 ? head[i - 1].sweep : 0});
  return head;
}

}  // namespace

Figure comb(int mostTeeth, Random& random) {
  const int rows = std::min(random.oneOf({1, 1, 2, 2, 4}), mostTeeth / 2);
  const int count = std::max(2, static_cast<int>(random.uniform(0.2, 1.02) * mostTeeth / rows));
  const double height =
      rows == 1 ? random.logUniform(std::min(0.5, 2.5 / count), 0.7) : random.uniform(0.4, 1);
  const double depth = std::min(0.3 * height, random.logUniform(0.08, 1.2) / count);
  const double outward = random.sign();
  const double unevenness = random.chance(0.15) ? random.uniform(0.2, 0.4) : 0;
  const double margin =
      random.oneOf({0.25, 0.25, random.uniform(0.3, 1.5)}) / count + (rows == 4 ? depth : 0);
  Outline tooth = anyTooth(random);
  for (Corner& corner : tooth) corner.sweep *= outward;
  const Outline box = rectangle({}, 1 + 2 * margin, height + (rows == 4 ? 2 * margin : 0));
  Outline outline;
  for (size_t side = 0; side < box.size(); ++side) {
    outline.push_back(box[side]);
    if (side % (4 / rows) != 0) continue;
    const Vec2 along = unit(box[(side + 1) % 4].at - box[side].at);
    const double length = side % 2 == 0 ? 1 : height;
    addTeeth(outline, tooth, std::max(1, static_cast<int>(count * length)), unevenness, random, [&](Vec2 p) {
      return box[side].at + along * (margin + p.x * length) - leftOf(along) * (p.y * depth * outward);
    });
  }
  if (random.chance(0.1)) {
    const double fillet = std::min(depth, 0.3 / count) * random.uniform(0.25, 0.45);
    for (Corner& corner : outline) corner.fillet = fillet;
  }
  const bool open = rows == 1 && random.chance(0.25);
  if (open) outline.resize(outline.size() - 2);
  Figure figure;
  addOutline(figure, outline, open ? Closure::Open : Closure::Closed);
  return figure;
}

Figure gear(int mostTeeth, Random& random) {
  const int count = random.integer(std::max(5, mostTeeth / 5), mostTeeth);
  const double depth = std::min(0.25, kPi / count * random.uniform(0.3, 0.8));
  Outline tooth = anyTooth(random);
  if (tooth.size() > 2 && count <= 10 && random.chance(0.5))
    tooth.back().sweep = (1 + tooth.front().at.x - tooth.back().at.x) * kTau / count;
  Outline outline;
  addTeeth(outline, tooth, count, 0, random,
           [&](Vec2 p) { return heading(kTau * (p.x - 0.5 / count)) * (0.5 + depth * p.y); });
  Figure figure;
  addOutline(figure, outline);
  addBore(figure, random);
  return figure;
}

Figure spanner(Random& random) {
  const double halfWidth = random.uniform(0.03, 0.085);
  Outline outline = headOf(halfWidth, random);
  Outline other = random.chance(0.3) ? outline : headOf(halfWidth, random);
  Figure figure;
  const auto addEye = [&](const Outline& head, Vec2 centre) {
    if (head.size() > 4 || random.chance(0.3)) return;
    const double radius = norm(head[1].at) * random.uniform(0.35, 0.65);
    if (head.size() == 4 && random.chance(0.4)) {
      addOutline(figure, regularPolygon(centre, radius, 6, 0));
    } else {
      figure.push_back({Circle{centre, radius}});
    }
  };
  const Vec2 far{outline.front().at.x + other.front().at.x - random.uniform(0.2, 0.8), 0};
  addEye(outline, {});
  addEye(other, far);
  for (Corner& corner : other) corner.at = far - corner.at;
  outline.insert(outline.end(), other.begin(), other.end());
  addOutline(figure, outline);
  return figure;
}

}  // namespace inkcad::families
