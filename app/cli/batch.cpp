#include "app/cli/batch.h"

#include <atomic>
#include <future>
#include <optional>
#include <thread>

#include "app/files/input.h"
#include "app/files/output.h"
#include "app/files/pictures.h"
#include "core/error.h"
#include "ml/recognise/constrainer.h"
#include "ml/recognise/recogniser.h"

namespace inkcad {
namespace {

void onEveryCore(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto takeTurns = [&] {
    try {
      for (size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  for (size_t i = 1; i < std::min<size_t>(count, std::thread::hardware_concurrency()); ++i) {
    helpers.push_back(std::async(std::launch::async, takeTurns));
  }
  takeTurns();
  for (std::future<void>& helper : helpers) helper.get();
}

Drawing readPictureFile(const Networks& networks, const std::filesystem::path& file, double scale) {
  const DecodedPicture picture = decodePicture(file);
  try {
    return drawingOf(networks, picture.image, scale * picture.pixel).value_or(Drawing{});
  } catch (const Error& error) {
    throw Error(file.string() + ": " + error.what());
  }
}

}  // namespace

void run(const Batch& batch) {
  checkOutput(batch.output, 1);
  std::vector<Input> inputs;
  for (const auto& file : batch.inputs) std::ranges::move(readInputs(file), std::back_inserter(inputs));
  checkOutput(batch.output, inputs.size());

  std::optional<Networks> networks;
  const auto isDrawn = [](const Input& input) { return !std::holds_alternative<SavedDocument>(input); };
  if (batch.constrain || std::ranges::any_of(inputs, isDrawn)) networks.emplace(batch.weights);

  std::vector<SavedDocument> documents(inputs.size());
  onEveryCore(inputs.size(), [&](size_t i) {
    if (const auto* ink = std::get_if<std::vector<Stroke>>(&inputs[i])) {
      documents[i] = {recognise(*networks, *ink, batch.scale)};
      return;
    }
    if (const auto* file = std::get_if<std::filesystem::path>(&inputs[i])) {
      documents[i] = {readPictureFile(*networks, *file, batch.scale)};
      return;
    }
    documents[i] = std::get<SavedDocument>(inputs[i]);
    if (batch.constrain)
      documents[i].drawing.sketch = constrainSketch(*networks, documents[i].drawing.sketch);
  });
  writeDocuments(batch.output, documents, batch.cut);
}

}  // namespace inkcad
