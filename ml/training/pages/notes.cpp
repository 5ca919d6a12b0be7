#include "ml/training/pages/notes.h"

namespace inkcad::pages {
namespace {

void scribbleOver(Motif& motif, const Bounds& box, Random& random) {
  Path path;
  const double step = random.uniform(1.5, 5);
  const double lean = random.normal(0.4) * box.size().y;
  for (int i = 0; i * step <= box.size().x + step; ++i)
    path.push_back(Vec2{box.min.x + i * step + lean * (i % 2), i % 2 == 0 ? box.min.y : box.max.y} +
                   random.offset(2));
  motif.shading.push_back(path);
}

void addProse(Motif& motif, double width, Drafter& drafter, Random& random) {
  const double text = drafter.textHeight();
  const double leading = text * random.uniform(1.4, 2.6);
  const bool listed = random.chance(0.3);
  for (int rows = random.integer(1, 6), row = 0; row < rows; ++row) {
    Vec2 place{0, row * leading};
    if (listed) drafter.line(motif.writing, {place - Vec2{1.3 * text, 0}, place - Vec2{0.4 * text, 0}});
    const double end = width * random.uniform(0.2, 0.8);
    for (int phrases = 0; phrases < 3 && place.x < end; ++phrases) {
      const Bounds box = drafter.write(
          motif, random.chance(0.2) ? Lettering::randomSize(random) : drafter.words(), place, {1, 0});
      place.x += box.size().x + text;
    }
  }
}

void addTitle(Motif& motif, Drafter& drafter, Random& random) {
  const Bounds box =
      drafter.write(motif, random.chance(0.25) ? Lettering::randomSize(random) : drafter.words(), {});
  if (box.empty()) return;
  const double choice = random.uniform();
  if (choice < 0.4) {
    const double y = box.max.y + drafter.textHeight() * random.uniform(-0.1, 0.4);
    drafter.line(motif.marks, {{box.min.x, y}, {box.max.x, y}});
  } else if (choice < 0.5) {
    motif.shading = std::move(motif.writing);
    motif.writing.clear();
    scribbleOver(motif, box, random);
  }
  const double scale = random.uniform(1, 1.7);
  motif.map([&](Vec2 p) { return p * scale; });
}

void addTable(Motif& motif, Drafter& drafter, Random& random) {
  const Vec2 cell = Vec2{random.uniform(4, 7), random.uniform(1.6, 2.4)} * drafter.textHeight();
  const int columns = random.integer(2, 4);
  const int rows = random.integer(3, 6);
  const int inset = random.integer(0, 1);
  for (int row = inset; row <= rows - inset; ++row)
    drafter.line(motif.marks, {{0, row * cell.y}, {columns * cell.x, row * cell.y}});
  for (int column = inset; column <= columns - inset; ++column)
    drafter.line(motif.marks, {{column * cell.x, 0}, {column * cell.x, rows * cell.y}});
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::u32string entry = random.chance(0.6) ? Lettering::randomSize(random) : drafter.words();
      drafter.write(motif, entry.substr(0, 4), {(column + 0.5) * cell.x, (row + 0.5) * cell.y});
    }
  }
}

}  // namespace

Motif randomAside(double size, Drafter& drafter, Random& random) {
  Motif motif;
  const double choice = random.uniform();
  const double length = std::max(size * random.uniform(0.3, 1), 3 * drafter.textHeight());
  const Vec2 reach = heading(random.chance(0.7) ? kPi / 2 * random.integer(0, 1) : random.angle()) * length;
  if (choice < 0.35) {
    addProse(motif, size, drafter, random);
  } else if (choice < 0.72) {
    addTitle(motif, drafter, random);
  } else if (choice < 0.77) {
    addTable(motif, drafter, random);
  } else if (choice < 0.87) {
    drafter.dimension(motif, {}, reach, {}, false);
  } else if (choice < 0.89) {
    drafter.line(motif.marks, {{}, unit(reach) * random.uniform(450, 900)});
  } else if (choice < 0.96) {
    drafter.arrow(motif, pathOf(Arc{{}, reach, length * random.sign() * random.logUniform(0.005, 0.3)}));
  } else {
    scribbleOver(motif, {{}, {random.uniform(15, 90), random.uniform(8, 40)}}, random);
  }
  return motif;
}

}  // namespace inkcad::pages
