#include "ml/recognise/reader.h"

#include "core/ink/fit.h"
#include "core/ink/joins.h"
#include "ml/strokes/stroke_features.h"

namespace inkcad {
namespace {

constexpr double kWidestDab = 8;            // Pixels. Nobody draws a circle or a line that small on purpose.
constexpr double kFullTurn = radians(330);  // Nine in ten real circles sweep over 350 degrees.

/// Shares a stroke's samples out among primitives.
class Sharer {
 public:
  explicit Sharer(const Stroke& samples) : ink_{samples, std::vector(samples.size(), kStray)} {}

  void add(const Run& run) {
    if (run.kind == RunKind::Hook) return;
    std::vector<Vec2> own;
    for (size_t i = run.begin; i < run.end; ++i) own.push_back(ink_.samples[i].at);
    const size_t owner =
        run.kind == RunKind::Again ? likestTo(own) : (completesFirst(run, own) ? 0 : kinds_.size());
    if (owner == kinds_.size()) {
      // A short overrun that misses its side is a hook.
      if (run.kind == RunKind::Again && boundsOf(own).longSide() < 0.15 * boundsOf(ink_.samples).longSide())
        return;
      kinds_.push_back(kindFor(run.kind, own));
      shares_.emplace_back();
    }
    std::ranges::copy(own, std::back_inserter(shares_[owner]));
    std::fill_n(&ink_.owners[run.begin], run.size(), static_cast<int>(owner));
  }

  std::vector<Piece> pieces() const {
    std::vector<Piece> all = fitPieces(kinds_, {&ink_, 1});
    std::erase_if(all, [](const Piece& piece) { return isDegenerate(piece.shape); });
    return all;
  }

 private:
  static Kind kindFor(RunKind kind, const std::vector<Vec2>& points) {
    if (kind != RunKind::Arc && kind != RunKind::Again) return static_cast<Kind>(kind);
    const Shape fit = fitShape(Kind::Arc, points);
    const auto* arc = std::get_if<Arc>(&fit);
    if (arc != nullptr && arc->sweep() > kFullTurn) return Kind::Circle;
    return kind == RunKind::Arc || (arc != nullptr && arc->sweep() > kPi / 3) ? Kind::Arc : Kind::Line;
  }

  /// A loop may start anywhere along a side. Its last run is that side too if one fit is about as good as
  /// two.
  bool completesFirst(const Run& run, const std::vector<Vec2>& own) const {
    if (kinds_.size() < 2 || static_cast<Kind>(run.kind) != kinds_.front() || run.kind == RunKind::Spline)
      return false;
    const std::vector<Vec2>& first = shares_.front();
    std::vector<Vec2> both = own;
    std::ranges::copy(first, std::back_inserter(both));
    if (distance(own.back(), first.front()) > 0.1 * boundsOf(both).longSide()) return false;
    const double apart = squaresOf(kinds_.front(), own) + squaresOf(kinds_.front(), first);
    return squaresOf(kinds_.front(), both) < 2 * apart + static_cast<double>(both.size());
  }

  /// The earlier primitive whose fit suffers least from taking these points too; a new one if none is near.
  size_t likestTo(const std::vector<Vec2>& more) const {
    const Bounds bounds = boundsOf(more);
    size_t best = kinds_.size();
    // An overrun drifts from its side by a few pixels, and more the longer it is.
    double least = std::pow(5 + 0.15 * bounds.longSide(), 2) * static_cast<double>(more.size());
    for (size_t i = 0; i < kinds_.size(); ++i) {
      const Bounds other = boundsOf(shares_[i]);
      if (norm(other.gapTo(bounds)) > 0.5 * std::max(other.longSide(), bounds.longSide())) continue;
      std::vector<Vec2> both = shares_[i];
      std::ranges::copy(more, std::back_inserter(both));
      const double loss = squaresOf(kinds_[i], both) - squaresOf(kinds_[i], shares_[i]);
      if (loss >= least) continue;
      least = loss;
      best = i;
    }
    return best;
  }

  static double squaresOf(Kind kind, const std::vector<Vec2>& points) {
    return std::pow(fitError(fitShape(kind, points), points), 2) * static_cast<double>(points.size());
  }

  OwnedInk ink_;
  std::vector<Kind> kinds_;
  std::vector<std::vector<Vec2>> shares_;
};

}  // namespace

std::vector<Reading> readingsOf(const Networks& networks, const Stroke& stroke, size_t count,
                                const JudgeWeights& weights) {
  const Stroke samples = evenSamplesOf(stroke);
  const auto allAs = [&](Kind kind) {
    return Reading{{{fitShape(kind, pointsOf(samples)), false, {samples}, true}}};
  };
  if (boundsOf(stroke).longSide() < kWidestDab) return {allAs(Kind::Point)};

  const RunOdds odds(networks.readAlong(stroke, samples));
  Judge judge(networks, samples, cheapestParses(odds, 1, [](const Run&) { return 0; }).front(), weights);
  std::vector<Reading> readings;
  for (const Parse& parse : cheapestParses(odds, count, std::ref(judge))) {
    Sharer sharer(samples);
    for (const Run& run : parse.runs) sharer.add(run);
    if (std::vector<Piece> pieces = sharer.pieces(); !pieces.empty())
      readings.push_back({std::move(pieces), parse.cost});
  }
  if (readings.empty()) readings.push_back(allAs(Kind::Line));
  for (Reading& reading : readings) reading.pieces.front().wholeStroke = reading.pieces.size() == 1;
  return readings;
}

std::vector<Piece> readStroke(const Networks& networks, const Stroke& stroke) {
  return std::move(readingsOf(networks, stroke, 1).front().pieces);
}

}  // namespace inkcad
