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

}  // namespace

Drawing addStroke(const Networks& networks, Drawing drawing, const PenStroke& stroke) {
  if (stroke.samples.empty()) return drawing;
  if (const Selection erased = scribbledOut(drawing, stroke); !erased.empty())
    return applied(drawing, erase(drawing.sketch, erased));
  std::vector<GroupMember> group = openGroupOf(drawing, stroke);
  std::vector<Id> replaced;
  for (const GroupMember& member : group) replaced.push_back(member.primitive);
  addToGroup(networks, readStroke(networks, scaled(stroke.samples, 1 / stroke.pixel)), group);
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

Drawing recognise(const Networks& networks, const std::vector<Stroke>& strokes, double pixel) {
  Drawing drawing;
  for (const Stroke& stroke : strokes) {
    drawing = addStroke(networks, std::move(drawing), {scaled(stroke, pixel), pixel});
  }
  return drawing;
}

}  // namespace inkcad
