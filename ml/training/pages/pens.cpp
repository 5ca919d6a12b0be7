#include "ml/training/pages/pens.h"

namespace inkcad::pages {
namespace {

constexpr double kFaintest = 0.1;  // Below this a grainy pencil cannot be seen even by a person.

void drawPass(Plates& plates, const Path& path, const Pen& pen, Random& random) {
  const Waver pressure(random.logUniform(40, 400), random);
  const double level = random.normal(0.6);
  const double steps = std::max(1.0, pen.taper / 4);
  std::vector<Dab> dabs;
  double along = 0;
  double dryUntil = 0;
  for (size_t i = 0; i < path.size(); ++i) {
    const double step = i > 0 ? distance(path[i - 1], path[i]) : 0;
    along += step;
    if (random.chance(pen.skipping * step)) dryUntil = along + random.uniform(2, 9);
    const double lifted =
        pen.taper > 0 ? std::max(0.0, 1 - static_cast<double>(path.size() - 1 - i) / steps) : 0;
    const double force = std::exp(pen.unevenness * (level + pressure(along))) * (1 - 0.45 * lifted);
    const double strength = std::max(pen.strength * force, std::min(pen.strength, kFaintest));
    dabs.push_back(
        {path[i], pen.width * std::pow(force, 0.4), along < dryUntil ? 0.25 * strength : strength});
  }
  plates.draw(pen.plate, dabs, pen.softness);
}

/// Short passes that overlap, each a little to one side and running off at its ends.
void drawSketchily(Plates& plates, const Path& path, Pen pen, Random& random) {
  const double strength = pen.strength;
  const double stride = random.logUniform(10, 90);
  const int count = static_cast<int>(path.size());
  for (int layer = random.integer(2, 4); layer > 0; --layer) {
    for (int first = 0; first + 1 < count;) {
      const int last = std::min(count - 1, first + 2 + static_cast<int>(stride * random.uniform(0.4, 1.3)));
      const Vec2 from = random.offset(pen.sketchiness * 0.7);
      const Vec2 to = random.offset(pen.sketchiness * 0.7);
      const Vec2 bow = random.offset(pen.sketchiness * 1.5);
      Path pass;
      for (int i = first; i <= last; ++i) {
        const double t = 1.0 * (i - first) / (last - first);
        pass.push_back(path[i] + lerp(from, to, t) + bow * (t * (1 - t)));
      }
      pass.push_back(pass.back() +
                     unit(path[last] - path[last - 1]) * (pen.sketchiness * random.uniform(0, 4)));
      pen.strength = std::max(kFaintest, strength * random.uniform(0.5, 1));
      drawPass(plates, pass, pen, random);
      first = last == count - 1 ? last : std::max(first + 1, last - random.integer(0, 3));
    }
  }
}

void drawTruth(Plates& plates, Plate plate, const Paths& paths) {
  // A ridge whose top is flat for less than a pixel, so that lines three pixels apart stay two.
  for (const Path& path : paths) plates.draw(plate, path, 1.8, 1, 1.2);
}

/// The same pen held differently, or another.
Pen varied(Pen pen, double chance, Random& random) {
  if (!random.chance(chance)) return pen;
  if (random.chance(0.5)) pen.plate = Plate::SecondPen;
  pen.width = std::max(1.0, pen.width * random.logUniform(0.55, 1.25));
  pen.strength =
      std::clamp(pen.strength * random.logUniform(0.3, 1.6), kFaintest * (1 + 1.5 / pen.width), 1.0);
  return pen;
}

}  // namespace

void Pen::draw(Plates& plates, const Paths& paths, Random& random) const {
  for (const Path& path : paths) {
    const Path steps = inShortSteps(path);
    if (sketchiness > 0 && steps.size() > 6 && random.chance(0.8)) {
      drawSketchily(plates, steps, *this, random);
    } else {
      drawPass(plates, steps, *this, random);
    }
  }
}

Pen randomPen(Medium medium, double textHeight, Random& random) {
  Pen pen{.width = std::clamp(0.5 + textHeight * random.logUniform(0.035, 0.14), 1.0, 8.0)};
  if (medium == Medium::Screen) {
    pen.strength = random.chance(0.75) ? 1 : random.uniform(0.3, 1);
    return pen;
  }
  const bool pencil = random.chance(0.4);
  pen.softness = random.uniform(1, 1 + pen.width * (pencil ? 0.7 : 0.3));
  pen.strength = pencil ? random.uniform(0.22, 0.8) + 0.15 / pen.width : random.uniform(0.7, 1.1);
  pen.unevenness = random.uniform(0.03, pencil ? 0.45 : 0.25);
  pen.taper = random.chance(0.6) ? random.uniform(4, 20) : 0;
  pen.skipping = random.chance(0.2) ? random.logUniform(0.002, 0.015) : 0;
  return pen;
}

void drawMotif(Plates& plates, const Motif& motif, Pen usual, Random& random) {
  // Nobody writes smaller than their pen allows.
  double letters = 0;
  for (const Path& path : motif.writing) letters += boundsOf(std::span(path)).longSide();
  if (letters > 0)
    usual.width = std::min(usual.width, 0.6 + 0.2 * letters / static_cast<double>(motif.writing.size()));
  Pen forPart = varied(usual, 0.2, random);
  const bool byHand = usual.unevenness > 0;
  if (byHand && random.chance(0.17)) {
    forPart.sketchiness = random.logUniform(0.7, 3.2);
  } else if (random.chance(motif.writing.empty() ? 0.2 : 0.1)) {
    const double widest = std::clamp(boundsOfAll(motif.part).longSide() / 30, 2.0, 20.0);
    forPart.width = std::min(widest, forPart.width * random.logUniform(1.5, 7));
  }
  const double mixing = random.chance(0.2) ? 0.35 : 0;
  for (const Path& path : motif.part) varied(forPart, mixing, random).draw(plates, {path}, random);

  Pen forMarks = varied(usual, 0.3, random);
  Pen forWriting = random.chance(0.6) ? forMarks : usual;
  if (byHand && random.chance(0.07)) forMarks.sketchiness = random.uniform(0.5, 1.5);
  if (byHand && random.chance(0.05)) forWriting.sketchiness = 0.35 * forWriting.width;
  forWriting.taper /= 3;
  forWriting.strength = std::max(forWriting.strength, 2 * kFaintest);
  forMarks.draw(plates, motif.marks, random);
  forWriting.draw(plates, motif.writing, random);
  Pen forShading = forMarks;
  forShading.sketchiness = 0;
  if (motif.blots.empty() && random.chance(0.4)) forShading.strength *= random.uniform(0.35, 1);
  forShading.draw(plates, motif.shading, random);

  if (!motif.tint.empty()) plates.fill(Plate::Fill, motif.tint, random.uniform(0.06, 0.3));
  if (!motif.solid.empty())
    plates.fill(Plate::Fill, motif.solid, random.chance(0.7) ? 1 : random.uniform(0.5, 1));
  for (const Paths* edges : {&motif.part, &motif.blots, &motif.solid}) drawTruth(plates, Plate::Part, *edges);
  drawTruth(plates, Plate::Writing, motif.writing);
  drawTruth(plates, Plate::Mark, motif.marks);
}

}  // namespace inkcad::pages
