#include "app/files/output.h"

#include <QSaveFile>
#include <format>

#include "app/files/endings.h"
#include "core/error.h"
#include "core/formats/onshape.h"
#include "core/formats/sketch_json.h"

namespace inkcad {
namespace {

std::string encode(const std::filesystem::path& file, const Sketch& sketch, const DxfOptions& options) {
  if (hasEnding(file, ".dxf")) return toDxf(sketch, options);
  if (hasEnding(file, ".onshape.json")) return toOnshapeJson(sketch);
  return toSketchJson(sketch) + "\n";
}

}  // namespace

void checkOutput(const std::filesystem::path& file, size_t sketches) {
  if (hasEnding(file, ".jsonl")) return;
  if (!hasEnding(file, ".dxf") && !hasEnding(file, ".json")) {
    throw Error(std::format("{}: the name must end in .dxf, .onshape.json, .json or .jsonl", file.string()));
  }
  if (sketches != 1) {
    throw Error(
        std::format("{}: only .jsonl takes several sketches, and there are {}", file.string(), sketches));
  }
}

void writeSketches(const std::filesystem::path& file, std::span<const Sketch> sketches,
                   const DxfOptions& options) {
  checkOutput(file, sketches.size());
  QSaveFile output(toQString(file));
  if (output.open(QIODevice::WriteOnly)) {
    for (const Sketch& sketch : sketches) {
      output.write(QByteArray::fromStdString(encode(file, sketch, options)));
    }
    if (output.commit()) return;
  }
  throw Error(std::format("{}: cannot be written: {}", file.string(), output.errorString().toStdString()));
}

}  // namespace inkcad
