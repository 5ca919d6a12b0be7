#pragma once

#include <QWidget>
#include <filesystem>

#include "app/document/recovery.h"
#include "app/window/export_dialog.h"

namespace inkcad {

class Canvas;
class Document;
class Stage;

/// New, Open, Save and Export, with their dialogs, and the care that no work is lost between them.
class FileActions : public QObject {
  Q_OBJECT

 public:
  FileActions(Document& document, Canvas& canvas, QWidget* window);

  void startNew();
  void askToOpen();

  /// These do not ask about unsaved work. A file that cannot be read is reported, and changes nothing.
  bool open(const std::filesystem::path& file);
  void openExample(const std::filesystem::path& file);
  void restore(std::shared_ptr<RecoveryFile> file);

  /// These return whether the document was saved.
  bool save();
  bool askToSave();

  void askToExportCut();
  void askToSend();
  void askToExportAs(const QString& kind, const QString& ending);

  /// The file that Save writes, without its folder.
  QString documentName() const;

  /// An export does not count as saving.
  bool hasUnsavedWork() const;

  /// These ask, unless nothing would be lost.
  bool mayDiscard();
  bool mayClose();

  /// For a program that is about to end: the copy for recovery is up to date when this returns.
  void storeForRecovery() { recovery_.storeNow(); }

 signals:
  void stateChanged();
  void reported(const QString& report, bool isProblem);

 private:
  SavedDocument snapshot() const;
  bool finishInput();
  bool load(const std::filesystem::path& file);
  void show(const SavedDocument& document);
  void belongTo(Original original);
  bool write(const QString& file, const CutOptions& options = {});
  bool saveTo(const QString& file);
  std::optional<QString> askWhereToWrite(const QString& kind, const QString& ending);

  Document& document_;
  Canvas& canvas_;
  Stage& stage_;
  QWidget* window_;
  std::optional<SavedDocument> onDisk_;  ///< Nothing if the work exists only here.
  Original saved_;
  QString lastFile_;  ///< Opened, saved or exported; dialogs start from its folder and name.
  CutChoice lastCut_;
  Recovery recovery_;
};

/// Shows a message without stopping the event loop.
void showProblem(QWidget* window, const QString& title, const QString& cause);

}  // namespace inkcad
