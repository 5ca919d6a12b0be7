#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "ml/training/paper/model.h"

namespace inkcad {

struct TrainingOptions {
  std::string network;  ///< Also the name of its files.
  Preset preset = Preset::Live;
  bool overfit = false;  ///< Trains on the validation drawings, to prove that the network can learn at all.
  std::filesystem::path run;                ///< The folder for the weights and the checkpoint.
  std::filesystem::path start;              ///< Weights to begin with, where the run has no checkpoint.
  std::vector<std::filesystem::path> data;  ///< Real sketches.
  std::filesystem::path hands;              ///< Real drawings.
  std::filesystem::path labeller = "assets/weights";  ///< The folder of the networks that help to label them.
  std::filesystem::path handwriting;                  ///< Real characters.
  std::filesystem::path doodles;                      ///< Real drawings with no writing in them.
  double realShare = 0.35;
  std::uint64_t seed = 1;
  double minutes = 10;
  std::int64_t steps =
      0;  ///< If positive, the run ends at this step, and the rate follows steps and not the clock.
  double learningRate = 3e-3;
  double cooldown = 0.5;  ///< The last share of the run, in which the rate falls to nothing.
  double batchScale = 1;
  double validateEveryMinutes = 5;
  size_t validationDrawings = 600;
  int threads = 1;
  std::string device = "auto";     ///< "auto", "cpu" or "cuda".
  std::string precision = "auto";  ///< "auto", "float32" or "bfloat16".
};

/// Trains until the time or the steps run out, or `stop` is set. Writes `<network>.safetensors` and a
/// checkpoint to the run's folder at every validation; a later call resumes from the checkpoint.
void train(const TrainingOptions& options, const std::atomic<bool>& stop);

}  // namespace inkcad
