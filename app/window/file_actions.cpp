#include "app/window/file_actions.h"

#include <QFileDialog>
#include <QMessageBox>
#include <format>

#include "app/document/document.h"
#include "app/files/endings.h"
#include "app/files/input.h"
#include "app/files/output.h"
#include "core/error.h"
#include "core/sketch/contours.h"
#include "widgets/canvas/canvas.h"

namespace inkcad {
namespace {

struct Format {
  const char* filter;
  const char* ending;
  DxfOptions dxf;
};

constexpr std::array<Format, 1> kSaveFormats{{{"Sketch (*.json)", "json", {}}}};
constexpr std::array<Format, 3> kExportFormats{{
    {"DXF for cutting (*.dxf)", "dxf", {}},
    {"DXF with construction geometry (*.dxf)", "dxf", {.construction = true}},
    {"Onshape feature (*.onshape.json)", "onshape.json", {}},
}};

struct Destination {
  QString file;
  Format format;
};

std::optional<Destination> askWhereToWrite(QWidget* window, const QString& title, const QFileInfo& last,
                                           std::span<const Format> formats) {
  QFileDialog dialog(window, title, last.path());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  QStringList filters;
  for (const Format& format : formats) filters << format.filter;
  const auto formatOf = [&](const QString& filter) {
    return formats[std::max<qsizetype>(0, filters.indexOf(filter))];
  };
  dialog.setNameFilters(filters);
  dialog.setDefaultSuffix(formats.front().ending);
  dialog.selectFile(last.baseName().isEmpty() ? QStringLiteral("sketch") : last.baseName());
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                   [&](const QString& filter) { dialog.setDefaultSuffix(formatOf(filter).ending); });
  if (dialog.exec() != QDialog::Accepted) return {};
  return Destination{dialog.selectedFiles().constFirst(), formatOf(dialog.selectedNameFilter())};
}

bool isSketchFile(const QString& file) {
  return hasEnding(toPath(file), ".json") && !hasEnding(toPath(file), ".onshape.json");
}

}  // namespace

void showProblem(QWidget* window, const QString& title, const QString& cause) {
  auto* box = new QMessageBox(QMessageBox::Warning, title, cause, QMessageBox::Ok, window);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

FileActions::FileActions(Document& document, Canvas& canvas, QWidget* window)
    : QObject(window), document_(document), canvas_(canvas), window_(window) {}

bool FileActions::hasUnsavedWork() const {
  return document_.busy() || (document_.sketch().primitiveCount() > 0 && document_.sketch() != onDisk_);
}

QString FileActions::sketchName() const {
  return savedFile_.isEmpty() ? tr("Untitled") : QFileInfo(savedFile_).fileName();
}

bool FileActions::mayDiscard() {
  if (!hasUnsavedWork()) return true;
  QMessageBox question(QMessageBox::Question, tr("Keep this sketch?"),
                       tr("This sketch has changes that are not saved."),
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);

  const int answer = question.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::startNew() {
  if (!mayDiscard()) return;
  lastFile_.clear();
  savedFile_.clear();
  document_.reset({});
  canvas_.zoomToFit();
}

void FileActions::askToOpen() {
  if (!mayDiscard()) return;
  const QString file = QFileDialog::getOpenFileName(window_, tr("Open"), QFileInfo(lastFile_).path(),
                                                    tr("Sketches and ink (*.json *.jsonl *.ndjson)"));
  if (!file.isEmpty()) open(toPath(file));
}

void FileActions::open(const std::filesystem::path& file) try {
  const std::vector<Input> inputs = readInputs(file);
  if (inputs.size() > 1) {
    throw Error(std::format("{}: holds {} drawings, and the window shows one", file.string(), inputs.size()));
  }
  lastFile_ = toQString(file);
  savedFile_ = isSketchFile(lastFile_) ? lastFile_ : QString();
  const auto* sketch = std::get_if<Sketch>(&inputs.front());
  onDisk_ = sketch != nullptr ? *sketch : Sketch{};
  document_.reset(onDisk_);
  Bounds bounds = onDisk_.bounds();
  if (const auto* ink = std::get_if<std::vector<Stroke>>(&inputs.front())) {
    for (const Stroke& stroke : *ink) document_.addStroke({stroke});
    bounds = boundsOf(*ink);
  }
  Viewport view;
  view.fit(bounds, canvas_.size());
  canvas_.setViewport(view);
} catch (const Error& error) {
  showProblem(window_, tr("Cannot open"), QString::fromUtf8(error.what()));
}

bool FileActions::write(const QString& file, const DxfOptions& options) try {
  document_.finishWaiting();
  writeSketches(toPath(file), std::array{document_.sketch()}, options);
  lastFile_ = file;
  if (isSketchFile(file)) {
    savedFile_ = file;
    onDisk_ = document_.sketch();
  }
  QString report = tr("Wrote %1").arg(QFileInfo(file).fileName());
  if (hasEnding(toPath(file), ".dxf")) {
    const auto open = std::ranges::count(cutContours(document_.sketch()), false, &Contour::closed);
    if (open > 0) report += tr(". Paths that are not closed: %1").arg(open);
  }
  emit written(report);
  return true;
} catch (const Error& error) {
  showProblem(window_, tr("Cannot write the file"), QString::fromUtf8(error.what()));
  return false;
}

bool FileActions::save() { return savedFile_.isEmpty() ? askToSave() : write(savedFile_); }

bool FileActions::askToSave() {
  const auto destination = askWhereToWrite(window_, tr("Save"), QFileInfo(lastFile_), kSaveFormats);
  return destination && write(destination->file) && isSketchFile(destination->file);
}

void FileActions::askToExport() {
  const auto destination = askWhereToWrite(window_, tr("Export"), QFileInfo(lastFile_), kExportFormats);
  if (destination) write(destination->file, destination->format.dxf);
}

}  // namespace inkcad
