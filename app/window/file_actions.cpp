#include "app/window/file_actions.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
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

struct ExportChoice {
  const char* filter;
  const char* ending;
  DxfOptions dxf;
};

constexpr std::array<ExportChoice, 4> kExportChoices{{
    {"DXF for cutting (*.dxf)", "dxf", {}},
    {"DXF with construction geometry (*.dxf)", "dxf", {.construction = true}},
    {"Onshape feature (*.onshape.json)", "onshape.json", {}},
    {"Sketch that InkCAD can open again (*.json)", "json", {}},
}};

const ExportChoice& choiceNamed(const QString& filter) {
  const auto* found = std::ranges::find_if(
      kExportChoices, [&](const ExportChoice& choice) { return filter == choice.filter; });
  return found == kExportChoices.end() ? kExportChoices.front() : *found;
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

bool FileActions::hasUnexportedWork() const {
  return document_.busy() || (document_.sketch().primitiveCount() > 0 && document_.sketch() != onDisk_);
}

bool FileActions::mayDiscard() {
  if (!hasUnexportedWork()) return true;
  QMessageBox question(QMessageBox::Question, tr("Keep this sketch?"),
                       tr("This sketch has changes that are not in any file."),
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
  question.button(QMessageBox::Save)->setText(tr("Export…"));
  const int answer = question.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && askToExport());
}

void FileActions::startNew() {
  if (!mayDiscard()) return;
  lastFile_.clear();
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
  if (inputs.size() > 1)
    throw Error(std::format("{}: holds {} drawings, and the window shows one", file.string(), inputs.size()));
  lastFile_ = toQString(file);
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

bool FileActions::askToExport() try {
  QFileDialog dialog(window_, tr("Export"), QFileInfo(lastFile_).path());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  QStringList filters;
  for (const ExportChoice& choice : kExportChoices) filters << choice.filter;
  dialog.setNameFilters(filters);
  dialog.setDefaultSuffix(kExportChoices.front().ending);
  dialog.selectFile(lastFile_.isEmpty() ? tr("sketch") : QFileInfo(lastFile_).baseName());
  connect(&dialog, &QFileDialog::filterSelected, this,
          [&](const QString& filter) { dialog.setDefaultSuffix(choiceNamed(filter).ending); });
  if (dialog.exec() != QDialog::Accepted) return false;

  const QString file = dialog.selectedFiles().constFirst();
  document_.finishWaiting();
  writeSketches(toPath(file), std::array{document_.sketch()}, choiceNamed(dialog.selectedNameFilter()).dxf);
  lastFile_ = file;
  onDisk_ = document_.sketch();
  QString report = tr("Exported %1").arg(QFileInfo(file).fileName());
  const auto open = std::ranges::count(cutContours(onDisk_), false, &Contour::closed);
  if (hasEnding(toPath(file), ".dxf") && open > 0) report += tr(". Paths that are not closed: %1").arg(open);
  emit exported(report);
  return true;
} catch (const Error& error) {
  showProblem(window_, tr("Cannot export"), QString::fromUtf8(error.what()));
  return false;
}

}  // namespace inkcad
