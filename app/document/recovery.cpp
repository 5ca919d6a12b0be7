#include "app/document/recovery.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUuid>

#include "app/files/endings.h"
#include "app/files/output.h"
#include "core/error.h"

namespace inkcad {
namespace {

constexpr int kDelayMs = 1500;

QDir recoveryFolder() {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                    QStringLiteral("/recovery"));
  folder.mkpath(QStringLiteral("."));
  QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  return folder;
}

}  // namespace

RecoveryFile::RecoveryFile()
    : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128))) {}

RecoveryFile::RecoveryFile(const QString& stem) : stem_(stem), lock_(stem + QStringLiteral(".lock")) {
  lock_.setStaleLockTime(0);  // Only a dead owner makes it stale, however long a window stays open.
  lock_.tryLock();
}

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::abandoned() {
  std::vector<std::shared_ptr<RecoveryFile>> files;
  for (const QFileInfo& info :
       recoveryFolder().entryInfoList({QStringLiteral("*.inkcad")}, QDir::Files, QDir::Time)) {
    auto file = std::make_shared<RecoveryFile>(info.dir().filePath(info.completeBaseName()));
    if (file->lock_.isLocked()) files.push_back(std::move(file));
  }
  return files;
}

QString RecoveryFile::original() const {
  QFile note(stem_ + QStringLiteral(".original"));
  return note.open(QIODevice::ReadOnly) ? QString::fromUtf8(note.readAll()) : QString();
}

void RecoveryFile::write(const SavedDocument& document, const QString& original) const {
  QSaveFile note(stem_ + QStringLiteral(".original"));
  if (original != this->original() &&
      (!note.open(QIODevice::WriteOnly) || note.write(original.toUtf8()) < 0 || !note.commit())) {
    throw Error(note.errorString().toStdString());
  }
  writeDocuments(toPath(path()), {&document, 1});
}

void RecoveryFile::remove() const {
  QFile::remove(path());
  QFile::remove(stem_ + QStringLiteral(".original"));
}

Recovery::Recovery(std::function<std::optional<Work>()> unsaved) : unsaved_(std::move(unsaved)) {
  writer_.setMaxThreadCount(1);
  timer_.setSingleShot(true);
  timer_.setInterval(kDelayMs);
  connect(&timer_, &QTimer::timeout, this, &Recovery::store);
}

/// The timer is never put back, or someone who keeps drawing would never be saved.
void Recovery::noteChange() {
  if (!timer_.isActive()) timer_.start();
}

void Recovery::adopt(std::shared_ptr<RecoveryFile> file) {
  discard();
  file_ = std::move(file);
}

void Recovery::discard() {
  timer_.stop();
  writer_.waitForDone();
  if (file_) std::exchange(file_, nullptr)->remove();
}

void Recovery::store() {
  if (writer_.activeThreadCount() > 0) {
    timer_.start();
    return;
  }
  std::optional work = unsaved_();
  if (!work) {
    discard();
    return;
  }
  if (!file_) file_ = std::make_shared<RecoveryFile>();
  writer_.start([this, file = file_, work = std::move(*work)] {
    try {
      file->write(work.document, work.original);
    } catch (const Error& error) {
      emit failed(QString::fromUtf8(error.what()));
    }
  });
}

}  // namespace inkcad
