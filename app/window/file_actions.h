#pragma once

#include <QWidget>
#include <filesystem>

#include "core/sketch/sketch.h"

namespace inkcad {

class Canvas;
class Document;

/// New, Open and Export, with their dialogs, and the question before work is thrown away.
class FileActions : public QObject {
  Q_OBJECT

 public:
  FileActions(Document& document, Canvas& canvas, QWidget* window);

  void startNew();
  void askToOpen();

  /// A file that cannot be read is reported, and leaves the document as it was.
  void open(const std::filesystem::path& file);

  /// Returns whether a file was written.
  bool askToExport();

  bool hasUnexportedWork() const;

  /// Asks, unless nothing would be lost.
  bool mayDiscard();

 signals:
  void exported(const QString& report);

 private:
  Document& document_;
  Canvas& canvas_;
  QWidget* window_;
  Sketch onDisk_;
  QString lastFile_;
};

/// Shows a message without stopping the event loop.
void showProblem(QWidget* window, const QString& title, const QString& cause);

}  // namespace inkcad
