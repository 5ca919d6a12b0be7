#include "ml/training/writing/annotated.h"

#include "ml/training/hand/hand.h"
#include "ml/training/writing/callouts.h"
#include "ml/training/writing/targets.h"

namespace inkcad {
namespace {

constexpr size_t kMostPartStrokes = 70;
constexpr int kTriesForRoom = 6;

/// Parts rather than lone curves, but a lone line or circle is where everybody starts.
Figure figureToSize(const FigureSource& source, Random& random) {
  if (random.chance(0.04)) {
    const Vec2 half = heading(random.oneOf({0.0, 0.0, kPi / 2, random.angle()})) / 2;
    return {{Line{-half, half}}};
  }
  const bool holed = random.chance(0.4);
  Figure figure = source.sample(random);
  const auto isWanted = [&] {
    const auto isHole = [](const Primitive& primitive) { return kindOf(primitive.shape) == Kind::Circle; };
    return holed ? figure.size() > 1 && std::ranges::any_of(figure, isHole)
                 : figure.size() > 3 && !hasSpline(figure);
  };
  for (int again = holed ? 12 : 2; again > 0 && !isWanted(); --again) figure = source.sample(random);
  return figure;
}

SizeKind kindFor(const Target& target, std::span<const Site> sites, Random& random) {
  if (target.measure == Measure::Nothing) return SizeKind::Note;
  if (target.measure == Measure::Angle) return random.chance(0.93) ? SizeKind::Angle : SizeKind::Plain;
  const Shape& shape = sites[target.sites[0]].shape;
  if (!isRound(shape)) return random.chance(0.02) ? SizeKind::Diameter : SizeKind::Plain;
  if (random.chance(0.1)) return SizeKind::Plain;
  return hasEnds(shape) != random.chance(0.1) ? SizeKind::Radius : SizeKind::Diameter;
}

/// Puts annotations on a drawn part, where there is room.
class Annotator {
 public:
  Annotator(AnnotatedDrawing& drawing, const Habits& habits, const Handwriting& handwriting, Random& random)
      : drawing_(drawing),
        habits_(habits),
        handwriting_(handwriting),
        random_(random),
        drafting_(
            std::clamp(boundsOf(drawing.figure).longSide() * random.logUniform(0.025, 0.085), 10.0, 50.0),
            random),
        writer_(handwriting.randomWriter(random)),
        margin_(drafting_.height * random.oneOf({-0.12, 0.05, 0.1, 0.2})),
        pixelsPerMs_(drafting_.height * random.logUniform(0.003, 0.02)) {
    habits_.keepDown = 1;
    for (const AnnotatedStroke& stroke : drawing.strokes) occupy(stroke.ink);
  }

  void add(const Target& target) {
    const SizeKind kind = kindFor(target, drawing_.sites, random_);
    WrittenText text = written(kind);
    const Bounds box = boundsOf(text.ink);
    for (int attempt = 0; attempt < kTriesForRoom; ++attempt) {
      const Callout callout = randomCallout(target, drawing_.sites, box.size(), drafting_, random_);
      if (!hasRoom(callout)) continue;
      const double direction = callout.text.direction + random_.normal(0.05);
      moveInk(text.ink, [&](Vec2 p) { return callout.text.centre + rotated(p - box.center(), direction); });
      const auto index = static_cast<int>(drawing_.annotations.size());
      drawing_.annotations.push_back({text.text, kind, direction, callout.target});
      for (const Figure& mark : callout.marks) addMark(mark, index);
      for (Stroke& stroke : text.ink)
        drawing_.strokes.push_back({timed(std::move(stroke)), InkRole::Writing, index});
      boxes_.push_back(callout.text);
      return;
    }
  }

  /// The small cross in the middle of a hole.
  void addCentreMarks() {
    const double share = random_.uniform(0.3, 1.5);
    for (const Primitive& primitive : drawing_.figure) {
      const auto* hole = std::get_if<Circle>(&primitive.shape);
      if (hole == nullptr || primitive.construction) continue;
      const double arm = std::clamp(share * hole->radius, 4.0, 1.5 * drafting_.height);
      for (const Vec2 way : {Vec2{arm, 0}, Vec2{0, arm}}) {
        addMark({{Line{hole->center - way, hole->center + way}}}, kNoAnnotation);
      }
    }
  }

