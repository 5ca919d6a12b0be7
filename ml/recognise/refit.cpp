#include "ml/recognise/refit.h"

#include "core/geometry/landmarks.h"
#include "core/ink/fit.h"
#include "ml/recognise/free_runs.h"
#include "ml/recognise/votes.h"

namespace inkcad {
namespace {

// Lengths are raster pixels.
constexpr double kMostSamples = 1500;

// A guess between these is tried both ways.
constexpr double kFaintest = 0.02;
constexpr double kSurest = 0.95;
constexpr size_t kMostTrials = 8;

// What weighs against the network's own log-odds.
constexpr double kDissentWeight = 0.4;  // For each token that sees something else.
constexpr double kMisfitWeight = 3;     // For each factor of e in the squared error.
constexpr double kPrice = 4;            // For each primitive, times the hand's noise.
constexpr double kKinkPrice = 6;        // For two lines nearly in line, which are mostly one with a wobble.
constexpr double kLostInkPrice = 0.25;  // For each sample far from its line.

constexpr double kNoisiest = 0.9;
constexpr double kShallowKink = radians(28);
constexpr double kLostBeyond = 5;

/// Some of the guesses, each with a shape.
struct Choice {
  std::vector<size_t> guesses;
  std::vector<Shape> shapes;

  void add(size_t guess, const Shape& shape) {
    guesses.push_back(guess);
    shapes.push_back(shape);
  }
};

struct Explanation {
  Choice choice;
  std::vector<std::vector<int>> owners;  ///< For each stroke and sample, a place in the choice.
  double misfit = 0;                     ///< The mean cost of a sample.
};

bool liesAlong(const Shape& part, const Shape& whole) {
  const double reach = 2 + 0.15 * boundsOf(whole).longSide();
  return std::ranges::all_of(landmarksOf(part), [&](Vec2 p) { return distanceTo(whole, p) < reach; });
}

/// A lumpy loop may be one circle or several sides, so a circle is tried even where it is second choice.
std::vector<Guess> withCircles(std::vector<Guess> guesses) {
  constexpr auto kCircle = static_cast<size_t>(Kind::Circle);
  for (size_t i = guesses.size(); i-- > 0;) {
    Guess circle = guesses[i];
    if (circle.kind() == Kind::Circle || circle.kinds[kCircle] < 0.05) continue;
    circle.presence *= circle.kinds[kCircle];
    circle.kinds = {};
    circle.kinds[kCircle] = 1;
    guesses.push_back(circle);
  }
  return guesses;
}

/// A primitive that may be there.
struct Hypothesis {
  Shape shape;
  double presence = 0;
  bool construction = false;
};

/// Surest first. Where the ink is a free curve, nothing else is entertained.
std::vector<Hypothesis> hypothesesOf(const std::vector<Guess>& guesses, const std::vector<Shape>& splines) {
  std::vector<Hypothesis> all;
  for (const Shape& spline : splines) all.push_back({spline, 1});
  std::vector<Guess> plain = withCircles(guesses);
  for (Guess& guess : plain) guess.kinds[static_cast<size_t>(Kind::Spline)] = 0;
  for (const Guess& guess : pooled(std::move(plain))) {
    const auto isUnder = [&](const Shape& spline) { return distanceTo(spline, guess.anchor) < 3; };
    if (std::ranges::none_of(splines, isUnder))
      all.push_back({guess.shape(), guess.presence, guess.construction > 0.5});
  }
  return all;
}

/// Starts from the guesses that the network believes in, and tries each doubtful one the other way.
class Explainer {
 public:
  Explainer(const Looks& looks, std::vector<Path> paths, const std::vector<Shape>& splines = {})
      : votes_(looks.guesses),
        looks_(looks.count),
        guesses_(hypothesesOf(looks.guesses, splines)),
        paths_(std::move(paths)) {
    Choice sure;
    std::vector<size_t> doubtful;
    for (size_t i = 0; i < guesses_.size(); ++i) {
      if (guesses_[i].presence > 0.5 || i == 0) sure.add(i, guesses_[i].shape);
      if (guesses_[i].presence > kFaintest && guesses_[i].presence < kSurest) doubtful.push_back(i);
    }
    best_ = explain(std::move(sure));
    noise_ = std::min(medianGap(), kNoisiest);
    bestCost_ = cost(best_);
    std::ranges::stable_sort(doubtful, {}, [&](size_t i) { return std::abs(guesses_[i].presence - 0.5); });
    for (const size_t guess : doubtful | std::views::take(kMostTrials)) {
      if (std::ranges::count(best_.choice.guesses, guess) > 0) {
        tryWithout(guess);
      } else {
        tryWith(guess);
      }
    }
    for (const size_t guess : shallowKinks(best_)) tryWithout(guess);
    for (int round = 0; round < 2; ++round) tryForLostInk();
  }

