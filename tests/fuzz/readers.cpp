#include <QFile>
#include <QTemporaryDir>

#include "app/files/endings.h"
#include "app/files/input.h"
#include "app/files/pictures.h"
#include "core/cut/faults.h"
#include "core/error.h"
#include "core/formats/dxf.h"
#include "core/formats/onshape.h"
#include "core/formats/pages.h"
#include "ml/network/tensor_file.h"
#include "ml/recognise/recogniser.h"
#include "tests/support/pen.h"

namespace inkcad::testing {
namespace {

/// What is read must also survive everything that is done with it next.
void use(const Input& input) {
  SavedDocument document;
  if (const auto* ink = std::get_if<std::vector<Stroke>>(&input.content)) {
    document.drawing = recognise(shippedNetworks(), *ink);
  } else if (const auto* file = std::get_if<std::filesystem::path>(&input.content)) {
    // Large pictures are sound but slow, and would use up the fuzzer's time.
    const QImage image = decodePicture(*file).image;
    document.drawing = drawingOf(shippedNetworks(), {image.copy(image.rect() & QRect(0, 0, 200, 200))})
                           .value_or(PictureDrawing{})
                           .drawing;
  } else {
    document = input.solvedDocument();
  }
  const Sketch& sketch = document.drawing.sketch;
  toDocumentJson(document);
  toOnshapeJson(sketch);
  toSvg(sketch, {.construction = true});
  faultsOf(sketch);
  toDxf(sketch, {.kerf = 0.1});
}

}  // namespace
}  // namespace inkcad::testing

/// `INKCAD_FUZZ` is the ending of the kind of file, which picks the reader.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) try {
  static const QTemporaryDir folder;
  QFile file(folder.filePath("input." + qEnvironmentVariable("INKCAD_FUZZ", "json")));
  if (!file.open(QIODevice::WriteOnly) ||
      file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) < 0)
    std::abort();
  file.close();
  const std::filesystem::path path = inkcad::toPath(file.fileName());
  if (inkcad::hasEnding(path, ".safetensors")) {
    inkcad::readTensors(path);
  } else {
    std::ranges::for_each(inkcad::readInputs(path), inkcad::testing::use);
  }
  return 0;
} catch (const inkcad::Error&) {
  return 0;
}
