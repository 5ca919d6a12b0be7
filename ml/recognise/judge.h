#pragma once

#include <map>

#include "core/geometry/landmarks.h"
#include "ml/recognise/networks.h"
#include "ml/strokes/parse.h"

namespace inkcad {

/// What weighs beside the stroke network's own odds, in log-odds. Each was set by a few trials on labelled
/// strokes; the ablation sets them to 0 in turn.
struct JudgeWeights {
  double misfit = 3;     ///< For each time the usual wobble that a run strays beyond it.
  double smallness = 4;  ///< For a line or an arc that is lost in this hand's noise.
  double spline = 1;     ///< For a free curve, which fits anything.
  double dissent = 0.4;  ///< For each token of the primitive network that sees something else.
};

/// The cost of taking a run of a stroke's samples for what it says it is.
class Judge {
 public:
  /// `first` is the stroke network's own choice, which shows how steady the hand is.
  Judge(const Networks& networks, const Stroke& samples, const Parse& first, const JudgeWeights& weights);

  double operator()(const Run& run);

 private:
  /// What a token of the primitive network sees at a sample.
  struct Vote {
    size_t sample;
    Landmarks landmarks;
    std::array<float, kKindCount> kinds;
  };

  double errorOf(const Run& run, Kind kind) const;
  double misfitOf(const Run& run) const;
  double smallnessOf(const Run& run) const;
  double dissentFrom(const Run& run) const;
  Landmarks landmarksOf(const Run& run) const;

  JudgeWeights weights_;
  std::vector<Vec2> points_;
  Window window_;
  double noise_ = 0;  ///< How far the ink usually is from its primitive, in pixels.
  std::vector<Vote> votes_;
  std::map<std::tuple<size_t, size_t, RunKind>, double> costs_;
};

}  // namespace inkcad
