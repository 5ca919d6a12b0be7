#include "ml/training/trainer.h"

#include <ATen/Context.h>
#include <ATen/TensorOperators.h>
#include <ATen/autocast_mode.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/stack.h>
#include <torch/csrc/autograd/autograd.h>

#include <chrono>
#include <format>
#include <iostream>
#include <numeric>

#include "core/error.h"
#include "ml/progress_bar.h"
#include "ml/training/learning/batch_stream.h"
#include "ml/training/learning/optimiser.h"
#include "ml/training/learning/task.h"
#include "ml/training/pages/page_task.h"
#include "ml/training/primitives/real_strokes.h"
#include "ml/training/strokes/stroke_task.h"
#include "ml/training/writing/writing_tasks.h"

namespace inkcad {
namespace {

constexpr size_t kDrawingsInRound = 400;
// Batches hold like examples, and a step should see a mix. A GPU takes as long to be handed a batch as to
// work on it, so there the momentum does the mixing.
constexpr int kBatchesInCpuStep = 4;
constexpr int kStepsInReport = 20;  // Reading the loss makes a GPU wait.
constexpr double kWarmUpSteps = 100;

at::Device chooseDevice(const std::string& wanted) {
  if (wanted == "cuda" && !at::hasCUDA()) throw Error("this LibTorch finds no CUDA device");
  return wanted != "cpu" && at::hasCUDA() ? at::Device(at::kCUDA) : at::Device(at::kCPU);
}

/// While it lives, matrix products run in bfloat16.
class MixedPrecision {
 public:
  MixedPrecision(at::Device device, bool enabled) : device_(device.type()) {
    at::autocast::set_autocast_dtype(device_, at::kBFloat16);
    at::autocast::set_autocast_enabled(device_, enabled);
  }
  ~MixedPrecision() {
    at::autocast::set_autocast_enabled(device_, false);
    at::autocast::clear_cache();
  }
  MixedPrecision(const MixedPrecision&) = delete;
  MixedPrecision& operator=(const MixedPrecision&) = delete;

 private:
  at::DeviceType device_;
};

using Clock = std::chrono::steady_clock;

/// Adds the seconds that it lives to a total.
class Timed {
 public:
  explicit Timed(double& total) : total_(total) {}
  ~Timed() { total_ += std::chrono::duration<double>(Clock::now() - started_).count(); }
  Timed(const Timed&) = delete;
  Timed& operator=(const Timed&) = delete;

 private:
  double& total_;
  Clock::time_point started_ = Clock::now();
};

std::unique_ptr<Task> makeTask(const TrainingOptions& options, at::Device device, Split split,
                               const std::vector<HandDrawing>& realStrokes = {}) {
  const std::string& network = options.network;
  const auto handwriting = [&] { return std::make_shared<const Handwriting>(options.handwriting, split); };
  if (options.preset == Preset::Paper)
    return network == "primitive" ? makePaperPrimitiveTask(device) : makePaperConstraintTask(device);
  if (network == "primitive") return makePrimitiveTask(device, realStrokes);
  if (network == "stroke") return makeStrokeTask(device, realStrokes);
  if (network == "picture") return makePictureTask(device);
  if (network == "page") return makePageTask(device, handwriting());
  if (network == "text") return makeTextTask(device, handwriting());
  if (network == "role") return makeRoleTask(device, handwriting(), options.doodles);
  if (network == "target") return makeTargetTask(device, handwriting());
  return makeConstraintTask(device);
}

class Trainer {
 public:
  Trainer(const TrainingOptions& options, const std::vector<HandDrawing>& realStrokes)
      : options_(options),
        device_(chooseDevice(options.device)),
        training_(options.data, Split::Training, options.realShare),
        heldOut_(options.data, Split::Validation, 1),
        task_(makeTask(options, device_, Split::Training, realStrokes)),
        averaged_(makeTask(options, device_, Split::Validation)),
        optimiser_(task_->weights()),
        stream_([this](int64_t round) { return batchesOfRound(round); },
                device_.is_cpu() ? 0 : options.threads) {
    bfloat16_ = options.precision == "bfloat16" || (options.precision == "auto" && isBfloat16Faster());
    std::filesystem::create_directories(options.run);
    if (std::filesystem::exists(checkpointFile())) {
      const auto notes = loadWeights(checkpointFile(), optimiser_.state());
      for (const auto& [name, counter] : counters()) *counter = std::stoll(notes.at(name));
    } else if (!options.start.empty()) {
      // Going on from its round gives drawings that those weights have not seen.
      auto notes = loadWeights(options.start, task_->weights());
      copyTensors(task_->weights(), optimiser_.average());
      for (const auto& [name, counter] : counters()) {
        *counter = notes.contains(name) ? std::stoll(notes[name]) : 0;
      }
      step_ = 0;
      stream_.place.batch = 0;
      ++stream_.place.round;
    }
    std::cout << std::format(
                     "{} network on {} in {}, with {} real sketches and {} real strokes, from step {}\n",
                     options.network, device_.str(), bfloat16_ ? "bfloat16" : "float32",
                     training_.realCount(), realStrokes.size(), step_)
              << std::flush;
  }

