#pragma once

#include <QCoreApplication>

#include "app/files/endings.h"

namespace inkcad {

/// The build tree and an installation both keep the weights here, beside `bin`.
inline std::filesystem::path shippedWeights() {
  return toPath(QCoreApplication::applicationDirPath()).parent_path() / "share" / "inkcad" / "weights";
}

}  // namespace inkcad
