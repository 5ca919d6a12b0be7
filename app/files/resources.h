#pragma once

#include <QCoreApplication>

#include "app/files/endings.h"

namespace inkcad {

/// The build tree and an installation both keep their data here, beside `bin`.
inline std::filesystem::path shippedData() {
  return toPath(QCoreApplication::applicationDirPath()).parent_path() / "share" / "inkcad";
}
inline std::filesystem::path shippedWeights() { return shippedData() / "weights"; }
inline std::filesystem::path shippedExamples() { return shippedData() / "examples"; }

}  // namespace inkcad
