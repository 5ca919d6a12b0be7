#pragma once

#include "core/ink/drawing.h"
#include "core/sketch/units.h"
#include "ml/writing/inscriptions.h"

namespace inkcad {

struct SizingOptions {
  double pixel = 1;              ///< Millimetres in a pixel of the inscriptions.
  Unit unit = Unit::Millimetre;  ///< Of a number that names none.
  bool asDrawn = false;          ///< Sizes are read and listed, but not applied.
};

/// What is written on a drawing, and is in it as loose ink.
struct WrittenInk {
  std::span<const Inscription> inscriptions;
  std::span<const Stroke> marks;  ///< All that there are, also those of no inscription.
  std::span<const Id> ids;        ///< Of the loose ink, by the places that the inscriptions name.
};

struct Inscribed {
  Drawing drawing;
  std::vector<Id> writings;  ///< One for each inscription.
  std::string remark;        ///< What applying the sizes did that a person should know of.
};

/// Reads the inscriptions, lists them in the drawing's `writing`, and makes the sizes among them driving
/// dimensions, all at once. The ink of those that were applied goes.
Inscribed withWrittenSizes(const WritingNetworks& networks, const Drawing& drawing, const WrittenInk& written,
                           const SizingOptions& options);

/// What it says by itself, with no regard to the drawing.
Writing writingOf(const Inscription& inscription, double pixel);

}  // namespace inkcad
