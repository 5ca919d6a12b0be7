#pragma once

#include <functional>
#include <string>

#include "core/ink/piece.h"
#include "core/ink/writing.h"
#include "core/sketch/sketch.h"

namespace inkcad {

/// A stroke as the canvas hands it over.
struct PenStroke {
  Stroke samples;    ///< In millimetres.
  double pixel = 1;  ///< Millimetres in a screen pixel while it was drawn: a hand's errors are in pixels.
  bool unconstrained = false;  ///< Nothing is to be inferred but the joins within it.
};

/// About the origin, as when the drawing is scaled under it.
inline PenStroke scaled(PenStroke stroke, double factor) {
  stroke.samples = scaled(std::move(stroke.samples), factor);
  stroke.pixel *= factor;
  return stroke;
}

/// A recent primitive, which the next stroke may still carry on.
struct OpenPiece {
  Id primitive = 0;
  std::shared_ptr<const Piece> piece;  ///< In pixels of `Drawing::pixel`.
};

/// Ink in millimetres. It goes when the last of its primitives does.
struct KeptStroke {
  std::shared_ptr<const Stroke> samples;
  std::vector<Id> primitives;  ///< None if it is only ink.
  Id id = 0;

  bool operator==(const KeptStroke&) const = default;
};

/// One way to read the latest stroke.
struct StrokeReading {
  std::vector<Shape> shapes;  ///< As fitted to the ink, in millimetres.

  /// The whole sketch with the stroke read this way. It needs the networks that read the stroke.
  std::function<Sketch()> sketch;
};

/// A picture that lies under the sketch.
struct Underlay {
  std::shared_ptr<const std::string> jpeg;  ///< In base 64. Null for none.
  Bounds place;
};

/// What the reader of writing keeps from one stroke to the next.
struct RecentInk;

/// A sketch with its ink: one undo state. A value, like the sketch.
struct Drawing {
  Sketch sketch;
  SharedTable<KeptStroke> ink;
  SharedTable<Writing> writing;
  Underlay picture;
  bool trueSize = false;  ///< Until a length is given, only the proportions mean anything.
  double scale = 1;       ///< By how much it has been scaled since it was opened; the view follows this.

  std::shared_ptr<const RecentInk> recent;
  std::vector<OpenPiece> open;
  Id latest = 0;     ///< The stroke whose reading may still be corrected, if any.
  double pixel = 1;  ///< Of the open pieces and the latest stroke.
  std::shared_ptr<const std::vector<StrokeReading>> readings;  ///< Of the latest stroke, best first.
  size_t chosenReading = 0;

  /// Whether a file would hold the same for both.
  bool sameWork(const Drawing& other) const {
    return sketch == other.sketch && ink == other.ink && writing == other.writing &&
           picture.jpeg == other.picture.jpeg;
  }
};

/// Ties each stroke to those of its primitives that are left. A stroke that loses its last takes `heirs`
/// in their place, and goes if there are none, unless `keep`.
void followPrimitives(Drawing& drawing, const std::vector<Id>& heirs = {}, bool keep = false);

/// Whether the latest stroke of `earlier` is a dash of the dashed curve that the latest stroke of `now`
/// carries on.
bool isAmidDashes(const Drawing& earlier, const Drawing& now);

/// Writing goes when its dimension is removed or given another value, or else when its ink is gone.
void followWriting(Drawing& drawing, const Sketch& before);

}  // namespace inkcad