 private:
  WrittenText written(SizeKind kind) {
    const auto& real = handwriting_.wholeNumbers();
    WrittenText text;
    if (kind == SizeKind::Plain && !real.empty() && random_.chance(0.15))
      text = real[random_.index(real.size())];
    if (text.ink.empty() || text.text.size() > 6) {
      text.text = randomSize(kind, random_);
      text.ink = handwriting_.write(text.text, writer_, random_);
    }
    const double height = drafting_.height * std::exp(random_.normal(0.13));
    moveInk(text.ink, [&](Vec2 p) { return p * height; });
    return text;
  }

  Stroke timed(Stroke stroke) const {
    for (size_t i = 1; i < stroke.size(); ++i) {
      stroke[i].timeMs = stroke[i - 1].timeMs + distance(stroke[i - 1].at, stroke[i].at) / pixelsPerMs_;
    }
    if (habits_.wholePixels) {
      for (InkSample& sample : stroke) sample.at = {std::round(sample.at.x), std::round(sample.at.y)};
    }
    return stroke;
  }

  /// By the hand that drew the part, or its tremor alone would tell them apart.
  void addMark(const Figure& mark, int annotation) {
    if (mark.empty()) return;
    for (Stroke& stroke : drawByHand(mark, habits_, random_).ink()) {
      occupy(stroke);
      drawing_.strokes.push_back({std::move(stroke), InkRole::Mark, annotation});
    }
  }

  void occupy(const Stroke& stroke) {
    for (const InkSample& sample : resampled(stroke, 0.4 * drafting_.height)) taken_.push_back(sample.at);
  }

  static bool covers(const TextBox& box, std::span<const Vec2> points, double margin) {
    const Vec2 along = heading(box.direction);
    return std::ranges::any_of(points, [&](Vec2 p) {
      return std::abs(dot(p - box.centre, along)) < box.size.x / 2 + margin &&
             std::abs(cross(p - box.centre, along)) < box.size.y / 2 + margin;
    });
  }

  bool hasRoom(const Callout& callout) const {
    if (covers(callout.text, taken_, margin_)) return false;
    for (const Vec2 place : callout.clear) {
      if (covers({place}, taken_, 0.3 * drafting_.height)) return false;
    }
    std::vector<Vec2> marks;
    for (const Figure& mark : callout.marks) {
      for (const Primitive& piece : mark) {
        for (const double t : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}) marks.push_back(pointAt(piece.shape, t));
      }
    }
    return std::ranges::none_of(boxes_, [&](const TextBox& other) {
      const auto overlapAlong = [&](Vec2 way, double spacing) {
        return std::abs(dot(other.centre - callout.text.centre, way)) <
               other.reach(way) + callout.text.reach(way) + spacing * drafting_.height;
      };
      const Vec2 along = heading(other.direction);
      return covers(other, marks, margin_) || (overlapAlong(along, 0.7) && overlapAlong(leftOf(along), 0.15));
    });
  }

