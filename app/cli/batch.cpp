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
  const auto isInk = [](const Input& input) { return !std::holds_alternative<SavedDocument>(input); };
  if (batch.constrain || std::ranges::any_of(inputs, isInk)) networks.emplace(batch.weights);

  std::vector<SavedDocument> documents(inputs.size());
  onEveryCore(inputs.size(), [&](size_t i) {
    if (const auto* ink = std::get_if<std::vector<Stroke>>(&inputs[i])) {
      documents[i] = {recognise(*networks, *ink, batch.scale)};
      return;
    }
    documents[i] = std::get<SavedDocument>(inputs[i]);
    if (batch.constrain)
      documents[i].drawing.sketch = constrainSketch(*networks, documents[i].drawing.sketch);
  });
  writeDocuments(batch.output, documents, batch.cut);
}

}  // namespace inkcad
