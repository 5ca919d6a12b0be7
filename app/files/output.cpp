#include "app/files/output.h"

#include <format>

#include "app/files/endings.h"
#include "app/files/whole_file.h"
#include "core/error.h"
#include "core/formats/dxf.h"
#include "core/formats/onshape.h"
#include "core/formats/pages.h"

namespace inkcad {
namespace {

std::string encode(const std::filesystem::path& file, const SavedDocument& document,
                   const CutOptions& options) try {
  const Sketch& sketch = document.drawing.sketch;
  if (hasEnding(file, ".inkcad")) return toDocumentJson(document);
  if (hasEnding(file, ".dxf")) return toDxf(sketch, options);
  if (hasEnding(file, ".svg")) return toSvg(sketch, options);
  if (hasEnding(file, ".pdf")) return toPdf(sketch, options);
  if (hasEnding(file, ".onshape.json")) return toOnshapeJson(sketch);
  return toSketchLine(document);
} catch (const Error& error) {
  throw Error(std::format("{}: {}", file.string(), error.what()));
}

}  // namespace

void checkOutput(const std::filesystem::path& file, size_t sketches) {
  if (hasEnding(file, ".jsonl")) return;
  if (std::ranges::none_of(std::array{".inkcad", ".dxf", ".svg", ".pdf", ".json"},
                           [&](const char* ending) { return hasEnding(file, ending); })) {
    throw Error(std::format(
        "{}: the name must end in .inkcad, .dxf, .svg, .pdf, .onshape.json, .json or .jsonl", file.string()));
  }
  if (sketches != 1) {
    throw Error(
        std::format("{}: only .jsonl takes several sketches, and there are {}", file.string(), sketches));
  }
}

void writeDocuments(const std::filesystem::path& file, std::span<const SavedDocument> documents,
                    const CutOptions& options) {
  checkOutput(file, documents.size());
  std::string bytes;
  for (const SavedDocument& document : documents) bytes += encode(file, document, options);
  writeWholeFile(file, bytes);
}

}  // namespace inkcad
