#include "ml/recognise/judge.h"

#include "core/ink/fit.h"

namespace inkcad {
namespace {

constexpr size_t kEnoughPoints = 48;   // For a fit that is only judged.
constexpr size_t kRichestWindow = 14;  // Runs; beyond this the primitive network starts to miss some.

bool isPlain(RunKind kind) {
  return kind == RunKind::Line || kind == RunKind::Circle || kind == RunKind::Arc;
}

}  // namespace

Judge::Judge(const Networks& networks, const Stroke& samples, const Parse& first, const JudgeWeights& weights)
    : weights_(weights), points_(pointsOf(samples)), window_(boundsOf(samples)) {
  double count = 0;
  for (const Run& run : first.runs) {
    if (!isPlain(run.kind)) continue;
    noise_ += errorOf(run, static_cast<Kind>(run.kind)) * static_cast<double>(run.size());
    count += static_cast<double>(run.size());
  }
  noise_ /= std::max(count, 1.0);

  if (first.runs.size() > kRichestWindow) return;
  for (const Guess& guess : networks.guess({samples}, window_)) {
    const Vec2 at = window_.toScreen(guess.anchor);
    const auto nearest = std::ranges::min_element(points_, {}, [&](Vec2 p) { return dot(p - at, p - at); });
    Landmarks landmarks = inkcad::landmarksOf(guess.shape());
    for (Vec2& p : landmarks) p = window_.toScreen(p);
    votes_.push_back({static_cast<size_t>(nearest - points_.begin()), landmarks, guess.kinds});
  }
}

double Judge::operator()(const Run& run) {
  const auto [known, isNew] = costs_.try_emplace({run.begin, run.end, run.kind});
  if (isNew) {
    known->second = weights_.misfit * misfitOf(run) + weights_.smallness * smallnessOf(run) +
                    weights_.dissent * dissentFrom(run) + (run.kind == RunKind::Spline ? weights_.spline : 0);
  }
  return known->second;
}

double Judge::errorOf(const Run& run, Kind kind) const {
  std::vector<Vec2> ink;
  for (size_t i = run.begin; i < run.end; i += 1 + run.size() / kEnoughPoints) ink.push_back(points_[i]);
  return fitError(fitShape(kind, ink), ink);
}

double Judge::misfitOf(const Run& run) const {
  const double size = boundsOf(std::span(points_).subspan(run.begin, run.size())).longSide();
  const auto excess = [&](Kind kind) {
    // As shares of the size, about what nine in ten of the hand survey's real sides and circles stay within.
    const double usual = kind == Kind::Line ? 0.025 : (kind == Kind::Arc ? 0.04 : 0.07);
    return std::max(0.0, errorOf(run, kind) / (1 + usual * size) - 1);
  };
  if (isPlain(run.kind)) return excess(static_cast<Kind>(run.kind));
  if (run.kind == RunKind::Again) return excess(Kind::Circle);
  // A hook or a dab explains no ink. The simulated hand's longest hooks are under a third of their stroke.
  return run.kind == RunKind::Spline ? 0 : std::max(0.0, size / (0.3 * kRasterSize * window_.pixel()) - 1);
}

double Judge::smallnessOf(const Run& run) const {
  if (run.kind != RunKind::Line && run.kind != RunKind::Arc) return 0;
  // A corner that was rounded in haste looks like a fillet several times as long as a slip that looks like a
  // side.
  const double least = noise_ * (run.kind == RunKind::Line ? 8 : 25);
  const auto [start, middle, end] = landmarksOf(run);
  const double length = distance(start, middle) + distance(middle, end);
  return length < least ? 1 - length / least : 0;
}

double Judge::dissentFrom(const Run& run) const {
  const Landmarks own = landmarksOf(run);
  const double tolerance =
      4 * window_.pixel() + 0.4 * std::max(distance(own[0], own[1]), distance(own[0], own[2]));
  double sum = 0;
  for (const Vote& vote : votes_) {
    if (vote.sample < run.begin || vote.sample >= run.end) continue;
    // The tokens know nothing of hooks and second passes, so they are half against those.
    if (run.kind == RunKind::Hook || run.kind == RunKind::Again) {
      sum += 0.5;
      continue;
    }
    const double otherKind = 1 - vote.kinds.at(static_cast<size_t>(run.kind));
    // A loop has no ends to compare, and gets about the gap that a right line has. Tokens often take part of
    // a free curve for an arc, so there the kind counts no more than for a line.
    const bool mayBeLoop = run.kind == RunKind::Circle || run.kind == RunKind::Spline;
    const double gap = mayBeLoop ? 0.15 : landmarkGap(own, vote.landmarks) / tolerance;
    sum += std::min(1.0, gap + otherKind * (run.kind == RunKind::Circle ? 0.85 : 0.5));
  }
  return sum;
}

Landmarks Judge::landmarksOf(const Run& run) const {
  return {points_[run.begin], points_[run.begin + run.size() / 2], points_[run.end - 1]};
}

}  // namespace inkcad