  const Explanation& best() const { return best_; }
  const Hypothesis& guess(size_t index) const { return guesses_[index]; }

 private:
  void tryWithout(size_t guess) {
    Choice rest;
    for (size_t i = 0; i < best_.choice.guesses.size(); ++i) {
      if (best_.choice.guesses[i] != guess) rest.add(best_.choice.guesses[i], best_.choice.shapes[i]);
    }
    if (!rest.guesses.empty()) attempt(std::move(rest));
  }

  /// Fitted neighbours have spread over the newcomer's ink, so all start again from the network's shapes.
  void tryWith(size_t guess) {
    Choice beside{{guess}, {guesses_[guess].shape}};
    Choice instead = beside;
    for (size_t i = 0; i < best_.choice.guesses.size(); ++i) {
      const size_t other = best_.choice.guesses[i];
      beside.add(other, guesses_[other].shape);
      if (!liesAlong(best_.choice.shapes[i], beside.shapes.front())) instead.add(other, beside.shapes.back());
    }
    if (instead.guesses.size() < beside.guesses.size()) attempt(std::move(instead));
    attempt(std::move(beside));
  }

  /// Where lines cross or crowd, the network may give one no vote, though its tokens still guess it.
  void tryForLostInk() {
    const std::vector<Vec2> lost = lostInk(best_);
    std::vector<size_t> unused;
    for (size_t i = 0; i < guesses_.size() && lost.size() >= 4; ++i) {
      if (std::ranges::count(best_.choice.guesses, i) == 0) unused.push_back(i);
    }
    if (!unused.empty()) {
      tryWith(std::ranges::min(unused, {}, [&](size_t i) { return fitError(guesses_[i].shape, lost); }));
    }
  }

  void attempt(Choice choice) {
    Explanation trial = explain(std::move(choice));
    const double trialCost = cost(trial);
    if (trialCost < bestCost_) {
      best_ = std::move(trial);
      bestCost_ = trialCost;
    }
  }

  Explanation explain(Choice choice) const {
    Explanation explanation = assign(std::move(choice));
    for (int round = 0;; ++round) {
      Choice fitted = fit(explanation);
      if (round >= 2 && fitted.guesses == explanation.choice.guesses) return explanation;
      explanation = assign(std::move(fitted));
    }
  }

  Explanation assign(Choice choice) const {
    Explanation explanation{.choice = std::move(choice)};
    // Each shape must be reached once, and that is already in its price.
    double total = -kSwitchCost * static_cast<double>(explanation.choice.shapes.size() - 1);
    double samples = 0;
    for (const Path& path : paths_) {
      Ownership ownership = shareOut(path, explanation.choice.shapes);
      total += ownership.cost;
      samples += static_cast<double>(path.points.size());
      explanation.owners.push_back(std::move(ownership.owners));
    }
    explanation.misfit = std::max(0.0, total / samples);
    return explanation;
  }

  std::vector<std::vector<Vec2>> sharesOf(const Explanation& explanation) const {
    std::vector<std::vector<Vec2>> shares(explanation.choice.shapes.size());
    for (size_t stroke = 0; stroke < paths_.size(); ++stroke) {
      for (size_t i = 0; i < paths_[stroke].points.size(); ++i) {
        const int owner = explanation.owners[stroke][i];
        if (owner != kStray) shares[owner].push_back(paths_[stroke].points[i]);
      }
    }
    return shares;
  }

  /// Guesses that were left with next to no ink drop out.
  Choice fit(const Explanation& explanation) const {
    const auto shares = sharesOf(explanation);
    size_t enough = 1;
    for (const auto& share : shares) enough = std::clamp<size_t>(share.size(), enough, 3);
    Choice fitted;
    for (size_t i = 0; i < shares.size(); ++i) {
      const size_t guess = explanation.choice.guesses[i];
      const Shape& guessed = guesses_[guess].shape;
      if (shares[i].size() >= enough)
        fitted.add(guess, isSpline(guessed) ? guessed : fitShape(kindOf(guessed), shares[i]));
    }
    return fitted;
  }

  /// Samples further from their line than any wobble takes them. Ovals stray as far from their circles.
  std::vector<Vec2> lostInk(const Explanation& explanation) const {
    const auto shares = sharesOf(explanation);
    std::vector<Vec2> lost;
    for (size_t i = 0; i < shares.size(); ++i) {
      const Shape& shape = explanation.choice.shapes[i];
      if (!isRound(shape) && !isSpline(shape)) {
        std::ranges::copy_if(shares[i], std::back_inserter(lost),
                             [&](Vec2 p) { return distanceTo(shape, p) > kLostBeyond; });
      }
    }
    return lost;
  }

