#include "ml/training/generator/families.h"

namespace inkcad::families {
namespace {

void addConstruction(Figure& figure, const Shape& shape) { figure.push_back({shape, true}); }

/// Leaves the corners sharp, or gives all or some of them one fillet or one chamfer.
void finishCorners(Outline& outline, double room, Random& random) {
  if (random.chance(0.45)) return;
  const bool rounded = random.chance(0.75);
  const double share = random.chance(0.55) ? 1 : 0.4;
  const bool alike = random.chance(0.85);
  const double size = room * random.logUniform(0.06, 0.45);
  for (Corner& corner : outline) {
    if (!random.chance(share)) continue;
    (rounded ? corner.fillet : corner.chamfer) = alike ? size : size * random.uniform(0.6, 1.6);
  }
}

/// The corners of a notch or a tab on an edge of a counter-clockwise outline.
Outline notch(Vec2 from, Vec2 to, double room, Random& random) {
  const Vec2 along = (to - from) * random.uniform(0.06, 0.22);
  const Vec2 middle = lerp(from, to, random.chance(0.6) ? 0.5 : random.uniform(0.33, 0.67));
  const double inward = random.chance(0.7) ? 1 : -1;
  const Vec2 depth = leftOf(unit(along)) * (inward * room * random.uniform(0.12, 0.4));
  const Vec2 a = middle - along;
  const Vec2 b = middle + along;
  switch (random.integer(0, 5)) {
    case 0:
      return {{.at = a, .sweep = -inward * kPi}, {b}};
    case 1:
      return {{a}, {.at = a + depth, .sweep = -inward * kPi}, {b + depth}, {b}};
    case 2:
      return {{a}, {middle + depth}, {b}};
    case 3: {
      const Vec2 taper = along * random.uniform(-0.4, 0.6);
      return {{a}, {a + depth + taper}, {b + depth - taper}, {b}};
    }
    default:
      return {{a}, {a + depth}, {b + depth}, {b}};
  }
}

/// The corners of a finger joint along an edge.
Outline fingers(Vec2 from, Vec2 to, double room, Random& random) {
  const int steps = 2 * random.integer(2, 4) + 1;
  const Vec2 depth = leftOf(unit(to - from)) * (room * random.uniform(0.08, 0.2));
  Outline corners;
  for (int i = 1; i < steps; i += 2) {
    const Vec2 a = lerp(from, to, static_cast<double>(i) / steps);
    const Vec2 b = lerp(from, to, (i + 1.0) / steps);
    corners.insert(corners.end(), {{a}, {a + depth}, {b + depth}, {b}});
  }
  return corners;
}

Outline withNotches(const Outline& outline, double chance, double room, Random& random) {
  Outline result;
  for (size_t i = 0; i < outline.size(); ++i) {
    result.push_back(outline[i]);
    if (!random.chance(chance)) continue;
    const Outline cut = (random.chance(0.1) ? fingers : notch)(
        outline[i].at, outline[(i + 1) % outline.size()].at, room, random);
    result.insert(result.end(), cut.begin(), cut.end());
  }
  return result;
}

void addCutout(Figure& figure, Vec2 center, double width, double height, Random& random) {
  const double radius = std::min(width, height) / 2;
  switch (random.integer(0, 4)) {
    case 0: {
      const double slotRadius = std::min(radius, width / 5) * random.uniform(0.4, 1);
      const Vec2 reach{width / 2 - slotRadius, 0};
      addBelt(figure, {{center - reach, slotRadius}, {center + reach, slotRadius}});
      break;
    }
    case 1:
    case 2: {
      Outline window = rectangle(center, width, height);
      if (random.chance(0.4)) finishCorners(window, 2 * radius, random);
      addOutline(figure, window);
      break;
    }
    default:
      figure.push_back({Circle{center, radius}});
      if (random.chance(0.25)) figure.push_back({Circle{center, radius * random.uniform(0.3, 0.8)}});
  }
}

void addHolePattern(Figure& figure, double width, double height, double inset, Random& random) {
  const double radius = inset * random.uniform(0.25, 0.65);
  const double x = width / 2 - inset;
  const int columns = random.oneOf({2, 2, 2, 3, 4});
  const bool twoRows = random.chance(0.55);
  const double y = twoRows || random.chance(0.3) ? height / 2 - inset : 0;
  for (int column = 0; column < columns; ++column) {
    const double across = -x + 2 * x * column / (columns - 1);
    figure.push_back({Circle{{across, y}, radius}});
    if (twoRows) figure.push_back({Circle{{across, -y}, radius}});
  }
}

}  // namespace

Figure plate(Random& random) {
  const double height = random.chance(0.15) ? 1 : random.uniform(0.1, 0.95);
  Outline outline = rectangle({}, 1, height);
  finishCorners(outline, height, random);
  Figure figure;
  addOutline(figure, withNotches(outline, random.chance(0.4) ? 0.3 : 0, height, random));
  if (random.chance(0.45)) {
    const double fillet = outline[0].fillet;
    addHolePattern(figure, 1, height, fillet > 0.05 ? fillet : height * random.uniform(0.1, 0.25), random);
  }
  if (random.chance(0.15)) {
    const double wall = height * random.uniform(0.05, 0.25);
    Outline inner = rectangle({}, 1 - 2 * wall, height - 2 * wall);
    for (size_t i = 0; i < inner.size(); ++i) inner[i].fillet = std::max(0.0, outline[i].fillet - wall);
    addOutline(figure, inner);
  } else if (random.chance(0.55)) {
    const Vec2 center{random.chance(0.6) ? 0 : random.uniform(-0.25, 0.25),
                      random.chance(0.7) ? 0 : height * random.uniform(-0.2, 0.2)};
    const double width = random.uniform(0.12, 0.45);
    addCutout(figure, center, width, height * random.uniform(0.15, 0.55), random);
  }
  if (random.chance(0.1)) addConstruction(figure, Line{{0, -height / 2}, {0, height / 2}});
  if (random.chance(0.07)) addConstruction(figure, Line{{-0.6, 0}, {0.6, 0}});
  if (random.chance(0.05)) addConstruction(figure, Line{{-0.5, -height / 2}, {0.5, height / 2}});
  if (random.chance(0.1)) figure.push_back({Point{}});
  return figure;
}

Figure bracket(Random& random) {
  const double h = random.chance(0.2) ? 1 : random.uniform(0.45, 1);
  const double t = h * random.uniform(0.1, 0.4);
  const double u = random.chance(0.5) ? t : h * random.uniform(0.1, 0.4);
  const double m = 0.5 - u / 2;
  Outline outline;
  switch (random.integer(0, 6)) {
    case 0:
      outline = {{{0, 0}}, {{1, 0}}, {{1, h}}, {{1 - u, h}}, {{1 - u, t}}, {{u, t}}, {{u, h}}, {{0, h}}};
      break;
    case 1:
      outline = {{{0, 0}}, {{1, 0}}, {{1, t}}, {{m + u, t}}, {{m + u, h}}, {{m, h}}, {{m, t}}, {{0, t}}};
      break;
    case 2:
      outline = {{{0, 0}}, {{m + u, 0}}, {{m + u, h - t}}, {{1, h - t}},
                 {{1, h}}, {{m, h}},     {{m, t}},         {{0, t}}};
      break;
    case 3:
      outline = {{{0, 0}}, {{1, 0}}, {{1, t}}, {{u, h}}, {{0, h}}};
      break;
    case 4:
      outline = {{{0, 0}}, {{1, 0}}, {{1, t}}, {{u + random.uniform(0.1, 0.4), t}}, {{u, h}}, {{0, h}}};
      break;
    default:
      outline = {{{0, 0}}, {{1, 0}}, {{1, t}}, {{u, t}}, {{u, h}}, {{0, h}}};
      if (random.chance(0.25)) outline[1].sweep = outline[4].sweep = kPi;
      if (random.chance(0.35)) outline[3].fillet = t * random.uniform(0.3, 1.2);
      if (outline[3].fillet > 0 && t == u && random.chance(0.6)) outline[0].fillet = outline[3].fillet + t;
  }
  if (random.chance(0.6)) finishCorners(outline, 1.5 * t, random);
  Figure figure;
  addOutline(figure, outline);
  const double hole = std::min(t, u) * random.uniform(0.15, 0.35);
  if (random.chance(0.6)) figure.push_back({Circle{{1 - t / 2, t / 2}, hole}});
  if (random.chance(0.5)) figure.push_back({Circle{{u / 2, h - u / 2}, hole}});
  if (random.chance(0.2)) figure.push_back({Circle{{random.uniform(0.1, 0.6), t / 2}, hole}});
  return figure;
}

Figure turnedProfile(Random& random) {
  const bool mirrored = random.chance(0.55);
  const int sections = random.integer(1, mirrored ? 3 : 5);
  const double girth = random.uniform(0.2, 0.7);
  Outline side{{{0, girth * random.uniform(0.2, 1)}}};
  for (int section = 0; section < sections; ++section) {
    const Vec2 from = side.back().at;
    const double x = from.x + random.uniform(0.4, 1.6) / sections;
    const double y =
        from.y > 0.6 * girth ? from.y * random.uniform(0.3, 0.8) : from.y + girth * random.uniform(0.15, 0.5);
    if (random.chance(0.15)) side.back().sweep = random.sign() * random.uniform(0.7, 2.2);
    if (random.chance(0.3)) {
      side.push_back({{x, y}});
      continue;
    }
    side.push_back({{x, from.y}});
    if (section + 1 < sections) side.push_back({{x, y}});
  }
  finishCorners(side, 0.4 * girth, random);
  const double length = side.back().at.x;
  Outline outline = side;
  if (mirrored) {
    if (random.chance(0.25)) outline.back().sweep = -random.oneOf({kPi, random.uniform(1, 4.5)});
    for (size_t i = side.size(); i-- > 0;) {
      outline.push_back(
          {{side[i].at.x, -side[i].at.y}, side[i].fillet, side[i].chamfer, i > 0 ? side[i - 1].sweep : 0});
    }
  } else {
    outline.insert(outline.end(), {{{length, 0}}, {{0, 0}}});
  }
  Figure figure;
  addOutline(figure, outline);
  const double axis = mirrored ? 0 : -random.uniform(0.05, 0.3);
  const double overhang = random.oneOf({0.0, 0.1});
  if (random.chance(0.3)) addConstruction(figure, Line{{-overhang, axis}, {length + overhang, axis}});
  return figure;
}

Figure linkage(Random& random) {
  const double radius = random.logUniform(0.05, 0.45);
  const bool alike = random.chance(0.5);
  const auto another = [&] { return alike ? radius : radius * random.uniform(0.35, 0.85); };
  std::vector<Circle> bosses{{{0, 0}, radius}, {{1, 0}, another()}};
  if (radius < 0.25 && random.chance(0.35)) {
    bosses.push_back({{random.oneOf({0.0, 0.5, random.uniform()}), random.uniform(0.5, 1)}, another()});
  }
  if (radius > 0.14 && radius < 0.4 && random.chance(0.35)) {  // A flange with two ears.
    const double ear = radius * random.uniform(0.35, 0.7);
    bosses = {{{0.5, 0}, radius}, {{1, 0}, ear}, {{0.5, 0}, radius}, {{0, 0}, ear}};
  }
  Figure figure;
  addBelt(figure, bosses);
  if (bosses.size() == 4) bosses.erase(bosses.begin() + 2);
  if (random.chance(0.2)) {
    std::erase_if(figure, [](const Primitive& primitive) { return isRound(primitive.shape); });
    for (const Circle& boss : bosses) figure.push_back({boss});
  }
  if (random.chance(0.7)) {
    const double share = random.uniform(0.3, 0.7);
    const bool sameHoles = random.chance(0.5);
    for (const Circle& boss : bosses) {
      figure.push_back({Circle{boss.center, share * (sameHoles ? bosses[1].radius : boss.radius)}});
    }
  }
  if (random.chance(0.2)) addConstruction(figure, Line{bosses[0].center, bosses[1].center});
  return figure;
}

Figure flange(Random& random) {
  Figure figure;
  const Circle rim{{}, 0.5};
  const int count = random.integer(3, 6);
  const double first = random.oneOf({0.0, kPi / 2, kPi / count});
  const auto addKeyed = [&](double radius, double half, double reach) {
    const double x = std::sqrt(radius * radius - half * half);
    addOutline(figure, {{{x, -half}},
                        {{reach, -half}},
                        {{reach, half}},
                        {.at = {x, half}, .sweep = kTau - 2 * std::asin(half / radius)}});
  };
  switch (random.integer(0, 7)) {
    case 0:
      addOutline(figure, regularPolygon({}, 0.5, 6, first));
      break;
    case 1:
      addKeyed(0.5, random.uniform(0.06, 0.3),
               random.oneOf({random.uniform(0.1, 0.3), random.uniform(0.6, 1.4)}));
      break;
    case 2: {
      Outline teeth;
      const double gap = kTau / count;
      for (int i = 0; i < count; ++i) {
        const double angle = first + gap * i;
        teeth.insert(teeth.end(), {{heading(angle - 0.22 * gap) * 0.5},
                                   {heading(angle - 0.12 * gap) * 0.68},
                                   {heading(angle + 0.12 * gap) * 0.68},
                                   {.at = heading(angle + 0.22 * gap) * 0.5, .sweep = 0.56 * gap}});
      }
      addOutline(figure, teeth);
      break;
    }
    case 3: {  // Lobes, or bites.
      Outline lobes;
      const double half = kPi / count * random.uniform(0.2, 0.55);
      const double sweep = random.sign() * random.uniform(1.7, 3.6);
      for (int i = 0; i < count; ++i) {
        const double angle = first + kTau * i / count;
        lobes.insert(lobes.end(), {{.at = heading(angle - half) * 0.5, .sweep = sweep},
                                   {.at = heading(angle + half) * 0.5, .sweep = kTau / count - 2 * half}});
      }
      addOutline(figure, lobes);
      break;
    }
    default:
      figure.push_back({rim});
  }
  const double bore = random.uniform(0.06, 0.26);
  if (random.chance(0.2)) {
    addKeyed(bore, bore * random.uniform(0.2, 0.45), bore * 1.3);
  } else if (random.chance(0.8)) {
    figure.push_back({Circle{{}, bore}});
  }
  const double pitch = (bore + 0.45) / 2;
  const double hole = (0.45 - bore) * random.uniform(0.1, 0.3);
  const int style = random.integer(0, 3);
  for (const Corner& place : regularPolygon({}, 1, count, first)) {
    if (style <= 1) figure.push_back({Circle{place.at * pitch, hole}});
    if (style == 2) figure.push_back({Line{place.at * bore, place.at * rim.radius}});
  }
  if (style == 0) addConstruction(figure, Circle{{}, pitch});
  if (style == 3 && random.chance(0.5)) figure.push_back({Line{{0, -0.5}, {0, 0.5}}, random.chance(0.5)});
  if (random.chance(0.1)) figure.push_back({Point{}});
  return figure;
}

}  // namespace inkcad::families
