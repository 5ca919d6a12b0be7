#include "ml/training/pages/figures.h"

#include "ml/training/hand/shaky.h"
#include "ml/training/writing/annotated.h"

namespace inkcad::pages {
namespace {

constexpr double kShakyPixels = 500;  // The size at which `drawShakily` draws.

/// A plate with fingers or a wheel with teeth: finer detail than the generator's figures have.
Figure toothedFigure(Random& random) {
  Outline outline;
  const double lean = random.chance(0.5) ? 0 : random.uniform(0.05, 0.2);
  const auto addTeeth = [&](int count, const std::function<Vec2(double, double)>& place) {
    for (int i = 0; i < count; ++i) {
      for (const auto& [along, out] : {std::pair{0.25, 0}, {0.25 + lean, 1}, {0.75 - lean, 1}, {0.75, 0}})
        outline.push_back({place((i + along) / count, out)});
    }
  };
  const double depth = random.logUniform(0.012, 0.08);
  if (random.chance(0.4)) {
    addTeeth(random.integer(8, 36),
             [&](double t, double out) { return heading(kTau * t) * (0.5 + depth * (out - 1)); });
  } else {
    const Outline corners = rectangle({}, 1, random.uniform(0.4, 1));
    const double pitch = std::max(3 * depth, random.logUniform(0.05, 0.5));
    for (size_t i = 0; i < 4; ++i) {
      const Vec2 from = corners[i].at;
      const Vec2 side = corners[(i + 1) % 4].at - from;
      outline.push_back({from});
      addTeeth(random.chance(0.8) ? static_cast<int>(norm(side) / pitch) : 0,
               [&](double t, double out) { return from + side * t - leftOf(unit(side)) * (depth * out); });
    }
  }
  Figure figure;
  addOutline(figure, outline);
  if (random.chance(0.5)) figure.push_back({Circle{{}, random.uniform(0.02, 0.15)}});
  return figure;
}

Figure randomFigure(const FigureSource& source, double size, Random& random) {
  Figure figure;
  if (size > 250 && random.chance(0.08)) {
    figure = toothedFigure(random);
  } else if (random.chance(0.12)) {
    figure.push_back({Circle{{}, 0.45}});
    if (random.chance(0.7)) figure.push_back({Circle{{}, random.uniform(0.04, 0.38)}});
  } else if (random.chance(0.15)) {
    addOutline(figure, rectangle({}, 1, random.logUniform(0.15, 1.2)));
  } else {
    // Lone curves are common among single strokes, and rare on a page.
    figure = source.sample(random);
    for (int again = 0; again < 2 && (figure.size() < 4 || hasSpline(figure)); ++again)
      figure = source.sample(random);
  }
  return mapped(std::move(figure), [&](Vec2 p) { return p * size; });
}

/// The figure's solid curves, if they are all in closed loops, and otherwise nothing.
Paths loopsOf(const Figure& figure) {
  Paths edges;
  Path ends;
  for (const Primitive& primitive : figure) {
    if (primitive.construction || kindOf(primitive.shape) == Kind::Point) continue;
    edges.push_back(pathOf(primitive.shape));
    for (Vec2* end : {&edges.back().front(), &edges.back().back()}) {
      const auto same = std::ranges::find_if(ends, [&](Vec2 other) { return distance(*end, other) < 0.01; });
      if (same == ends.end()) {
        ends.push_back(*end);
      } else {
        *end = *same;
        ends.erase(same);
      }
    }
  }
  return ends.empty() ? edges : Paths{};
}

Paths hatching(const Paths& edges, double spacing, double shake, Random& random) {
  const double angle = random.sign() * random.uniform(0.5, 1.1);
  const Paths turned = mapped(edges, [&](Vec2 p) { return rotated(p, -angle); });
  const Bounds bounds = boundsOfAll(turned);
  const auto rows =
      crossingsByRow(turned, bounds.min.y, spacing, static_cast<int>(bounds.size().y / spacing) + 1);
  Paths lines;
  double y = bounds.min.y;
  for (const std::vector<double>& row : rows) {
    for (size_t i = 1; i < row.size(); i += 2) {
      const Vec2 stray = Vec2{std::min(4.0, (row[i] - row[i - 1]) / 10), spacing / 7} * shake;
      lines.push_back(
          freehand({{row[i - 1] + stray.x * random.uniform(-0.3, 1.5), y + random.normal(stray.y)},
                    {row[i] - stray.x * random.uniform(-0.3, 1.5), y + random.normal(stray.y)}},
                   shake / 2, random));
    }
    y += spacing;
  }
  return mapped(std::move(lines), [&](Vec2 p) { return rotated(p, angle); });
}

void shadeSometimes(Motif& motif, const Figure& figure, double shake, Random& random) {
  const Paths edges = loopsOf(figure);
  if (edges.empty()) return;
  if (random.chance(0.12)) {
    const double spacing = std::max(random.logUniform(4, 22), boundsOf(figure).longSide() / 60);
    append(motif.shading, hatching(edges, spacing, shake, random));
    if (random.chance(0.12)) append(motif.shading, hatching(edges, spacing, shake, random));
  } else if (shake < 0.5 && random.chance(0.2)) {
    motif.tint = edges;
  }
}

/// A pen's way of drawing, which has none of a mouse's steps.
Paths drawnOnPaper(const Figure& figure, double shake, Random& random) {
  Habits habits = randomHabits(std::min(0.8, 0.4 * shake * random.uniform(0.3, 1.2)), random);
  habits.stickiness = 0;
  habits.wholePixels = false;
  habits.sampleMs = 5;
  habits.dashLength = std::min(habits.dashLength, boundsOf(figure).longSide() / 12 + 3);
  Paths paths;
  for (const Stroke& stroke : drawByHand(figure, habits, random).ink()) paths.push_back(pointsOf(stroke));
  return paths;
}

/// The figure as the front of a slab, seen at a slant.
void addDepth(Motif& motif, const Figure& figure, Drafter& drafter, Random& random) {
  const Vec2 depth = heading(-kPi / 2 + random.sign() * random.uniform(0.7, 1.2)) *
                     (boundsOf(figure).longSide() * random.uniform(0.08, 0.5));
  const Vec2 middle = boundsOf(figure).center();
  const bool seeThrough = random.chance(0.25);
  for (const Primitive& primitive : figure) {
    if (primitive.construction || !hasEnds(primitive.shape)) continue;
    if (!seeThrough && dot(pointAt(primitive.shape, 0.5) - middle, depth) < 0) continue;
    drafter.line(motif.part, mapped({pathOf(primitive.shape)}, [&](Vec2 p) { return p + depth; }).front());
    drafter.line(motif.part, {startOf(primitive.shape), startOf(primitive.shape) + depth});
  }
  const double shear = random.chance(0.5) ? 0 : random.uniform(-0.55, 0.55);
  motif.map([&](Vec2 p) { return Vec2{p.x, p.y + shear * p.x}; });
}

void annotate(Motif& motif, const Shape& shape, const Bounds& whole, Drafter& drafter, Random& random) {
  const double text = drafter.textHeight();
  const Vec2 place = pointAt(shape, isLine(shape) ? 0.5 : random.uniform());
  Vec2 out =
      kindOf(shape) == Kind::Point ? Vec2{1, 0} : leftOf(tangentAt(shape, nearestParameter(shape, place)));
  if (dot(out, place - whole.center()) < 0) out = -out;
  const double choice = random.uniform();
  if (isLine(shape) && choice < 0.45) {
    drafter.dimension(motif, startOf(shape), endOf(shape), out * (text * random.uniform(0.8, 3.5)));
  } else if (kindOf(shape) == Kind::Circle && choice < 0.35) {
    drafter.dimension(motif, place, circleOf(shape).center * 2 - place, {});
  } else if (isRound(shape) && choice < 0.5) {
    drafter.arrow(motif, {circleOf(shape).center, place});
    drafter.write(motif, Lettering::randomSize(random), place, out);
  } else if (choice < 0.7) {
    drafter.write(motif, Lettering::randomSize(random), place, random.chance(0.8) ? out : -out);
  } else if (choice < 0.93) {
    drafter.leader(motif, place + out * random.uniform(0, 5),
                   rotated(out, random.normal(0.6)) * (text * random.logUniform(1.5, 10)));
  } else if (choice < 0.96) {
    drafter.turn(motif, {startOf(shape), text * random.uniform(1, 5)});
  } else {
    drafter.write(motif, drafter.words(), whole.center());
  }
}

void addBlot(Motif& motif, const Circle& hole, const Drafter& drafter, Random& random) {
  if (drafter.shake() < 0.5) {
    motif.solid.push_back(pathOf(hole));
    return;
  }
  Path edge = freehand(pathOf(hole), drafter.shake(), random);
  edge.push_back(edge.front());
  append(motif.shading, hatching({edge}, random.uniform(0.7, 1.4), 0.3, random));
  motif.shading.push_back(edge);
  motif.blots.push_back(edge);
}

/// One arrow at the bar, or a row of them that runs `inward`.
void addLoad(Motif& motif, double x, double thickness, double inward, Drafter& drafter, Random& random) {
  const double text = drafter.textHeight();
  const Vec2 out{0, random.chance(0.75) ? -1.0 : 1.0};
  const Vec2 tip{x, out.y > 0 ? thickness : 0};
  const Vec2 shaft = out * (text * random.uniform(1.5, 3.5));
  const int count = random.chance(0.25) ? random.integer(3, 6) : 1;
  const Vec2 step{text * random.uniform(0.7, 1.2) * inward, 0};
  for (int i = 0; i < count; ++i)
    drafter.arrow(motif, {tip + step * i + shaft, tip + step * i + out * random.uniform(0, 4)});
  if (count > 1 && random.chance(0.6))
    drafter.line(motif.marks, {tip + shaft, tip + shaft + step * (count - 1)});
  drafter.write(motif, Lettering::randomSize(random), tip + shaft + step * ((count - 1) / 2.0), out);
}

void addSupport(Motif& motif, Vec2 place, Vec2 out, double size, Drafter& drafter, Random& random) {
  const Vec2 side = leftOf(out) * size;
  Vec2 ground = place;
  if (out.y > 0) {
    ground += out * size;
    drafter.line(motif.marks, random.chance(0.5) ? Path{ground - side * 0.6, place, ground + side * 0.6}
                                                 : ellipse(lerp(place, ground, 0.5), size, size));
  }
  drafter.line(motif.marks, {ground - side, ground + side});
  const Vec2 stroke = rotated(out, random.sign() * 0.7) * (size * random.uniform(0.4, 0.9));
  for (int count = random.integer(3, 6), i = 0; i < count; ++i) {
    const Vec2 foot = ground + side * (1.7 * i / (count - 1) - 0.85);
    drafter.line(motif.marks, {foot, foot + stroke});
  }
}

}  // namespace

Motif dimensionedPart(const FigureSource& source, const Handwriting& handwriting, double size,
                      Random& random) {
  const AnnotatedDrawing drawing = annotatedDrawing(source, handwriting, random);
  Motif motif;
  for (const auto& stroke : drawing.strokes) {
    Path path = inShortSteps(pointsOf(stroke.ink));
    // A screen's whole pixels leave steps that a pen does not.
    for (size_t i = 1; stroke.role != InkRole::Writing && i + 1 < path.size(); ++i)
      path[i] = lerp(path[i], lerp(path[i - 1], path[i + 1], 0.5), 0.3);
    (stroke.role == InkRole::Part ? motif.part
                                  : (stroke.role == InkRole::Writing ? motif.writing : motif.marks))
        .push_back(path);
  }
  shadeSometimes(motif, drawing.figure, 1, random);
  const double scale = std::clamp(size / std::max(1.0, boundsOf(drawing.figure).longSide()), 0.45, 2.0);
  motif.map([&](Vec2 p) { return Vec2{p.x, -p.y} * scale; });
  return motif;
}

Motif sketchedPart(const FigureSource& source, double size, bool annotated, Drafter& drafter,
                   Random& random) {
  Figure figure = randomFigure(source, size, random);
  Motif motif;
  if (figure.empty()) return motif;
  const Figure whole = figure;
  if (figure.size() > 2 && random.chance(0.15)) {
    std::erase_if(figure, [&](const Primitive& primitive) {
      const auto* hole = std::get_if<Circle>(&primitive.shape);
      if (hole == nullptr || hole->radius < 6 || hole->radius > std::min(60.0, size / 7)) return false;
      addBlot(motif, *hole, drafter, random);
      return true;
    });
  }
  if (figure.empty()) return motif;
  const bool ruled = drafter.shake() == 0 || (drafter.shake() < 0.5 && random.chance(0.5));
  if (ruled || random.chance(0.12)) {
    const double strength = ruled ? 0 : random.uniform(0.2, 1.1);
    for (const Stroke& stroke :
         drawShakily(mapped(figure, [&](Vec2 p) { return p / size; }), strength, random).ink())
      motif.part.push_back(pointsOf(scaled(stroke, size / kShakyPixels)));
  } else {
    motif.part = drawnOnPaper(figure, drafter.shake(), random);
  }
  shadeSometimes(motif, figure, ruled ? 0 : drafter.shake(), random);
  if (random.chance(0.08)) addDepth(motif, figure, drafter, random);
  if (!annotated) return motif;
  const int room = std::clamp(static_cast<int>(size / drafter.textHeight() / 2), 1, 7);
  for (int count = random.integer(1, room); count > 0; --count)
    annotate(motif, whole[random.index(whole.size())].shape, boundsOf(whole), drafter, random);
  if (random.chance(0.2)) drafter.write(motif, drafter.words(), {0, motif.bounds().min.y}, {0, -1});
  return motif;
}

Motif silhouette(const FigureSource& source, double size, Random& random) {
  Motif motif;
  while (motif.solid.empty()) motif.solid = loopsOf(randomFigure(source, size, random));
  // A sliver is a line, and has a middle in place of two edges.
  const Bounds bounds = boundsOfAll(motif.solid);
  return std::min(bounds.size().x, bounds.size().y) > 25 ? motif : Motif{};
}

Motif diagram(double size, Drafter& drafter, Random& random) {
  Motif motif;
  const bool perforated = random.chance(0.2);
  const int columns = std::max(2, perforated ? static_cast<int>(size / random.logUniform(20, 70))
                                             : std::min(random.integer(2, 6), static_cast<int>(size / 45)));
  const int rows = random.integer(1, std::min(columns, 12));
  const double pitch = size / columns;
  const double roundShare = random.oneOf({0.0, 0.5, 1.0, 1.0});
  const double linkShare = perforated ? 0 : random.oneOf({0.0, 0.6});
  const double share = random.uniform(linkShare > 0 ? 0.2 : 0.1, 0.42);
  const bool labelled = pitch * share > 1.5 * drafter.textHeight() && random.chance(0.3);
  for (int i = 0; i < rows * columns; ++i) {
    if (linkShare == 0 && !perforated && random.chance(0.2)) continue;
    const Vec2 middle = Vec2{1.0 * (i % columns), std::floor(1.0 * i / columns)} * pitch;
    const double half = std::max(4.0, pitch * share * random.uniform(0.8, 1.1));
    const bool round = random.chance(roundShare);
    const Vec2 corner{half,
                      round || random.chance(0.5) ? half : std::max(3.0, half * random.uniform(0.25, 1))};
    drafter.line(motif.part, round ? ellipse(middle, 2 * half, 2 * half * random.uniform(0.88, 1.12))
                                   : boxAround({middle - corner, middle + corner}));
    if (labelled) drafter.write(motif, Lettering::randomSize(random).substr(0, 2), middle);
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}}) {
      if (dot(way, middle) < pitch * (dot(way, {1.0 * columns, 1.0 * rows}) - 1.5) &&
          random.chance(linkShare))
        drafter.line(motif.part, {middle + way * dot(way, corner), middle + way * (pitch * (1 - share))});
    }
  }
  if (!motif.part.empty() && random.chance(0.5)) {
    const Bounds inner = motif.bounds();
    const Vec2 margin = Vec2{random.uniform(0.05, 0.6), random.uniform(0.05, 0.6)} * pitch;
    drafter.line(motif.part, boxAround({inner.min - margin, inner.max + margin}));
  }
  return motif;
}

