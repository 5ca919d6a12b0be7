#include "app/cli/batch.h"

#include <atomic>
#include <future>
#include <optional>
#include <thread>

#include "app/files/input.h"
#include "app/files/output.h"
#include "ml/recognise/constrainer.h"
#include "ml/recognise/recogniser.h"

namespace inkcad {
namespace {

void onEveryCore(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto takeTurns = [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> helpers;
  for (size_t i = 1; i < std::min<size_t>(count, std::thread::hardware_concurrency()); ++i) {
    helpers.push_back(std::async(std::launch::async, takeTurns));
  }
  takeTurns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

void run(const Batch& batch) {
  checkOutput(batch.output, 1);
  std::vector<Input> inputs;
  for (const auto& file : batch.inputs) std::ranges::move(readInputs(file), std::back_inserter(inputs));
  checkOutput(batch.output, inputs.size());

  std::optional<Networks> networks;
  const auto isInk = [](const Input& input) { return !std::holds_alternative<Sketch>(input); };
  if (batch.constrain || std::ranges::any_of(inputs, isInk)) networks.emplace(batch.weights);

  std::vector<Sketch> sketches(inputs.size());
  onEveryCore(inputs.size(), [&](size_t i) {
    sketches[i] = std::visit(
        Match{[&](const std::vector<Stroke>& ink) { return recognise(*networks, ink, batch.scale); },
              [&](const Sketch& sketch) {
                return batch.constrain ? constrainSketch(*networks, sketch) : sketch;
              }},
        inputs[i]);
  });
  writeSketches(batch.output, sketches, batch.dxf);
}

}  // namespace inkcad
