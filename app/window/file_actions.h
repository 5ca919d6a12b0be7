#pragma once

#include <QWidget>
#include <filesystem>

#include "core/formats/dxf.h"

namespace inkcad {

class Canvas;
class Document;

/// New, Open, Save and Export, with their dialogs, and the question before work is thrown away.
class FileActions : public QObject {
  Q_OBJECT

 public:
  FileActions(Document& document, Canvas& canvas, QWidget* window);

  void startNew();
  void askToOpen();

  /// A file that cannot be read is reported, and leaves the document as it was.
  void open(const std::filesystem::path& file);

  /// These return whether the sketch was saved.
  bool save();
  bool askToSave();

  void askToExport();

  /// The file that Save writes, without its folder.
  QString sketchName() const;

  /// An export does not count as saving: InkCAD cannot open it again.
  bool hasUnsavedWork() const;

  /// Asks, unless nothing would be lost.
  bool mayDiscard();

 signals:
  void written(const QString& report);

 private:
  bool write(const QString& file, const DxfOptions& options = {});

  Document& document_;
  Canvas& canvas_;
  QWidget* window_;
  Sketch onDisk_;
  QString savedFile_;
  QString lastFile_;  ///< Opened, saved or exported; dialogs start from its folder and name.
};

/// Shows a message without stopping the event loop.
void showProblem(QWidget* window, const QString& title, const QString& cause);

}  // namespace inkcad