  AnnotatedDrawing& drawing_;
  Habits habits_;
  const Handwriting& handwriting_;
  Random& random_;
  Drafting drafting_;
  size_t writer_;
  double margin_;  ///< That text keeps from other ink; below 0 it may touch.
  double pixelsPerMs_;
  std::vector<Vec2> taken_;
  std::vector<TextBox> boxes_;
};

/// Sizes come after the part or between its strokes, and their marks before or after their numbers.
void putInOrder(AnnotatedDrawing& drawing, Random& random) {
  const bool between = random.chance(0.25);
  const bool marksFirst = random.chance(0.15);
  const double textFirst = random.oneOf({0.0, 0.0, 0.3, 0.9});
  const auto partCount =
      static_cast<double>(std::ranges::count(drawing.strokes, InkRole::Part, &AnnotatedStroke::role));
  std::vector<std::pair<double, bool>> turns;
  for (const Annotation& annotation : drawing.annotations) {
    const bool early = between || (annotation.kind == SizeKind::Note && random.chance(0.15));
    turns.emplace_back(partCount * (early ? random.uniform(0, 1.2) : 1) + random.uniform(0, 0.5),
                       random.chance(textFirst));
  }
  std::vector<std::pair<std::pair<double, bool>, AnnotatedStroke>> keyed;
  for (AnnotatedStroke& stroke : drawing.strokes) {
    std::pair key{std::min(static_cast<double>(keyed.size()), partCount), false};
    if (stroke.annotation != kNoAnnotation) {
      const bool isText = stroke.role == InkRole::Writing;
      const auto [turn, first] = turns[static_cast<size_t>(stroke.annotation)];
      key = {turn + (marksFirst && isText ? 2 * partCount : 0), isText != first};
    }
    keyed.emplace_back(key, std::move(stroke));
  }
  std::ranges::stable_sort(keyed, {}, [](const auto& entry) { return entry.first; });
  for (size_t i = 0; i < keyed.size(); ++i) drawing.strokes[i] = std::move(keyed[i].second);
}

void setTimes(std::vector<AnnotatedStroke>& strokes, Random& random) {
  const double pace = random.logUniform(0.5, 2);
  const double withinText = random.logUniform(90, 450);
  double clock = 0;
  for (size_t i = 0; i < strokes.size(); ++i) {
    const bool goesOn = i > 0 && strokes[i].role == InkRole::Writing &&
                        strokes[i - 1].role == InkRole::Writing &&
                        strokes[i].annotation == strokes[i - 1].annotation;
    clock += pace * (goesOn ? withinText * std::exp(random.normal(0.5)) : random.logUniform(150, 1800));
    const double shift = clock - strokes[i].ink.front().timeMs;
    for (InkSample& sample : strokes[i].ink) sample.timeMs += shift;
    clock = strokes[i].ink.back().timeMs;
  }
}

}  // namespace

AnnotatedDrawing annotatedDrawing(const FigureSource& source, const Handwriting& handwriting,
                                  Random& random) {
  const double size = random.logUniform(260, 950);
  AnnotatedDrawing drawing{mapped(figureToSize(source, random), [&](Vec2 p) { return p * size; })};
  for (size_t i = 0; i < drawing.figure.size(); ++i) drawing.figure[i].id = static_cast<Id>(i + 1);
  drawing.sites = sitesOf(drawing.figure);

  // Marks are placed by eye against the ink, so the part must not be warped without them.
  Habits habits = randomHabits(random.uniform(0, random.oneOf({0.35, 0.6})), random);
  habits.warp = 0;
  // Edges drawn one by one are the hardest to tell from marks.
  if (random.chance(0.4)) habits.keepDown = random.oneOf({0.0, 0.0, 0.4});
  for (Stroke& stroke : drawByHand(drawing.figure, habits, random).ink())
    drawing.strokes.push_back({std::move(stroke)});
  if (drawing.strokes.size() > kMostPartStrokes || drawing.sites.size() < 2) {
    return annotatedDrawing(source, handwriting, random);
  }

  Annotator annotator(drawing, habits, handwriting, random);
  if (random.chance(0.08)) annotator.addCentreMarks();
  const size_t wanted = 1 + random.index(std::min<size_t>(10, 1 + drawing.figure.size()));
  std::vector<std::array<size_t, 2>> sized;
  for (size_t draws = 0; draws < 5 * wanted && drawing.annotations.size() < wanted; ++draws) {
    const std::optional target = randomTarget(drawing.sites, random);
    if (!target || std::ranges::count(sized, target->sites) > 0) continue;
    sized.push_back(target->sites);
    annotator.add(*target);
  }
  for (int notes = random.oneOf({0, 0, 0, 0, 1, 1, 2}); notes > 0; --notes) annotator.add({});
  putInOrder(drawing, random);
  setTimes(drawing.strokes, random);
  return drawing;
}

}  // namespace inkcad
