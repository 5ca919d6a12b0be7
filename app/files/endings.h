#pragma once

#include <QString>
#include <filesystem>

namespace inkcad {

inline QString toQString(const std::filesystem::path& file) {
  return QString::fromStdU16String(file.u16string());
}
inline std::filesystem::path toPath(const QString& file) { return file.toStdU16String(); }

inline bool hasEnding(const std::filesystem::path& file, const char* ending) {
  return toQString(file).endsWith(QLatin1StringView(ending), Qt::CaseInsensitive);
}

}  // namespace inkcad
