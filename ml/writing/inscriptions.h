#pragma once

#include "ml/writing/line_reader.h"

namespace inkcad {

/// One line of writing, with the marks that go with it. In screen pixels.
struct Inscription {
  std::vector<Stroke> text;
  std::vector<Stroke> marks;
  std::vector<size_t> strokes;  ///< The places of both on their page, rising.
  std::vector<LineReading> readings;
};

struct SortedInk {
  std::vector<InkRole> roles;
  std::vector<Inscription> inscriptions;
};

/// Tells writing and marks from the part, and reads the writing. A mark may belong to no inscription, as a
/// centre mark does; but where nothing is written there are no marks. `known`, if given, has the roles that
/// are already settled.
SortedInk sortInk(const WritingNetworks& networks, const Page& page,
                  std::span<const std::optional<InkRole>> known = {});

/// The places of the `count` boxes that come nearest to `focus`, nearest first.
std::vector<size_t> nearestBoxes(std::span<const Bounds> boxes, const Bounds& focus, size_t count);

}  // namespace inkcad
