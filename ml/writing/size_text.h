#pragma once

#include <optional>
#include <string>

#include "ml/writing/size_kind.h"

namespace inkcad {

/// What a written size says.
struct SizeText {
  SizeKind kind = SizeKind::Plain;
  double value = 0;        ///< As written.
  double unit = 0;         ///< In millimetres; 0 if none was written.
  int count = 1;           ///< Of things that have this size.
  bool thousands = false;  ///< Its comma could also be one that marks thousands.

  bool operator==(const SizeText&) const = default;
};

/// From the text network's alphabet. Nothing, if it is not in the grammar of sizes.
std::optional<SizeText> parseSizeText(std::u32string_view text);

/// In UTF-8. A size has its units in lower case and a proper times sign.
std::string spelt(std::u32string_view text);

}  // namespace inkcad
