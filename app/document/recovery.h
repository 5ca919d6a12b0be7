#pragma once

#include <QLockFile>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include "core/formats/document_json.h"

namespace inkcad {

/// A file of unsaved work, locked by the process that has it.
class RecoveryFile {
 public:
  /// A new one, which is not written yet.
  RecoveryFile();

  /// Those whose process has died.
  static std::vector<std::shared_ptr<RecoveryFile>> abandoned();

  QString path() const { return stem_ + QStringLiteral(".inkcad"); }

  /// The file that the work belongs in, if it has one.
  QString original() const;

  /// Throws an `Error`.
  void write(const SavedDocument& document, const QString& original) const;
  void remove() const;

  explicit RecoveryFile(const QString& stem);

 private:
  QString stem_;
  QLockFile lock_;
};

/// Keeps one window's unsaved work on disk, a moment behind it, without ever making it wait.
class Recovery : public QObject {
  Q_OBJECT

 public:
  struct Work {
    SavedDocument document;
    QString original;
  };

  /// `unsaved` gives nothing when all is saved.
  explicit Recovery(std::function<std::optional<Work>()> unsaved);

  void noteChange();

  /// Carries on in a file that was abandoned, so that a second crash loses nothing either.
  void adopt(std::shared_ptr<RecoveryFile> file);

  /// The work was saved, or thrown away on purpose.
  void discard();

 signals:
  void failed(const QString& cause);

 private:
  void store();

  std::function<std::optional<Work>()> unsaved_;
  std::shared_ptr<RecoveryFile> file_;
  QTimer timer_;
  QThreadPool writer_;
};

}  // namespace inkcad
