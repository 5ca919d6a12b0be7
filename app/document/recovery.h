#pragma once

#include <QDateTime>
#include <QFile>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include "core/formats/document_json.h"

namespace inkcad {

/// The file that work belongs in, and that file's time when the work was opened from it or saved to it.
struct Original {
  QString file;  ///< Empty if there is none.
  QDateTime modified;

  bool operator==(const Original&) const = default;
};

/// A file of unsaved work. The kernel holds its lock, and so drops it when the process ends in any way.
class RecoveryFile {
 public:
  /// A new one, which is not written yet.
  RecoveryFile();

  /// Those whose process has died.
  static std::vector<std::shared_ptr<RecoveryFile>> abandoned();

  QString path() const { return stem_ + QStringLiteral(".inkcad"); }

  Original original() const;

  /// Throws an `Error`.
  void write(const SavedDocument& document, const Original& original) const;
  void remove() const;

  explicit RecoveryFile(const QString& stem);

 private:
  QString stem_;
  QFile lock_;
  bool inUseElsewhere_ = false;
};

/// Keeps one window's unsaved work on disk, a moment behind it, without ever making it wait.
class Recovery : public QObject {
  Q_OBJECT

 public:
  struct Work {
    SavedDocument document;
    Original original;
  };

  /// `unsaved` gives nothing when all is saved.
  explicit Recovery(std::function<std::optional<Work>()> unsaved);

  void noteChange();

  /// Returns when the work as it is now is on disk.
  void storeNow();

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