Motif loadedBar(double size, Drafter& drafter, Random& random) {
  Motif motif;
  const double text = drafter.textHeight();
  const double thickness = random.chance(0.35) ? 0 : std::max(7.0, size * random.uniform(0.025, 0.12));
  drafter.line(motif.part, thickness > 0 ? boxAround({{}, {size, thickness}}) : Path{{}, {size, 0}});
  std::vector<double> stations{0};
  while (stations.back() < size) {
    const double next = stations.back() + size * random.uniform(0.12, 0.5);
    stations.push_back(next > 0.9 * size ? size : next);
  }
  for (const double x : stations) {
    const double choice = random.uniform();
    if (choice < 0.4) {
      addLoad(motif, x, thickness, x > size / 2 ? -1 : 1, drafter, random);
    } else if (choice < 0.55) {
      drafter.turn(motif, {{x, thickness / 2}, thickness / 2 + text * random.uniform(0.6, 1.3)});
    } else if (choice < 0.85) {
      const double reach = text * random.uniform(0.8, 1.5);
      if ((x == 0 || x == size) && random.chance(0.5)) {
        addSupport(motif, {x, thickness / 2}, {2 * x / size - 1, 0}, reach + thickness / 2, drafter, random);
      } else {
        addSupport(motif, {x, thickness}, {0, 1}, reach, drafter, random);
      }
    }
  }
  const bool chained = random.chance(0.5);
  double below = thickness + text * random.uniform(2.5, 7);
  for (size_t i = 1; i < stations.size(); ++i) {
    drafter.dimension(motif, {chained ? stations[i - 1] : 0, below}, {stations[i], below}, {}, false);
    if (!chained) below += text * random.uniform(1.8, 3);
  }
  return motif;
}

}  // namespace inkcad::pages
