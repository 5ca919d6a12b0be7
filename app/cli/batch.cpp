#include "app/cli/batch.h"

#include <atomic>
#include <format>
#include <future>
#include <iostream>
#include <mutex>
#include <optional>
#include <thread>

#include "app/cli/checks.h"
#include "app/cli/sketch_choice.h"
#include "app/files/endings.h"
#include "app/files/output.h"
#include "app/files/pictures.h"
#include "core/cut/report.h"
#include "core/error.h"
#include "ml/progress_bar.h"
#include "ml/recognise/constrainer.h"
#include "ml/writing/read_page.h"

namespace inkcad {
namespace {

void onEveryCore(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex counting;
  size_t done = 0;
  ProgressBar bar;
  const auto countOne = [&] {
    const std::scoped_lock lock(counting);
    if (100 * (done + 1) / count > 100 * done / count && done + 1 < count)
      bar.show(static_cast<double>(done + 1) / static_cast<double>(count),
               std::format("{} of {}", done + 1, count));
    ++done;
  };
  const auto takeTurns = [&] {
    try {
      for (size_t i = next++; i < count; i = next++) {
        work(i);
        countOne();
      }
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

PictureDrawing readPictureFile(const Networks& networks, const std::filesystem::path& file,
                               const Batch& batch) {
  const DecodedPicture picture = decodePicture(file);
  try {
    return drawingOf(networks, picture, {batch.scale, batch.asDrawn}).value_or(PictureDrawing{});
  } catch (const Error& error) {
    throw Error(file.string() + ": " + error.what());
  }
}

/// What the export preview shows, in one line. If the kerf is refused, that line is thrown as an `Error`.
std::string reportOn(const Drawing& drawing, const std::string& place, const CutOptions& options) {
  constexpr size_t kMostPlaces = 4;
  CutReport report(drawing);
  report.setOptions(options);
  std::string findings;
  for (const Finding& finding : report.findings()) {
    std::string places;
    for (const Vec2 at : finding.places | std::views::take(kMostPlaces))
      places += (places.empty() ? " (at " : "; ") + placeText(at);
    if (!places.empty()) places += finding.places.size() > kMostPlaces ? "; and more)" : ")";
    findings += std::format(" {}{}.", finding.words, places);
  }
  if (const auto& refusal = report.refusal())
    throw Error(std::format("{}: {}.{}", place, refusal->what(), findings));
  const auto& job = report.job();
  const Vec2 size = (job ? job->bounds().size() : Vec2{}) / millimetresIn(options.unit);
  return std::format("{:.6g} × {:.6g} {}.{}", size.x, size.y, nameOf(options.unit), findings);
}

}  // namespace

std::vector<Input> readAll(const Batch& batch) {
  std::vector<Input> inputs;
  for (const auto& file : batch.inputs) {
    std::ranges::move(chosenSketches(readInputs(file), batch.sketch, hasEnding(batch.output, ".jsonl")),
                      std::back_inserter(inputs));
  }
  checkOptions(batch, inputs);
  return inputs;
}

Results resultsOf(const std::vector<Input>& inputs, const Batch& batch) {
  std::optional<Networks> networks;
  if (batch.constrain || std::ranges::any_of(inputs, &Input::isDrawn)) networks.emplace(batch.weights);

  std::vector<SavedDocument> documents(inputs.size());
  std::vector<std::string> remarks(inputs.size());
  onEveryCore(inputs.size(), [&](size_t i) {
    if (const auto* ink = std::get_if<std::vector<Stroke>>(&inputs[i].content)) {
      documents[i] = {
          readPage(*networks, {*ink}, {.pixel = batch.scale.value_or(1), .asDrawn = batch.asDrawn})};
    } else if (const auto* file = std::get_if<std::filesystem::path>(&inputs[i].content)) {
      const PictureDrawing read = readPictureFile(*networks, *file, batch);
      documents[i] = {read.drawing};
      remarks[i] = read.remark;
    } else {
      documents[i] = inputs[i].solvedDocument();
      if (batch.constrain)
        documents[i].drawing.sketch = constrainSketch(*networks, documents[i].drawing.sketch);
    }
    documents[i].id = inputs[i].id;
  });
  return {std::move(documents), std::move(remarks)};
}

void printNote(const std::string& place, const std::string& words) {
  if (!words.empty()) std::cerr << "inkcad: " << place << ": " << words << '\n';
}

void run(const Batch& batch) {
  checkOutput(batch.output, 1);
  const std::vector<Input> inputs = readAll(batch);
  checkOutput(batch.output, inputs.size());
  const auto [documents, remarks] = resultsOf(inputs, batch);
  checkResult(batch, inputs, documents);
  const std::string report =
      isCutFile(batch.output) ? reportOn(documents.front().drawing, inputs.front().place, batch.cut) : "";
  writeDocuments(batch.output, documents, batch.cut);
  for (size_t i = 0; i < inputs.size(); ++i) {
    printNote(inputs[i].place, inputs[i].leftOut);
    printNote(inputs[i].place, remarks[i]);
    for (const Writing& writing : documents[i].drawing.writing.all()) {
      if (report.empty() && !writing.doubt.empty()) printNote(inputs[i].place, writing.warning());
    }
    if (documents[i].drawing.sketch.primitiveCount() == 0)
      printNote(inputs[i].place, "no geometry was found");
  }
  printNote(batch.output.string(), report);
}

}  // namespace inkcad
