#include "core/sketch/typed_size.h"

#include "core/error.h"
#include "core/sketch/dimension.h"

namespace inkcad {

std::optional<ConstraintType> takeRoundSign(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  for (const std::string_view sign : {"r", "R", "d", "D", "ø", "Ø", "⌀", "∅", "φ", "Φ"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign == "r" || sign == "R" ? ConstraintType::Radius : ConstraintType::Diameter;
  }
  return {};
}

Constraint withTypedValue(Constraint dimension, std::string_view text, Unit unit) {
  const std::optional sign = takeRoundSign(text);
  dimension.value = dimension.type == ConstraintType::Angle ? parseAngle(text) : parseLength(text, unit);
  if (sign && !isRadial(dimension.type))
    throw Error("R and Ø are for circles and arcs. Type the number alone.");
  dimension.type = sign.value_or(dimension.type);
  return dimension;
}

}  // namespace inkcad
