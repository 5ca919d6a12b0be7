#pragma once

#include <string>

#include "core/cut/cut_job.h"
#include "core/cut/faults.h"
#include "core/cut/kerf_error.h"
#include "core/cut/regions.h"
#include "core/ink/drawing.h"

namespace inkcad {

/// One thing that a person should know before cutting.
struct Finding {
  enum class Topic : std::uint8_t {
    Summary,
    SharedEdge,
    Touch,
    OpenEnd,
    Overlap,
    Crossing,
    Doubt,
    Unsized,
    LeftOut
  };

  Topic topic;
  std::string words;
  std::vector<Vec2> places;  ///< Of those that are at a point.
};

/// What the export preview shows and the command line prints about a drawing.
class CutReport {
 public:
  explicit CutReport(const Drawing& drawing);

  /// Works out the job, or else the refusal.
  void setOptions(const CutOptions& options);

  const std::optional<CutJob>& job() const { return job_; }
  const std::optional<KerfError>& refusal() const { return refusal_; }
  std::vector<Finding> findings() const;

  const Drawing& drawing() const { return drawing_; }
  const Regions& regions() const { return regions_; }
  const Faults& faults() const { return faults_; }
  const std::vector<Id>& unsized() const { return unsized_; }

 private:
  Drawing drawing_;
  Regions regions_;
  Faults faults_;
  std::vector<Id> unsized_;
  bool construction_ = false;
  std::optional<CutJob> job_;
  std::optional<KerfError> refusal_;
};

}  // namespace inkcad
