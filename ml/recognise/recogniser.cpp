#include "ml/recognise/recogniser.h"

#include "ml/recognise/constrainer.h"
#include "ml/recognise/continuation.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

constexpr size_t kMostOpen = 32;

Stroke scaled(Stroke stroke, double factor) {
  for (InkSample& sample : stroke) sample.at = sample.at * factor;
  return stroke;
}

Shape scaled(const Shape& shape, double factor) {
  return mapped(shape, [&](Vec2 p) { return p * factor; });
}

/// Pieces are not read again once their primitive is gone or the zoom has changed.
std::vector<GroupMember> openGroupOf(const Drawing& drawing, double pixel) {
  std::vector<GroupMember> group;
  for (const OpenPiece& open : drawing.open) {
    if (drawing.openPixel == pixel && drawing.sketch.findPrimitive(open.primitive) != nullptr) {
      group.push_back({*open.piece, open.primitive});
    }
  }
  return group;
}

Sketch constrained(const Networks& networks, Sketch sketch, std::span<const Id> fresh, double pixel,
                   double roughness) {
  for (size_t done = 0; done < fresh.size(); done += kMostNew) {
    std::vector<Id> old;
    for (const Primitive& primitive : sketch.primitives()) {
      if (primitive.id < fresh[done]) old.push_back(primitive.id);
    }
    Scene scene = sceneOf(sketch, fresh.subspan(done, std::min(kMostNew, fresh.size() - done)), old);
    scene.pixel = pixel;
    scene.roughness = roughness;
    sketch = constrainScene(networks, scene);
  }
  return sketch;
}

}  // namespace

Drawing addStroke(const Networks& networks, Drawing drawing, const PenStroke& stroke) {
  if (stroke.samples.empty()) return drawing;
  std::vector<GroupMember> group = openGroupOf(drawing, stroke.pixel);
  std::vector<Id> replaced;
  for (const GroupMember& member : group) replaced.push_back(member.primitive);
  addToGroup(networks, readStroke(networks, scaled(stroke.samples, 1 / stroke.pixel)), group);
  for (const GroupMember& member : group) std::erase(replaced, member.primitive);
  drawing.sketch.removePrimitives(replaced);

  std::vector<OpenPiece> open;
  std::vector<Id> fresh;
  std::vector<Piece> drawn;
  for (GroupMember& member : group) {
    if (member.primitive != 0) {
      open.push_back(*std::ranges::find(drawing.open, member.primitive, &OpenPiece::primitive));
      continue;
    }
    drawn.push_back(member.piece);
    fresh.push_back(drawing.sketch.add(
        Primitive{counterClockwise(scaled(member.piece.shape, stroke.pixel)), member.piece.construction}));
    open.push_back({fresh.back(), std::make_shared<const Piece>(std::move(member.piece))});
  }
  open.erase(open.begin(), open.end() - static_cast<std::ptrdiff_t>(std::min(open.size(), kMostOpen)));
  return {constrained(networks, drawing.sketch, fresh, stroke.pixel, roughnessOf(drawn) * stroke.pixel),
          std::move(open), stroke.pixel};
}

std::vector<Shape> previewStroke(const Networks& networks, const PenStroke& stroke) {
  std::vector<Shape> shapes;
  if (stroke.samples.empty()) return shapes;
  for (const Piece& piece : readStroke(networks, scaled(stroke.samples, 1 / stroke.pixel))) {
    shapes.push_back(scaled(piece.shape, stroke.pixel));
  }
  return shapes;
}

Sketch recognise(const Networks& networks, const std::vector<Stroke>& strokes, double pixel) {
  Drawing drawing;
  for (const Stroke& stroke : strokes) {
    drawing = addStroke(networks, std::move(drawing), {scaled(stroke, pixel), pixel});
  }
  return drawing.sketch;
}

}  // namespace inkcad