  void run(const std::atomic<bool>& stop) {
    ProgressBar bar;
    double nextValidation = options_.validateEveryMinutes;
    while (!stop && progress() < 1 && minutes() < options_.minutes) {
      takeStep();
      if (step_ % kStepsInReport == 1)
        bar.show(progress(), std::format("step {}, loss {:.4f}", step_, recentLoss()));
      if (minutes() < nextValidation) continue;
      nextValidation += options_.validateEveryMinutes;
      bar.print(saveAndValidate());
    }
    bar.print(saveAndValidate());
  }

 private:
  std::filesystem::path checkpointFile() const { return options_.run / (options_.network + ".checkpoint"); }
  double minutes() const { return std::chrono::duration<double>(Clock::now() - started_).count() / 60; }

  double progress() const {
    return options_.steps > 0 ? static_cast<double>(step_) / static_cast<double>(options_.steps)
                              : minutes() / options_.minutes;
  }

  std::map<std::string, int64_t*> counters() {
    return {{"step", &step_},
            {"round", &stream_.place.round},
            {"batch", &stream_.place.batch},
            {"examples", &examples_}};
  }

  double recentLoss() const { return recentLoss_.defined() ? recentLoss_.item<double>() : 0; }

  std::vector<Task::Batch> batchesOfRound(int64_t round) const {
    if (options_.overfit)
      return task_->batches({}, kValidationSeed, options_.validationDrawings, options_.batchScale);
    const auto drawings = static_cast<size_t>(std::ceil(kDrawingsInRound * options_.batchScale));
    return task_->batches(training_, (options_.seed << 32U) + static_cast<std::uint64_t>(round), drawings,
                          options_.batchScale);
  }

  /// Having the instructions is not enough: it depends on what the libraries make of them.
  bool isBfloat16Faster() const {
    constexpr double kWorthIt = 0.85;  // Clear of the noise, so that one machine always chooses alike.
    // A run that is to be repeatable must not depend on the clock.
    if (device_.is_cuda() || options_.steps > 0 || options_.minutes == 0) return device_.is_cuda();
    const std::vector<Task::Batch> trial =
        task_->batches({}, kValidationSeed, kDrawingsInRound / 10, options_.batchScale);
    const auto seconds = [&](bool bfloat16) {
      std::array<double, 3> tries{};
      Tensor loss;
      for (double& spent : tries) {
        const Timed timed(spent);
        gradientsOf(trial.at(0), bfloat16, loss);
      }
      return std::ranges::min(tries);
    };
    return seconds(true) < kWorthIt * seconds(false);
  }

  Gradients gradientsOf(const Task::Batch& batch, bool bfloat16, Tensor& loss) const {
    at::globalContext().setFlushDenormal(true);  // Faint attention weights would otherwise be very slow.
    const Tensor value = [&] {
      const MixedPrecision precision(device_, bfloat16);
      return batch.loss();
    }();
    loss = value.detach();
    const auto weights = task_->weights() | std::views::values;
    return torch::autograd::grad({value}, {weights.begin(), weights.end()});
  }

