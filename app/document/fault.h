#pragma once

#include <QCoreApplication>
#include <QLoggingCategory>

#include "core/error.h"

namespace inkcad {

inline bool isRefusal(const std::exception& thrown) { return dynamic_cast<const Error*>(&thrown) != nullptr; }

/// The cause in words for the person. Anything but an `Error` is InkCAD's own fault: the window goes on, so
/// that the work can be saved, but the fault is logged, and that fails any test.
inline QString explain(const std::exception& thrown) {
  if (isRefusal(thrown)) return QString::fromUtf8(thrown.what());
  static const QLoggingCategory kFaults("inkcad.fault");
  qCCritical(kFaults, "%s", thrown.what());
  return QCoreApplication::translate("Fault", "This is a fault in InkCAD: %1")
      .arg(QString::fromUtf8(thrown.what()).section(u'\n', 0, 0));
}

}  // namespace inkcad
