#include "ml/training/writing/layout_examples.h"

#include "ml/training/writing/targets.h"

namespace inkcad {
namespace {

constexpr size_t kMostStrokes = 112;

using Strokes = std::vector<AnnotatedStroke>;

/// Tracing finds lines in no order and either direction, and breaks them where others touch.
Strokes asTraced(const Strokes& strokes, Random& random) {
  const double breaks = random.uniform(0, 0.35);
  Strokes traced;
  for (AnnotatedStroke stroke : strokes) {
    if (random.chance(0.5)) std::ranges::reverse(stroke.ink);
    while (stroke.ink.size() > 8 && lengthOf(stroke.ink) > 15 && random.chance(breaks)) {
      const auto cut = stroke.ink.begin() + random.integer(3, static_cast<int>(stroke.ink.size()) - 4);
      traced.push_back({{cut, stroke.ink.end()}, stroke.role, stroke.annotation});
      stroke.ink.erase(cut + 1, stroke.ink.end());
    }
    const bool lost = stroke.role == InkRole::Mark && lengthOf(stroke.ink) < 14 && random.chance(0.3);
    if (!lost) traced.push_back(std::move(stroke));
  }
  return traced;
}

/// The strokes that come nearest to one of them, still in their order.
void keepNearest(Strokes& strokes, size_t count, size_t focus) {
  if (strokes.size() <= count) return;
  const Bounds box = boundsOf(strokes[focus].ink);
  const auto gapOf = [&](const AnnotatedStroke& stroke) { return norm(box.gapTo(boundsOf(stroke.ink))); };
  std::vector<double> gaps;
  for (const AnnotatedStroke& stroke : strokes) gaps.push_back(gapOf(stroke));
  std::ranges::sort(gaps);
  std::erase_if(strokes, [&](const AnnotatedStroke& stroke) { return gapOf(stroke) > gaps[count - 1]; });
  strokes.resize(std::min(strokes.size(), count));
}

}  // namespace

RoleExample roleExample(AnnotatedDrawing drawing, Random& random) {
  Strokes& strokes = drawing.strokes;
  Page page{.ordered = random.chance(0.82)};
  if (!page.ordered) {
    strokes = asTraced(strokes, random);
  } else if (random.chance(0.25)) {
    strokes.resize(1 + random.index(strokes.size()));
  }
  keepNearest(strokes, random.chance(0.15) ? 32 : kMostStrokes,
              random.chance(0.5) ? strokes.size() - 1 : random.index(strokes.size()));

  const double turn = random.normal(page.ordered ? 0.02 : 0.07);
  const Vec2 along = heading(turn) * random.logUniform(0.8, 1.3);
  const bool timed = random.chance(0.7);
  const bool hinted = !page.ordered && random.chance(0.85);
  const double mishints = random.logUniform(0.01, 0.2);
  RoleExample example;
  for (AnnotatedStroke& stroke : strokes) {
    for (InkSample& sample : stroke.ink)
      sample = {along * sample.at.x + leftOf(along) * sample.at.y, timed ? sample.timeMs : 0};
    page.strokes.push_back(std::move(stroke.ink));
    if (hinted)
      page.hints.push_back(random.chance(mishints) ? static_cast<InkRole>(random.index(kInkRoleCount))
                                                   : stroke.role);
    const double direction =
        stroke.role == InkRole::Writing ? drawing.annotations[stroke.annotation].direction + turn : 0;
    example.labels.push_back(
        {stroke.role, stroke.annotation,
         static_cast<int>(std::lround(positiveAngle(direction) / kTau * kTextDirections)) % kTextDirections});
  }
  example.tokens = tokensOf(page);
  return example;
}

TargetExample targetExample(AnnotatedDrawing drawing, Random& random) {
  if (random.chance(0.15)) drawing.strokes = asTraced(drawing.strokes, random);
  std::vector<TextLine> texts;
  for (const Annotation& annotation : drawing.annotations) {
    texts.push_back({{}, annotation.direction, random.chance(0.02) ? SizeKind::Plain : annotation.kind});
  }
  std::vector<Stroke> marks;
  for (AnnotatedStroke& stroke : drawing.strokes) {
    if (stroke.role == InkRole::Writing) texts[stroke.annotation].ink.push_back(std::move(stroke.ink));
    if (stroke.role == InkRole::Mark && random.chance(0.985)) marks.push_back(std::move(stroke.ink));
  }

  TargetExample example;
  for (const Annotation& annotation : drawing.annotations) {
    TargetExample::Label& label =
        example.labels.emplace_back(TargetExample::Label{annotation.target.measure});
    for (size_t end = 0; end < 2 && label.measure != Measure::Nothing; ++end) {
      for (const size_t site : equivalentSites(annotation.target, end, drawing.sites))
        label.ends.at(end).push_back(texts.size() + marks.size() + site);
    }
  }
  // Constraints pull the geometry a little off its ink.
  const double size = boundsOf(drawing.figure).longSide();
  const Vec2 swing = random.offset(size * random.logUniform(0.002, 0.015));
  const Vec2 phase{random.angle(), random.angle()};
  for (Site& site : drawing.sites) {
    const Shape moved = mapped(site.shape, [&](Vec2 p) {
      return p +
             Vec2{swing.x * std::sin(5 * p.x / size + phase.x), swing.y * std::sin(5 * p.y / size + phase.y)};
    });
    if (!isDegenerate(moved))
      site.shape = hasEnds(moved) ? counterClockwise(random.chance(0.5) ? moved : reversed(moved)) : moved;
  }
  example.tokens = tokensOf(texts, marks, drawing.sites);
  return example;
}

}  // namespace inkcad