  void takeStep() {
    std::optional<Timed> timed(spent_[0]);
    std::vector<Task::Batch> batches(device_.is_cpu() ? kBatchesInCpuStep : 1);
    for (Task::Batch& batch : batches) {
      batch = stream_.next();
      examples_ += static_cast<int64_t>(batch.examples);
      examplesNow_ += static_cast<double>(batch.examples);
    }
    // A few cores are busier with a batch each than with a share of every small operation.
    const int64_t count = std::ssize(batches);
    std::vector<Gradients> gradients(batches.size());
    std::vector<Tensor> losses(batches.size());
    timed.emplace(spent_[1]);
    at::parallel_for(0, count, options_.threads <= count ? 1 : count, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) gradients[i] = gradientsOf(batches[i], bfloat16_, losses[i]);
    });
    timed.emplace(spent_[2]);
    const Tensor loss = at::stack(losses).mean().to(at::kFloat).nan_to_num() / options_.batchScale;
    const double cooling =
        options_.cooldown > 0 ? std::clamp((1 - progress()) / options_.cooldown, 0.0, 1.0) : 1;
    ++step_;
    optimiser_.update(gradients,
                      options_.learningRate * std::min(cooling, static_cast<double>(step_) / kWarmUpSteps),
                      step_);
    recentLoss_ = recentLoss_.defined() ? recentLoss_.lerp(loss, 0.01) : loss;
  }

  std::string saveAndValidate() {
    std::map<std::string, std::string> notes;
    for (const auto& [name, counter] : counters()) notes[name] = std::to_string(*counter);
    writeTensors(checkpointFile(), {optimiser_.state(), notes}, at::kFloat);
    writeTensors(options_.run / (options_.network + ".safetensors"), {optimiser_.average(), notes},
                 at::kHalf);

    const at::NoGradGuard noGradients;
    copyTensors(optimiser_.average(), averaged_->weights());
    std::string report = std::format("{:.1f} min, step {}, {} examples ({:.0f}/s), loss {:.4f}", minutes(),
                                     step_, examples_, examplesNow_ / (60 * minutes()), recentLoss());
    const double all = std::max(1e-9, std::reduce(spent_.begin(), spent_.end())) / 100;
    report += std::format(" | time: drawing {:.0f}%, network {:.0f}%, optimiser {:.0f}%", spent_[0] / all,
                          spent_[1] / all, spent_[2] / all);
    const auto addFigures = [&](const char* title, const FigureSource& source) {
      report += title;
      for (const auto& [name, value] : averaged_->validate(source, options_.validationDrawings)) {
        report += std::format(" {} {:.1f}", name, value);
      }
    };
    addFigures(" | generated:", FigureSource{});
    if (heldOut_.realCount() > 0) addFigures(" | real:", heldOut_);
    return report;
  }

  TrainingOptions options_;
  at::Device device_;
  bool bfloat16_ = false;
  FigureSource training_;
  FigureSource heldOut_;
  std::unique_ptr<Task> task_;
  std::unique_ptr<Task> averaged_;
  Optimiser optimiser_;
  BatchStream stream_;
  int64_t step_ = 0;
  int64_t examples_ = 0;
  double examplesNow_ = 0;
  Tensor recentLoss_;
  std::array<double, 3> spent_{};  ///< Seconds on making examples, on the network and on the optimiser.
  Clock::time_point started_ = Clock::now();
};

}  // namespace

void train(const TrainingOptions& options, const std::atomic<bool>& stop) {
  std::vector<HandDrawing> realStrokes;
  if (!options.hands.empty()) realStrokes = labelledRealStrokes(options.hands, options.labeller);
  // Beside a GPU, the threads make examples.
  at::set_num_threads(chooseDevice(options.device).is_cpu() ? options.threads : 1);
  // cuDNN plans its attention afresh for each new length.
  at::globalContext().setSDPUseCuDNN(false);
  at::globalContext().setAllowTF32CuBLAS(true);
  at::manual_seed(options.seed);
  Trainer(options, realStrokes).run(stop);
}

}  // namespace inkcad
