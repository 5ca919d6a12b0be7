#pragma once

#include <QLocale>

#include "core/sketch/constraint.h"
#include "core/sketch/units.h"

namespace inkcad {

inline QString unitText(Unit unit) { return QString::fromLatin1(nameOf(unit)); }

/// Without digit groups, so that it can be typed back in.
inline QString numberText(double value, int decimals) {
  QString text = QString::number(std::abs(value) < 0.5 * std::pow(10, -decimals) ? 0 : value, 'f', decimals);
  while (text.contains(u'.') && (text.endsWith(u'0') || text.endsWith(u'.'))) text.chop(1);
  return QLocale().decimalPoint() == u',' ? text.replace(u'.', u',') : text;
}

inline QString lengthText(double millimetres, Unit unit) {
  const double value = millimetres / millimetresIn(unit);
  return numberText(value, unit == Unit::Inch || std::abs(value) < 1 ? 4 : (std::abs(value) < 10 ? 3 : 2));
}

inline QString extentText(const Bounds& bounds, Unit unit) {
  return QStringLiteral("%1 × %2 %3")
      .arg(lengthText(bounds.size().x, unit), lengthText(bounds.size().y, unit), unitText(unit));
}

inline QString valueText(const Constraint& dimension, Unit unit) {
  return dimension.type == ConstraintType::Angle ? numberText(dimension.value, 2)
                                                 : lengthText(dimension.value, unit);
}

}  // namespace inkcad
