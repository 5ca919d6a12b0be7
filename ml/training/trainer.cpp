#include "ml/training/trainer.h"

#include <ATen/Context.h>
#include <ATen/autocast_mode.h>
#include <ATen/core/grad_mode.h>
#include <ATen/cpu/Utils.h>
#include <torch/csrc/autograd/autograd.h>

#include <chrono>
#include <format>
#include <iostream>
#include <numeric>

#include "core/error.h"
#include "ml/progress_bar.h"
#include "ml/training/learning/optimiser.h"
#include "ml/training/learning/task.h"
#include "ml/training/primitives/real_strokes.h"

namespace inkcad {
namespace {

constexpr size_t kDrawingsInRound = 400;
constexpr int kBatchesInStep = 4;  // Batches hold like examples; a step should see a mix.
constexpr double kWarmUpSteps = 100;

at::Device chooseDevice(const std::string& wanted) {
  if (wanted == "cuda" && !at::hasCUDA()) throw Error("this LibTorch finds no CUDA device");
  return wanted != "cpu" && at::hasCUDA() ? at::Device(at::kCUDA) : at::Device(at::kCPU);
}

bool hasFastBfloat16(at::Device device) {
  if (device.is_cuda()) return true;
  const auto capabilities = at::cpu::get_cpu_capabilities();
  return std::ranges::any_of(std::array{"avx512_bf16", "amx_bf16", "bf16"}, [&](const char* name) {
    return capabilities.contains(name) && capabilities.at(name).toBool();
  });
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

std::unique_ptr<Task> makeTask(const TrainingOptions& options, at::Device device,
                               const std::vector<HandDrawing>& realStrokes = {}) {
  const bool primitive = options.network == "primitive";
  if (options.preset == Preset::Paper)
    return primitive ? makePaperPrimitiveTask(device) : makePaperConstraintTask(device);
  return primitive ? makePrimitiveTask(device, realStrokes) : makeConstraintTask(device);
}

class Trainer {
 public:
  Trainer(const TrainingOptions& options, const std::vector<HandDrawing>& realStrokes)
      : options_(options),
        device_(chooseDevice(options.device)),
        bfloat16_(options.precision == "bfloat16" ||
                  (options.precision == "auto" && hasFastBfloat16(device_))),
        training_(options.data, Split::Training, options.realShare),
        heldOut_(options.data, Split::Validation, 1),
        task_(makeTask(options, device_, realStrokes)),
        averaged_(makeTask(options, device_)),
        optimiser_(task_->weights()) {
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
      batch_ = 0;
      ++round_;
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
      bar.show(progress(), std::format("step {}, loss {:.4f}", step_, recentLoss_));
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
    return {{"step", &step_}, {"round", &round_}, {"batch", &batch_}, {"examples", &examples_}};
  }

  Task::Batch nextBatch() {
    const Timed timed(spent_[0]);
    while (batch_ >= std::ssize(batches_)) {
      if (!batches_.empty()) {
        ++round_;
        batch_ = 0;
      }
      const auto drawings = static_cast<size_t>(std::ceil(kDrawingsInRound * options_.batchScale));
      const std::uint64_t seed = (options_.seed << 32U) + static_cast<std::uint64_t>(round_);
      batches_ = options_.overfit
                     ? task_->batches({}, kValidationSeed, options_.validationDrawings, options_.batchScale)
                     : task_->batches(training_, seed, drawings, options_.batchScale);
    }
    return std::move(batches_[static_cast<size_t>(batch_++)]);
  }

  Gradients gradientsOf(const Task::Batch& batch, double& loss) const {
    at::globalContext().setFlushDenormal(true);  // Faint attention weights would otherwise be very slow.
    const Tensor value = [&] {
      const MixedPrecision precision(device_, bfloat16_);
      return batch.loss();
    }();
    loss = value.item<double>() / (kBatchesInStep * options_.batchScale);
    const auto weights = task_->weights() | std::views::values;
    return torch::autograd::grad({value}, {weights.begin(), weights.end()});
  }

  void takeStep() {
    std::array<Task::Batch, kBatchesInStep> batches;
    for (Task::Batch& batch : batches) {
      batch = nextBatch();
      examples_ += static_cast<int64_t>(batch.examples);
      examplesNow_ += static_cast<double>(batch.examples);
    }
    // A few cores are busier with a batch each than with a share of every small operation.
    const bool batchEach = device_.is_cpu() && options_.threads <= kBatchesInStep;
    std::array<Gradients, kBatchesInStep> gradients;
    std::array<double, kBatchesInStep> losses{};
    std::optional<Timed> timed(spent_[1]);
    at::parallel_for(0, kBatchesInStep, batchEach ? 1 : kBatchesInStep, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) gradients.at(i) = gradientsOf(batches.at(i), losses.at(i));
    });
    timed.emplace(spent_[2]);
    const double loss = std::reduce(losses.begin(), losses.end());
    const double cooling =
        options_.cooldown > 0 ? std::clamp((1 - progress()) / options_.cooldown, 0.0, 1.0) : 1;
    ++step_;
    optimiser_.update(gradients,
                      options_.learningRate * std::min(cooling, static_cast<double>(step_) / kWarmUpSteps),
                      step_);
    recentLoss_ = recentLoss_ == 0 ? loss : std::lerp(recentLoss_, loss, 0.01);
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
                                     step_, examples_, examplesNow_ / (60 * minutes()), recentLoss_);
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
  bool bfloat16_;
  FigureSource training_;
  FigureSource heldOut_;
  std::unique_ptr<Task> task_;
  std::unique_ptr<Task> averaged_;
  Optimiser optimiser_;
  std::vector<Task::Batch> batches_;
  int64_t step_ = 0;
  int64_t round_ = 0;
  int64_t batch_ = 0;
  int64_t examples_ = 0;
  double examplesNow_ = 0;
  double recentLoss_ = 0;
  std::array<double, 3> spent_{};  ///< Seconds on making examples, on the network and on the optimiser.
  Clock::time_point started_ = Clock::now();
};

}  // namespace

void train(const TrainingOptions& options, const std::atomic<bool>& stop) {
  std::vector<HandDrawing> realStrokes;
  if (!options.hands.empty()) realStrokes = labelledRealStrokes(options.hands, options.start.parent_path());
  at::set_num_threads(options.threads);
  at::manual_seed(options.seed);
  Trainer(options, realStrokes).run(stop);
}

}  // namespace inkcad
