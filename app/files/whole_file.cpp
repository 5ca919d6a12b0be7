#include "app/files/whole_file.h"

#include <unistd.h>

#include <QSaveFile>
#include <format>

#include "app/files/endings.h"
#include "core/error.h"

namespace inkcad {

void writeWholeFile(const std::filesystem::path& file, std::string_view bytes) {
  const auto failure = [&](const QString& cause) {
    return Error(std::format("{}: cannot be written: {}", file.string(), cause.toStdString()));
  };
  QSaveFile output(toQString(file));
  // Qt's buffer would report a full disk as an unknown error.
  if (!output.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) throw failure(output.errorString());
  // A write that fills the disk is only short, and Qt would commit it. The next one fails, with the cause.
  while (!bytes.empty()) {
    const qint64 written = output.write(bytes.data(), static_cast<qint64>(bytes.size()));
    if (written <= 0) throw failure(output.errorString());
    bytes.remove_prefix(written);
  }
  // Network drives report a full disk only here, where Qt does not look. EINVAL means that it cannot sync.
  if (fsync(output.handle()) != 0 && errno != EINVAL) throw failure(qt_error_string(errno));
  if (!output.commit()) throw failure(output.errorString());
}

}  // namespace inkcad
