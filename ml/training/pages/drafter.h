#pragma once

#include "ml/training/pages/lettering.h"
#include "ml/training/pages/motif.h"

namespace inkcad::pages {

/// Adds writing and marks to a motif, in one person's manner.
class Drafter {
 public:
  /// A `shake` of 0 is a drawing program's, and comes with its typeface more often than not.
  Drafter(const Handwriting& handwriting, double textHeight, double shake, Random& random);

  double textHeight() const { return textHeight_; }
  double shake() const { return shake_; }

  /// A line through the corners, drawn in one go or side by side.
  void line(Paths& paths, const Path& corners);

  /// The text's middle lies at `place`, or, given a `side`, its edge does and the text lies to that side.
  Bounds write(Motif& motif, std::u32string_view text, Vec2 place, Vec2 side = {}, double angle = 0);
  std::u32string words() { return lettering_.randomWords(random_); }

  void arrow(Motif& motif, const Path& shaft);

  /// A straight, bent or curved arrow from a label that lies about `away` from the tip.
  void leader(Motif& motif, Vec2 tip, Vec2 away);

  /// A size between two points, on a line that lies `aside` from them.
  void dimension(Motif& motif, Vec2 from, Vec2 to, Vec2 aside, bool mayReach = true);

  /// An arc with arrowheads and a number, as for an angle or a turn.
  void turn(Motif& motif, const Circle& circle);

 private:
  enum class Head : std::uint8_t { Open, Hollow, Filled, Tick, Slash };

  void head(Motif& motif, Vec2 tip, Vec2 way, Head kind);

  Random& random_;
  Lettering lettering_;
  double textHeight_;
  double shake_;
  Head head_;
  double headLength_;
  double headSpread_;
  double gapShare_;  ///< Of sizes that are written in a gap in their line.
  bool extends_;     ///< Draws extension lines, and not only bars across the ends.
};

}  // namespace inkcad::pages
