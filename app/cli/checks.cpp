#include "app/cli/checks.h"

#include <format>

#include "app/files/endings.h"
#include "core/error.h"

namespace inkcad {
namespace {

void checkNotEmpty(const Batch& batch, std::span<const Input> inputs,
                   std::span<const SavedDocument> documents) {
  const Input& input = inputs.front();
  const Drawing& drawing = documents.front().drawing;
  if (std::ranges::all_of(documents,
                          [](const auto& each) { return each.drawing.sketch.primitiveCount() == 0; })) {
    // A script counts on a line for each drawing, so only the loss of an earlier file stops a batch.
    if (hasEnding(batch.output, ".jsonl") && !std::filesystem::exists(batch.output)) return;
    const bool keepsWork = !input.isDrawn() && (drawing.ink.size() > 0 || drawing.picture.jpeg);
    if (hasEnding(batch.output, ".inkcad") && keepsWork) return;
    throw Error(std::format("{}: no geometry was found{}{}", input.place,
                            inputs.size() > 1 ? ", here or in the other drawings" : "",
                            input.leftOut.empty() ? "" : ". " + input.leftOut));
  }
  if (isCutFile(batch.output) && !batch.cut.construction &&
      std::ranges::none_of(drawing.sketch.primitives(), isCut)) {
    throw Error(input.place +
                ": there is nothing to cut; --construction writes construction geometry and points");
  }
}

}  // namespace

bool isCutFile(const std::filesystem::path& file) {
  return hasEnding(file, ".dxf") || hasEnding(file, ".svg") || hasEnding(file, ".pdf");
}

void checkOptions(const Batch& batch, std::span<const Input> inputs) {
  const auto onlyIf = [&](bool acts, std::initializer_list<const char*> options, const char* use) {
    for (const char* option : options) {
      if (!acts && batch.given.contains(option))
        throw Error(std::format("{} does nothing here: it is only for {}", option, use));
    }
  };
  const bool drawn = std::ranges::any_of(inputs, &Input::isDrawn);
  onlyIf(drawn, {"--scale", "--as-drawn"}, "reading ink and pictures");
  onlyIf(drawn || batch.constrain, {"--weights"}, "reading ink and pictures, and for constrain");
  onlyIf(isCutFile(batch.output), {"--kerf", "--construction", "--splines-as-arcs"},
         "writing .dxf, .svg and .pdf");
  onlyIf(hasEnding(batch.output, ".dxf"), {"--inches", "--r12"}, "writing .dxf");
}

void checkResult(const Batch& batch, std::span<const Input> inputs,
                 std::span<const SavedDocument> documents) {
  checkNotEmpty(batch, inputs, documents);
  try {
    checkReadable(batch.output, documents);
  } catch (const Error& error) {
    throw Error(std::format("{}: is not written, as it could not be read again: {}", batch.output.string(),
                            error.what()));
  }
}

}  // namespace inkcad
