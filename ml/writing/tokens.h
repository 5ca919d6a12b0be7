#pragma once

#include <optional>

#include "core/ink/stroke.h"
#include "ml/writing/ink_role.h"
#include "ml/writing/sites.h"
#include "ml/writing/size_kind.h"

namespace inkcad {

inline constexpr int kTokenFeatures = 136;
inline constexpr int kPairFeatures = 20;

/// The role network says in which of so many directions a stroke's text runs.
inline constexpr int kTextDirections = 16;

/// Things on a page, and how each lies to every other, as numbers.
struct Tokens {
  size_t count = 0;
  std::vector<float> own;    ///< `kTokenFeatures` each.
  std::vector<float> pairs;  ///< `kPairFeatures` for each ordered pair.
};

// All of these are in screen pixels.

/// Ink for the role network.
struct Page {
  std::vector<Stroke> strokes;
  bool ordered = true;         ///< The strokes are as a pen made them, and not traced from a picture.
  std::vector<InkRole> hints;  ///< What the picture's pixels suggest for each, or nothing.
};

Tokens tokensOf(const Page& page);

/// One line of writing, for the target network.
struct TextLine {
  std::vector<Stroke> ink;
  double direction = 0;
  SizeKind kind = SizeKind::Plain;
};

/// The texts, then the marks, then the sites.
Tokens tokensOf(std::span<const TextLine> texts, std::span<const Stroke> marks, std::span<const Site> sites);

}  // namespace inkcad
