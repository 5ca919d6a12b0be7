#pragma once

#include "core/cut/arrangement.h"

namespace inkcad {

/// An area that the curves enclose, less the figures inside it.
struct Face {
  size_t figure = kNone;  ///< The one whose edges are around it.
  int depth = 0;          ///< How many edges lie between it and the outside.

  bool isMaterial() const { return depth % 2 == 1; }
};

/// The faces of a sketch, and which of them are material.
///
/// Face 0 is the outside, which is waste. Each edge that is crossed from there on the shortest way to a face
/// changes between waste and material, so the faces on both sides of a divider are alike. Edges that were
/// drawn twice say more, as `depthsIn` explains.
class Regions : public Arrangement {
 public:
  /// Closed outlines that hang together, without the open paths that hang on them.
  struct Figure {
    size_t around = 0;  ///< The face that it lies in.
    Bounds bounds;
    bool tangled = false;  ///< Its edges are so close that their order is in doubt.
  };

  explicit Regions(const Sketch& sketch);

  const std::vector<Face>& faces() const { return faces_; }
  const std::vector<Figure>& figures() const { return figures_; }

  size_t leftFace(HalfEdge half) const { return leftFaces_[half]; }
  const Face& leftOf(HalfEdge half) const { return faces_[leftFace(half)]; }
  const Face& rightOf(HalfEdge half) const { return leftOf(twinOf(half)); }

  /// It has the same face on both sides, and cuts nothing off.
  bool isLoose(HalfEdge half) const { return leftFace(half) == leftFace(twinOf(half)); }
  bool isBoundary(HalfEdge half) const { return leftOf(half).isMaterial() != rightOf(half).isMaterial(); }
  bool isShared(HalfEdge half) const {
    return !isLoose(half) && leftOf(half).isMaterial() && !isBoundary(half);
  }

  /// The edge of the material, with the waste on the left.
  std::vector<std::vector<HalfEdge>> outlines() const;

  /// The same number for faces of waste that open into each other, and for no others.
  size_t wasteOf(size_t face) const { return wastes_[face]; }

 private:
  std::vector<Face> faces_{Face{}};
  std::vector<Figure> figures_;
  std::vector<size_t> leftFaces_;
  std::vector<size_t> wastes_;
};

/// For each of `count` things, one that stands for all that the pairs link it to.
std::vector<size_t> groupsOf(size_t count, std::span<const std::pair<size_t, size_t>> links);

}  // namespace inkcad