  /// The shorter line of each pair that the pen passes between with hardly a turn.
  std::vector<size_t> shallowKinks(const Explanation& explanation) const {
    std::vector<size_t> guesses;
    for (const std::vector<int>& owners : explanation.owners) {
      for (size_t i = 1; i < owners.size(); ++i) {
        if (owners[i - 1] == owners[i] || owners[i - 1] == kStray || owners[i] == kStray) continue;
        const Shape& a = explanation.choice.shapes[owners[i - 1]];
        const Shape& b = explanation.choice.shapes[owners[i]];
        if (kindOf(a) != Kind::Line || kindOf(b) != Kind::Line) continue;
        // A hairpin's lines are nearly parallel too, but lie side by side.
        const bool inLine = std::abs(cross(tangentAt(a, 0), tangentAt(b, 0))) < std::sin(kShallowKink) &&
                            distance(pointAt(a, 0.5), pointAt(b, 0.5)) > 0.4 * (lengthOf(a) + lengthOf(b));
        if (inLine) {
          guesses.push_back(explanation.choice.guesses[owners[lengthOf(a) < lengthOf(b) ? i - 1 : i]]);
        }
      }
    }
    return guesses;
  }

  /// The hand's unsteadiness. Being a median, it is not swayed by a detail that was missed.
  double medianGap() const {
    const auto shares = sharesOf(best_);
    std::vector<double> gaps;
    for (size_t i = 0; i < shares.size(); ++i) {
      for (const Vec2 p : shares[i]) gaps.push_back(distanceTo(best_.choice.shapes[i], p));
    }
    std::ranges::nth_element(gaps, gaps.begin() + std::ssize(gaps) / 2);
    return gaps[gaps.size() / 2];
  }

  /// In log-odds. An unsteady hand needs better reasons for one more primitive.
  double cost(const Explanation& explanation) const {
    const double expectedMisfit = 0.3 + 8 * noise_ * noise_;
    double total = kDissentWeight * votes_.dissent(explanation.choice.shapes) / looks_ +
                   kMisfitWeight * std::log(explanation.misfit + expectedMisfit);
    total += kKinkPrice * static_cast<double>(shallowKinks(explanation).size());
    total += kLostInkPrice * static_cast<double>(lostInk(explanation).size());
    for (const size_t guess : explanation.choice.guesses) {
      const double presence = std::clamp(guesses_[guess].presence, kFaintest, kSurest);
      total += kPrice * noise_ - std::log(presence / (1 - presence));
    }
    return total;
  }

  Votes votes_;
  int looks_;
  std::vector<Hypothesis> guesses_;
  std::vector<Path> paths_;
  Explanation best_;
  double bestCost_ = 0;
  double noise_ = 0;
};

}  // namespace

std::vector<Piece> Reading::pieces() const {
  std::vector<Piece> fitted = fitPieces(kinds, strokes);
  for (size_t i = 0; i < fitted.size(); ++i) fitted[i].construction = construction[i];
  return fitted;
}

Reading refit(const Looks& looks, const std::vector<Stroke>& strokes, const Window& window) {
  double length = 0;
  for (const Stroke& stroke : strokes) length += lengthOf(stroke);
  Reading reading;
  std::vector<Path> paths;
  for (const Stroke& stroke : strokes) {
    Stroke samples = resampled(stroke, std::max(window.pixel(), length / kMostSamples));
    std::vector<Vec2> points = pointsOf(samples);
    for (Vec2& p : points) p = window.toRaster(p);
    reading.strokes.push_back({std::move(samples), std::vector(points.size(), kStray)});
    paths.emplace_back(std::move(points));
  }
  if (looks.guesses.empty()) return reading;

  Explainer explainer(looks, paths);
  if (paths.size() == 1) {
    // The worse lines and arcs explain the ink, the less it takes to believe in a free curve.
    constexpr double kUsualMisfit = 2.5;
    constexpr double kMostLeaning = 2;
    const double leaning = std::min(kMostLeaning, std::log((explainer.best().misfit + 0.1) / kUsualMisfit));
    const std::vector<Shape> splines = splinesAlong(paths.front(), looks.guesses, leaning);
    if (!splines.empty()) explainer = Explainer(looks, std::move(paths), splines);
  }
  for (const size_t index : explainer.best().choice.guesses) {
    reading.kinds.push_back(kindOf(explainer.guess(index).shape));
    // One stroke cannot be dashed.
    reading.construction.push_back(explainer.guess(index).construction && strokes.size() > 1);
  }
  for (size_t i = 0; i < strokes.size(); ++i) reading.strokes[i].owners = explainer.best().owners[i];
  return reading;
}

}  // namespace inkcad
