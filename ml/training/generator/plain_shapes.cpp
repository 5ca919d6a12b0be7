#include "ml/training/generator/families.h"

namespace inkcad::families {
namespace {

void jostle(Outline& outline, double deviation, Random& random) {
  for (Corner& corner : outline) corner.at += random.offset(deviation);
}

}  // namespace

Figure single(Random& random) {
  switch (random.integer(-1, 5)) {
    case 0:
      return {{Line{{}, heading(random.chance(0.5) ? 0 : random.angle())}, random.chance(0.15)}};
    case -1:
    case 1:
    case 2:
      return {{Circle{{}, 0.5}, random.chance(0.06)}};
    default:
      return {{arcAround({{}, 0.5}, random.angle(),
                         random.oneOf({kPi, random.uniform(0.8, 3), random.uniform(0.8, 5)})),
               random.chance(0.08)}};
  }
}

Figure polygon(Random& random) {
  const int sides = random.oneOf({3, 3, 4, 4, 5, 6, 6, 7, 8, 8});
  Outline outline =
      regularPolygon({}, 0.5, sides, random.oneOf({kPi / 2, kPi / sides, kPi / 2 + kPi / sides}));
  const bool regular = random.chance(0.35);
  if (random.chance(0.25)) {
    outline = rectangle({}, 1, random.uniform(0.25, 1));
    if (random.chance(0.25)) {
      outline.insert(outline.begin() + 3, Corner{{0, outline[2].at.y + random.uniform(0.2, 0.7)}});
    }
  } else if (!regular) {
    const double squash = random.uniform(0.55, 1);
    for (Corner& corner : outline) corner.at.y *= squash;
    if (random.chance(0.7)) jostle(outline, random.uniform(0.05, 0.33) / sides, random);
  }
  if (random.chance(0.1)) {
    const double radius = random.uniform(0.06, 0.2);
    for (Corner& corner : outline) corner.fillet = radius;
  }
  Figure figure;
  addOutline(figure, outline);
  if (regular && random.chance(0.15)) {
    figure.push_back({Circle{{}, norm(lerp(outline[0].at, outline[1].at, 0.5))}, true});
  }
  return figure;
}

Figure star(Random& random) {
  const int points = random.oneOf({4, 5, 5, 5, 5, 6, 7});
  Outline outline = regularPolygon({}, 0.5, 2 * points, kPi / 2);
  const double waist = random.uniform(0.17, 0.6);
  for (size_t i = 1; i < outline.size(); i += 2) outline[i].at = outline[i].at * waist;
  if (points == 5 && random.chance(0.5)) {
    outline = {outline[0], outline[4], outline[8], outline[2], outline[6]};
  }
  if (random.chance(0.8)) jostle(outline, random.uniform(0, 0.045), random);
  Figure figure;
  addOutline(figure, outline);
  return figure;
}

Figure zigzag(Random& random) {
  const int legs = random.integer(2, random.chance(0.2) ? 20 : 12);
  const double unevenness = random.chance(0.2) ? 0 : random.uniform(0.05, 0.35);
  const bool stairs = random.chance(0.4);
  const double lean = random.uniform(0.2, 1.1);
  const Vec2 out = stairs ? Vec2{1, 0} : heading(kPi / 2 - lean);
  const Vec2 back =
      stairs ? Vec2{0, random.uniform(0.5, 1.2)}
             : rotated(-out, random.uniform(0.22, 1.9)) * random.oneOf({1.0, random.uniform(0.35, 1)});
  Outline outline{{}};
  for (int leg = 0; leg < legs; ++leg) {
    const Vec2 step = rotated(leg % 2 == 0 ? out : back, stairs ? 0 : random.normal(0.25 * unevenness));
    outline.push_back({outline.back().at + step * std::exp(random.normal(unevenness))});
  }
  if (stairs && legs % 2 == 0 && random.chance(0.2)) outline.push_back({{0, outline.back().at.y}});
  const bool bolt = !stairs && legs <= 5 && random.chance(0.35);
  for (int i = legs - 1; bolt && i >= 0; --i) {
    const double taper = 1 - static_cast<double>(i) / legs;
    outline.push_back({outline[static_cast<size_t>(i)].at + leftOf(out) * (0.2 + 0.4 * taper)});
  }
  Figure figure;
  addOutline(figure, outline, bolt && random.chance(0.6) ? Closure::Closed : Closure::Open);
  return figure;
}

Figure chain(Random& random) {
  const double arcShare = random.oneOf({0.0, 0.3, 0.5, 0.8});
  const bool square = random.chance(0.5);
  Figure figure;
  Vec2 at;
  double direction = square ? 0 : random.angle();
  bool afterArc = false;
  double lastSweep = 0;
  for (int leg = random.integer(2, 7); leg > 0; --leg) {
    const bool isArc = random.chance(arcShare);
    // Arc after arc with no corner is what a free curve looks like, so that is rare here.
    const bool smooth = (isArc || afterArc) && random.chance(isArc && afterArc ? 0.15 : 0.5);
    if (!smooth && !figure.empty()) {
      direction +=
          random.sign() * (square ? random.oneOf({kPi / 2, kPi / 2, kPi / 4}) : random.uniform(0.5, 2.7));
    }
    const double length = random.logUniform(0.35, 1);
    // Two arcs that bend the same way with no corner between them look like one.
    const double side = smooth && afterArc ? -std::copysign(1, lastSweep) : random.sign();
    const double sweep = isArc ? side * (square ? random.oneOf({kPi / 2, kPi}) : random.uniform(1, 3.8)) : 0;
    const Vec2 to = at + heading(direction + sweep / 2) * (isArc ? 0.7 * length : length);
    figure.push_back({isArc ? Shape{arcBetween(at, to, sweep)} : Shape{Line{at, to}}});
    at = to;
    direction += sweep;
    afterArc = isArc;
    lastSweep = sweep;
  }
  if (figure.size() > 2 && norm(at) > 0.2 && random.chance(0.2)) figure.push_back({Line{at, {}}});
  return figure;
}

Figure arches(Random& random) {
  Figure figure;
  const Vec2 left{-0.5, 0};
  const Vec2 right{0.5, 0};
  const double sweep = random.chance(0.25) ? kPi : random.uniform(1.6, 4.6);
  const double depth = random.uniform(0.3, 1.4);
  const double waist = random.uniform(0.1, 0.3);
  switch (random.integer(-1, 13)) {
    case -1:
    case 0:
    case 1:  // Crescent.
      addOutline(figure, {{.at = right, .sweep = sweep + 0.6},
                          {.at = left, .sweep = -(sweep + 0.6) * random.uniform(0.45, 0.8)}});
      break;
    case 2:  // Lens.
      addOutline(figure, {{.at = right, .sweep = random.uniform(1, 2.3)},
                          {.at = left, .sweep = random.uniform(1, 2.3)}});
      break;
    case 3:  // Dome, maybe on a stem.
      addOutline(figure, {{.at = right, .sweep = sweep}, {left}});
      if (random.chance(0.5)) {
        addOutline(figure,
                   {{{-waist, 0}},
                    {.at = {-waist, -depth}, .sweep = random.oneOf({0.0, kPi})},
                    {{waist, -depth}},
                    {{waist, 0}}},
                   Closure::Open);
      }
      break;
    case 4:  // Sector or cone.
      addOutline(
          figure,
          {{.at = right, .sweep = random.oneOf({sweep, 2 * std::atan(0.5 / depth)})}, {left}, {{0, -depth}}});
      break;
    case 5:  // Doorway.
      addOutline(figure,
                 {{{0.5, -depth}}, {.at = right, .sweep = std::min(sweep, kPi)}, {left}, {{-0.5, -depth}}},
                 random.oneOf({Closure::Open, Closure::Closed}));
      break;
    case 6: {  // Scallops.
      const int count = random.integer(2, 5);
      Outline outline{{.at = right, .sweep = kPi}};
      for (int i = 0; i < count; ++i) {
        outline.push_back({.at = lerp(left, right, 1.0 * i / count), .sweep = -std::min(sweep, kPi)});
      }
      addOutline(figure, outline);
      if (random.chance(0.5)) figure.erase(figure.begin());
      break;
    }
    case 7:
    case 13: {  // Curved band, window or slot.
      const double span = sweep * random.oneOf({1.0, 0.45});
      const double from = kPi / 2 - span / 2;
      const double cap = random.oneOf({0.0, 0.0, kPi});
      const double inner = 0.5 - waist;
      addOutline(figure, {{.at = heading(from) * 0.5, .sweep = span},
                          {.at = heading(from + span) * 0.5, .sweep = cap},
                          {.at = heading(from + span) * inner, .sweep = -span},
                          {.at = heading(from) * inner, .sweep = cap}});
      break;
    }
    case 8:  // Nested arcs.
      for (int i = random.integer(1, 3); i >= 0; --i) {
        figure.push_back({arcAround({{}, 0.5 - 0.4 * waist * i}, kPi / 2 - sweep / 2, sweep)});
      }
      break;
    case 9:  // Hook.
      addOutline(figure,
                 {{{0, 1}}, {.at = {}, .sweep = kPi}, {{1.5 * waist, 0}}, {{1.5 * waist, 0.5 * depth}}},
                 Closure::Open);
      if (random.chance(0.6)) figure.pop_back();
      break;
    default:  // Ring on a stick.
      figure = {{Circle{{}, 2 * waist}}, {Line{{0, -2 * waist}, {0, -2 * waist - depth}}}};
  }
  return figure;
}

Figure frame(Random& random) {
  const double h = random.uniform(0.4, 1);
  Figure figure;
  const auto addLine = [&](Vec2 from, Vec2 to) { figure.push_back({Line{from, to}}); };
  const int bays = random.integer(2, 4);
  switch (random.integer(0, 4)) {
    case 0: {  // Ladder.
      addLine({0, 0}, {1, 0});
      addLine({0, h / 2}, {1, h / 2});
      const double overhang = random.oneOf({0.0, 0.0, 0.1});
      const double unevenness = random.oneOf({0.0, 0.3});
      for (int i = 0; i < bays; ++i) {
        const double x = (i + 0.5 + random.uniform(-unevenness, unevenness)) / bays;
        addLine({x, -overhang}, {x, h / 2 + overhang});
      }
      break;
    }
    case 1:  // Truss.
      addOutline(figure, {{{0, 0}}, {{1, 0}}, {{0.5, h}}});
      addLine({0.5, h}, {0.5, 0});
      if (random.chance(0.3)) {
        addOutline(figure, {{{0.25, h / 2}}, {{0.5, 0}}, {{0.75, h / 2}}}, Closure::Open);
      }
      break;
    case 2:  // Crossed.
      addOutline(figure, {{{0, 0}}, {{1, h}}, {{1, 0}}, {{0, h}}});
      if (random.chance(0.2)) addLine({0, 0}, {1, 0});
      break;
    case 3:  // Braced, or with a gable.
      addOutline(figure, rectangle({0.5, h / 2}, 1, h));
      addOutline(figure,
                 {{{0, h}},
                  {{0.5, h * random.oneOf({0.0, random.uniform(0.3, 0.7), random.uniform(1.4, 2)})}},
                  {{1, h}}},
                 Closure::Open);
      break;
    default:  // Divided.
      addOutline(figure, rectangle({0.5, h / 2}, 1, h));
      for (int i = 1; i < bays; ++i) {
        const double x = (i + (h > 0.7 ? random.uniform(-0.3, 0.3) : 0)) / bays;
        addLine({x, 0}, {x, h});
      }
      if (random.chance(0.4)) addLine({0, h / 2}, {1, h / 2});
  }
  return figure;
}

}  // namespace inkcad::families
