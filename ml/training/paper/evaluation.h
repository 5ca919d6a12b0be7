#pragma once

#include <string>

#include "ml/training/paper/model.h"

namespace inkcad {

struct EvaluationOptions {
  std::filesystem::path sketches;  ///< `.jsonl`, exact, with their designers' constraints.
  std::filesystem::path weights;
  Preset preset = Preset::Live;
  std::filesystem::path sheet;  ///< An SVG of the worst cases is written here, unless this is empty.
  std::uint64_t seed = 1;
};

/// The paper's figures under its protocol, as a report to print.
std::string evaluate(const EvaluationOptions& options);

}  // namespace inkcad
