#include "app/document/recovery.h"

#include <sys/file.h>

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "app/document/fault.h"
#include "app/files/endings.h"
#include "app/files/output.h"
#include "app/files/whole_file.h"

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
  // Where no lock can be had at all, a copy is better offered twice than never.
  inUseElsewhere_ = lock_.open(QIODevice::ReadWrite) && flock(lock_.handle(), LOCK_EX | LOCK_NB) != 0 &&
                    errno == EWOULDBLOCK;
}

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::abandoned() {
  std::vector<std::shared_ptr<RecoveryFile>> files;
  for (const QFileInfo& info :
       recoveryFolder().entryInfoList({QStringLiteral("*.inkcad")}, QDir::Files, QDir::Time)) {
    auto file = std::make_shared<RecoveryFile>(info.dir().filePath(info.completeBaseName()));
    if (!file->inUseElsewhere_ && QFile::exists(file->path())) files.push_back(std::move(file));
  }
  return files;
}

/// The note is the path, then a zero byte and the time. That of version 0.1.0 has no time.
Original RecoveryFile::original() const {
  QFile note(stem_ + QStringLiteral(".original"));
  if (!note.open(QIODevice::ReadOnly)) return {};
  const QStringList fields = QString::fromUtf8(note.readAll()).split(QChar::Null);
  return {fields.front(), QDateTime::fromString(fields.value(1), Qt::ISODateWithMs)};
}

void RecoveryFile::write(const SavedDocument& document, const Original& original) const {
  if (original != this->original()) {
    const QStringList fields{original.file, original.modified.toUTC().toString(Qt::ISODateWithMs)};
    writeWholeFile(toPath(stem_ + QStringLiteral(".original")), fields.join(QChar::Null).toStdString());
  }
  writeDocuments(toPath(path()), {&document, 1});
}

void RecoveryFile::remove() const {
  QFile::remove(path());
  QFile::remove(stem_ + QStringLiteral(".original"));
  QFile::remove(lock_.fileName());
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

void Recovery::storeNow() {
  timer_.stop();
  writer_.waitForDone();
  store();
  writer_.waitForDone();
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
    } catch (const std::exception& thrown) {
      emit failed(explain(thrown));
    }
  });
}

}  // namespace inkcad
