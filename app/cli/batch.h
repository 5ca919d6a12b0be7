#pragma once

#include <filesystem>

#include "app/files/input.h"
#include "core/cut/cut_job.h"

namespace inkcad {

struct Batch {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::filesystem::path weights;
  bool constrain = false;  ///< Infer constraints for sketches too; ink always gets them.
  double scale = 1;        ///< Millimetres in a pixel of ink.
  CutOptions cut;
};

std::vector<Input> readAll(const Batch& batch);

/// Recognised or solved on every core, with a bar on a terminal. What an input lost is listed on the error
/// stream.
std::vector<SavedDocument> documentsOf(const std::vector<Input>& inputs, const Batch& batch);

/// `inkcad convert` and `inkcad constrain`. A failure throws and leaves the output as it was.
void run(const Batch& batch);

}  // namespace inkcad
