#include "ml/recognise/recogniser.h"

#include "core/edit/erase.h"
#include "core/geometry/curves.h"
#include "core/ink/retrace.h"
#include "core/ink/scribble.h"
#include "core/solver/gate.h"
#include "ml/recognise/constrainer.h"
#include "ml/recognise/continuation.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

constexpr size_t kMostOpen = 32;
constexpr size_t kReadingsKept = 4;
constexpr double kOriginReach = 6;  // Pixels.

/// Pieces are not read again once their primitive is gone or the zoom has changed.
std::vector<GroupMember> openGroupOf(const Drawing& drawing, const PenStroke& stroke) {
  std::vector<GroupMember> group;
  for (const OpenPiece& open : drawing.open) {
    if (drawing.pixel == stroke.pixel && !stroke.unconstrained &&
        drawing.sketch.findPrimitive(open.primitive) != nullptr) {
      group.push_back({open.piece, open.primitive});
    }
  }
  return group;
}

/// An end or a centre that lands on the origin is meant to be there.
Sketch tiedToOrigin(const Sketch& sketch, std::span<const Id> fresh, double pixel) {
  std::vector<Proposal> proposals;
  std::vector<Mobile> mobiles;
  for (const Id id : fresh) {
    mobiles.push_back({id, 1, 2 * kOriginReach * pixel});
    for (const Ref point : pointsOf(id, sketch.shape(id))) {
      if (norm(sketch.position(point)) < kOriginReach * pixel)
        proposals.push_back({{ConstraintType::Coincident, {point, {kOrigin}}}});
    }
  }
  return admit(sketch, mobiles, proposals);
}

/// Rounded far below what any device tells apart, so that the zoom cannot tip a close call.
Stroke inPixels(const PenStroke& stroke) {
  constexpr double kSteps = 4096;
  Stroke ink = scaled(stroke.samples, kSteps / stroke.pixel);
  for (InkSample& sample : ink) sample.at = Vec2{std::round(sample.at.x), std::round(sample.at.y)} / kSteps;
  return ink;
}

/// The drawing with the stroke read as these pieces.
Drawing withPieces(const Networks& networks, Drawing drawing, const PenStroke& stroke,
                   std::vector<Piece> pieces) {
  std::vector<GroupMember> group = openGroupOf(drawing, stroke);
  std::vector<Id> replaced;
  for (const GroupMember& member : group) replaced.push_back(member.primitive);
  addToGroup(networks, std::move(pieces), group);
  for (const GroupMember& member : group) std::erase(replaced, member.primitive);
  drawing.sketch.removePrimitives(replaced);

  std::vector<OpenPiece> open;
  std::vector<Piece> drawn;
  for (const GroupMember& member : group) {
    if (member.primitive != 0) {
      open.push_back({member.primitive, member.piece});
    } else {
      std::ranges::move(withoutRetracing(*member.piece, drawing.sketch, stroke.pixel),
                        std::back_inserter(drawn));
    }
  }
  std::vector<Id> fresh;
  for (const Piece& piece : drawn) {
    fresh.push_back(drawing.sketch.add(
        Primitive{counterClockwise(scaled(piece.shape, stroke.pixel)), piece.construction}));
    open.push_back({fresh.back(), std::make_shared<const Piece>(piece)});
  }
  open.erase(open.begin(), open.end() - static_cast<std::ptrdiff_t>(std::min(open.size(), kMostOpen)));
  drawing.open = std::move(open);
  drawing.pixel = stroke.pixel;
  drawing.sketch =
      constrainDrawn(networks, drawing.sketch, fresh, {stroke.pixel, roughnessOf(drawn) * stroke.pixel},
                     stroke.unconstrained ? Inference::OwnJoins : Inference::All);
  if (!stroke.unconstrained) drawing.sketch = tiedToOrigin(drawing.sketch, fresh, stroke.pixel);
  if (!replaced.empty()) followPrimitives(drawing, fresh);
  drawing.latest =
      fresh.empty() ? 0 : drawing.ink.add({std::make_shared<const Stroke>(stroke.samples), fresh});
  return drawing;
}

}  // namespace

Drawing addStroke(const Networks& networks, Drawing drawing, const PenStroke& stroke) {
  if (stroke.samples.empty()) return drawing;
  if (const Selection erased = scribbledOut(drawing, stroke); !erased.empty())
    return applied(drawing, erase(drawing.sketch, erased));
  drawing.readings.reset();
  drawing.chosenReading = 0;
  const auto before = std::make_shared<const Drawing>(std::move(drawing));
  const auto pen = std::make_shared<const PenStroke>(stroke);
  const std::vector<Reading> readings = readingsOf(networks, inPixels(stroke), kReadingsKept);
  std::vector<StrokeReading> kept;
  for (const Reading& reading : readings) {
    kept.push_back({.sketch = [&networks, before, pen, pieces = reading.pieces] {
      return withPieces(networks, *before, *pen, pieces).sketch;
    }});
    for (const Piece& piece : reading.pieces) kept.back().shapes.push_back(scaled(piece.shape, stroke.pixel));
  }
  Drawing after = withPieces(networks, *before, stroke, readings.front().pieces);
  after.readings = std::make_shared<const std::vector<StrokeReading>>(std::move(kept));
  return after;
}

Drawing recognise(const Networks& networks, const std::vector<Stroke>& strokes, double pixel) {
  Drawing drawing;
  for (const Stroke& stroke : strokes) {
    drawing = addStroke(networks, std::move(drawing), {scaled(stroke, pixel), pixel});
  }
  return drawing;
}

}  // namespace inkcad
