#include "app/window/file_actions.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <format>

#include "app/document/document.h"
#include "app/document/fault.h"
#include "app/document/ink_task.h"
#include "app/document/picture_task.h"
#include "app/files/endings.h"
#include "app/files/input.h"
#include "app/files/output.h"
#include "app/files/pictures.h"
#include "app/window/send_dialog.h"
#include "app/window/settings.h"
#include "app/window/sketch_picker.h"
#include "widgets/canvas/canvas.h"

namespace inkcad {
namespace {

int ask(QWidget* window, const QString& title, const QString& question,
        QMessageBox::StandardButtons answers) {
  QMessageBox box(QMessageBox::Question, title, question, answers, window);
  box.setTextFormat(Qt::PlainText);
  return box.exec();
}

/// Yes replaces a file. No is the default, so that Enter loses nobody's work, and `otherwise` is its label.
int askToReplace(QWidget* window, const QString& title, const QString& question, const QString& otherwise,
                 QMessageBox::StandardButtons more = {}) {
  QMessageBox box(QMessageBox::Warning, title, question, more | QMessageBox::Yes | QMessageBox::No, window);
  box.setTextFormat(Qt::PlainText);
  box.button(QMessageBox::Yes)->setText(FileActions::tr("&Replace"));
  box.button(QMessageBox::No)->setText(otherwise);
  box.setDefaultButton(QMessageBox::No);
  return box.exec();
}

Original asItIsNow(const QString& file) { return {file, QFileInfo(file).lastModified()}; }

}  // namespace

void showProblem(QWidget* window, const QString& title, const QString& cause) {
  auto* box = new QMessageBox(QMessageBox::Warning, title, cause, QMessageBox::Ok, window);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

FileActions::FileActions(Document& document, Canvas& canvas, QWidget* window)
    : document_(document), canvas_(canvas), stage_(canvas.stage()), window_(window), recovery_([this] {
        return hasUnsavedWork() ? std::optional(Recovery::Work{snapshot(), saved_}) : std::nullopt;
      }) {
  connect(&document, &Document::changed, &recovery_, &Recovery::noteChange);
  connect(&recovery_, &Recovery::failed, this, [this](const QString& cause) {
    emit reported(tr("No copy for recovery could be kept, so save your work. %1").arg(cause), true);
  });
}

SavedDocument FileActions::snapshot() const {
  const Frame& frame = stage_.frame();
  return {document_.allWork(), frame.unit,
          View{frame.viewport.toSketch(frame.rect().center()), frame.viewport.pixel()}};
}

bool FileActions::hasUnsavedWork() const {
  const Drawing& drawing = document_.drawing();
  if (document_.busy()) return true;
  if (saved_.file.isEmpty() && drawing.sameWork({})) return false;
  return !onDisk_ || !drawing.sameWork(onDisk_->drawing) ||
         (!saved_.file.isEmpty() && onDisk_->unit != stage_.frame().unit);
}

QString FileActions::documentName() const {
  return saved_.file.isEmpty() ? tr("Untitled") : QFileInfo(saved_.file).fileName();
}

bool FileActions::mayDiscard() {
  canvas_.submitTyping();
  if (!hasUnsavedWork()) return true;
  const int answer =
      ask(window_, tr("Keep this sketch?"), tr("%1 has changes that are not saved.").arg(documentName()),
          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileActions::mayClose() {
  if (!mayDiscard()) return false;
  disconnect(&document_, nullptr, &recovery_, nullptr);
  recovery_.discard();
  return true;
}

void FileActions::show(const SavedDocument& document) {
  recovery_.discard();
  onDisk_ = document;
  stage_.select({});
  stage_.setDefined({});
  document_.reset(document.drawing);
  Frame frame = stage_.frame();
  frame.unit = document.unit;
  if (document.view) {
    frame.viewport.zoom(frame.viewport.pixel() / document.view->pixel, {});
    frame.viewport.centreOn(document.view->center, frame.size);
  }
  stage_.setFrame(frame);
  if (!document.view) stage_.zoomToFit();
}

void FileActions::belongTo(Original original) {
  saved_ = std::move(original);
  emit stateChanged();
}

void FileActions::startNew() {
  if (!mayDiscard()) return;
  lastFile_ = lastFile_.isEmpty() ? QString() : QFileInfo(lastFile_).path() + u'/';
  show({.unit = settings::unit()});
  belongTo({});
}

void FileActions::askToOpen() {
  if (!mayDiscard()) return;
  const QString file = QFileDialog::getOpenFileName(
      window_, tr("Open"),
      QFileInfo(lastFile_.isEmpty() ? settings::recentFiles().value(0) : lastFile_).path(),
      tr("Documents, pictures, sketches and ink (*.inkcad *%1 *.json *.jsonl *.ndjson)")
          .arg(QStringList(kPictureEndings.begin(), kPictureEndings.end()).join(" *")));
  if (!file.isEmpty()) open(toPath(file));
}

bool FileActions::load(const std::filesystem::path& file) try {
  const std::vector<Input> inputs = readInputs(file);
  if (inputs.size() > 1 && !isPartStudio(inputs)) {
    throw Error(std::format("{}: holds {} drawings, and the window shows one", file.string(), inputs.size()));
  }
  const Input* picked = inputs.size() == 1 ? &inputs.front() : pickSketch(inputs, settings::unit(), window_);
  if (picked == nullptr) return false;
  const Input& input = *picked;
  if (std::holds_alternative<std::filesystem::path>(input.content)) {
    const DecodedPicture picture = decodePicture(file);
    show({.unit = settings::unit()});
    document_.addTask(pictureTask(picture, stage_.viewport().visible(stage_.frame().size)));
    return true;
  }
  const auto* ink = std::get_if<std::vector<Stroke>>(&input.content);
  show(ink != nullptr ? SavedDocument{.unit = settings::unit()} : input.solvedDocument());
  if (!input.leftOut.empty()) emit reported(QString::fromStdString(input.leftOut), false);
  if (ink != nullptr) document_.addTask(inkTask(*ink, settings::unit()));
  return true;
} catch (const std::exception& thrown) {
  showProblem(window_, tr("Cannot open"), explain(thrown));
  return false;
}

bool FileActions::open(const std::filesystem::path& file) {
  if (!load(file)) return false;
  lastFile_ = QFileInfo(toQString(file)).absoluteFilePath();
  settings::noteRecentFile(lastFile_);
  belongTo(hasEnding(file, ".inkcad") ? asItIsNow(lastFile_) : Original{});
  return true;
}

void FileActions::openExample(const std::filesystem::path& file) {
  if (!load(file)) return;
  lastFile_ = toQString(file.filename());
  stage_.zoomToFit();
  belongTo({});
}

void FileActions::restore(std::shared_ptr<RecoveryFile> file) {
  if (!load(toPath(file->path()))) return;
  onDisk_.reset();
  belongTo(file->original());
  lastFile_ = saved_.file;
  recovery_.adopt(std::move(file));
}

/// What is written must be what the person sees, with the size that is being typed and every stroke read.
bool FileActions::finishInput() {
  document_.finishWaiting();
  QString refusal;
  const QObject listener;
  const auto note = [&refusal](const QString& cause) { refusal = cause; };
  connect(&canvas_, &Canvas::rejected, &listener, note);
  connect(&document_, &Document::refused, &listener, note);
  canvas_.submitTyping();
  if (refusal.isEmpty()) return true;
  showProblem(
      window_, tr("Nothing was written"),
      tr("Nothing was written, because the size that you were typing was not taken.\n\n%1").arg(refusal));
  return false;
}

bool FileActions::write(const QString& file, const CutOptions& options) try {
  writeDocuments(toPath(file), std::array{snapshot()}, options);
  lastFile_ = file;
  emit reported(tr("Wrote %1").arg(QFileInfo(file).fileName()), false);
  return true;
} catch (const std::exception& thrown) {
  showProblem(window_, tr("Cannot write the file"),
              tr("%1\n\nYour work is still open, and any earlier file is as it was.").arg(explain(thrown)));
  return false;
}

bool FileActions::saveTo(const QString& file) {
  if (!write(file)) return false;
  onDisk_ = snapshot();
  recovery_.discard();
  settings::noteRecentFile(file);
  belongTo(asItIsNow(file));
  return true;
}

bool FileActions::save() {
  if (saved_.file.isEmpty()) return askToSave();
  if (!finishInput()) return false;
  if (QFileInfo::exists(saved_.file) && asItIsNow(saved_.file) != saved_) {
    const int answer =
        askToReplace(window_, tr("Save"),
                     tr("%1 was changed by another window or program. Replacing it loses those changes. "
                        "Save under another name to keep both.")
                         .arg(documentName()),
                     tr("Save &As…"), QMessageBox::Cancel);
    if (answer != QMessageBox::Yes) return answer == QMessageBox::No && askToSave();
  }
  return saveTo(saved_.file);
}

/// The name always gets the ending, as that picks the format: "plate v1.2" must not be refused or misread.
/// Qt's default suffix will not do: it is added after the desktop's dialog has asked about replacing a file.
std::optional<QString> FileActions::askWhereToWrite(const QString& kind, const QString& ending) {
  const QFileInfo last(lastFile_);
  QString stem = last.completeBaseName();
  if (stem.endsWith(QStringLiteral(".onshape"))) stem = QFileInfo(stem).completeBaseName();
  QFileDialog dialog(window_, kind, last.path(), QStringLiteral("%1 (*.%2)").arg(kind, ending));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.selectFile((stem.isEmpty() ? tr("sketch") : stem) + u'.' + ending);
  if (dialog.exec() != QDialog::Accepted) return {};
  QString chosen = dialog.selectedFiles().constFirst();
  if (chosen.endsWith(u'.' + ending, Qt::CaseInsensitive)) return chosen;
  const QString file = chosen + u'.' + ending;
  const bool free =
      !QFileInfo::exists(file) ||
      askToReplace(window_, kind, tr("%1 exists already. Replace it?").arg(QFileInfo(file).fileName()),
                   tr("&Keep It")) == QMessageBox::Yes;
  return free ? std::optional(file) : std::nullopt;
}

bool FileActions::askToSave() {
  if (!finishInput()) return false;
  const std::optional file = askWhereToWrite(tr("InkCAD document"), QStringLiteral("inkcad"));
  return file && saveTo(*file);
}

void FileActions::askToExportCut() {
  if (!finishInput()) return;
  ExportDialog dialog(document_.allWork(), stage_.frame().unit, lastCut_, window_);
  if (dialog.exec() != QDialog::Accepted) return;
  lastCut_ = dialog.choice();
  if (const std::optional file = askWhereToWrite(lastCut_.ending().toUpper(), lastCut_.ending()))
    write(*file, lastCut_.options);
}

void FileActions::askToSend() {
  if (finishInput()) SendDialog(document_.sketch(), window_).exec();
}

void FileActions::askToExportAs(const QString& kind, const QString& ending) {
  if (!finishInput()) return;
  if (const std::optional file = askWhereToWrite(kind, ending)) write(*file);
}

}  // namespace inkcad
