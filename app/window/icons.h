#pragma once

#include <QIcon>

#include "core/sketch/constraint.h"

namespace inkcad {

QIcon appIcon();

// These are drawn anew at every size, in the theme's text colour.

/// Null if there is none.
QIcon actionIcon(const QString& name);
QIcon constraintIcon(ConstraintType type);

}  // namespace inkcad
