#pragma once

#include "ml/training/generator/figure.h"
#include "ml/training/random.h"
#include "ml/writing/sites.h"

namespace inkcad {

/// A rectangle round a line of text.
struct TextBox {
  Vec2 centre;
  Vec2 size;
  double direction = 0;

  /// How far it reaches from its centre along a unit vector.
  double reach(Vec2 way) const;
};

/// Where a size's text and marks are meant to go, before a hand draws them.
struct Callout {
  Target target;
  TextBox text;
  std::vector<Figure> marks;  ///< Each is drawn without lifting the pen, as far as can be.
  std::vector<Vec2> clear;    ///< Places that ought to have no other ink near.
};

/// One person's conventions. Chances, unless they say otherwise.
struct Drafting {
  enum class Tip : std::uint8_t { Barbs, Chevron, Hooked, Triangle, Half, Bar, Slash, Dot, None };

  Drafting(double textHeight, Random& random);

  double height;  ///< Of digits, in pixels.
  double bare;
  double extensions;
  double turnedText;
  double textInGap;
  double leaders;
  double leaderHeads;
  double shelves;
  double offset;     ///< From an edge to its dimension line, in pixels.
  double tipLength;  ///< Pixels.
  Tip tip;
};

/// One way to call out the target with a text of this size. It may run into other ink.
Callout randomCallout(const Target& target, std::span<const Site> sites, Vec2 textSize,
                      const Drafting& drafting, Random& random);

}  // namespace inkcad
