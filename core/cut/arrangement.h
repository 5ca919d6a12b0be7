#pragma once

#include "core/cut/junctions.h"

namespace inkcad {

/// An edge in one direction: twice the edge's index, plus one if it runs against its curve.
using HalfEdge = size_t;
inline HalfEdge twinOf(HalfEdge half) { return half ^ 1U; }

inline constexpr size_t kNone = SIZE_MAX;

/// A stretch of a curve from one vertex to the next. Where several curves run together, it is the longest
/// one's.
struct Edge {
  size_t curve = 0;
  Stop from;
  Stop to;
  size_t onward = kNone;  ///< The edge that carries the curve on.
  int drawn = 1;          ///< How many curves of the sketch run along it.
  bool overlaid = false;  ///< They are not all the same curve.
};

/// Two curves that pass through each other.
struct Crossing {
  Id first = 0;
  Id second = 0;
  Vec2 at;
  size_t vertex = 0;
};

/// The curves to be cut as a plane graph, whose edges meet only at vertices.
class Arrangement {
 public:
  explicit Arrangement(const Sketch& sketch);

  double gap() const { return junctions_.gap; }
  const std::vector<CutCurve>& curves() const { return junctions_.curves; }
  const std::vector<Vec2>& vertices() const { return junctions_.vertices; }
  const std::vector<Edge>& edges() const { return edges_; }
  const std::vector<Crossing>& crossings() const { return crossings_; }

  const Edge& edgeOf(HalfEdge half) const { return edges_[half / 2]; }
  size_t originOf(HalfEdge half) const {
    return (half % 2 == 0 ? edgeOf(half).from : edgeOf(half).to).vertex;
  }

  /// What leaves a vertex, counter-clockwise.
  const std::vector<HalfEdge>& fanAt(size_t vertex) const { return fans_[vertex]; }

  /// The closed walks along the half-edges that pass the test, each with one face on its left all the way.
  std::vector<std::vector<HalfEdge>> cycles(const std::function<bool(HalfEdge)>& test) const;

  /// The edges that pass the test, in runs that each follow one curve while `alike` holds of neighbours.
  std::vector<std::vector<HalfEdge>> runs(const std::function<bool(HalfEdge)>& test,
                                          const std::function<bool(HalfEdge, HalfEdge)>& alike) const;

  /// Lines and arcs along half-edges that run end to start. They meet exactly, and a line or an arc is not
  /// broken where the walk stays on it.
  std::vector<Shape> shapesAlong(std::span<const HalfEdge> walk) const;

  /// The circle that the walk goes right round, if it does.
  std::optional<Circle> circleAlong(std::span<const HalfEdge> walk) const;

 private:
  /// Returns the half-edges that each curve runs along.
  std::vector<std::vector<HalfEdge>> addEdges();
  void sortFan(std::vector<HalfEdge>& fan) const;
  void findCrossings(const std::vector<std::vector<HalfEdge>>& routes);

  bool carriesOn(HalfEdge first, HalfEdge second) const;

  /// From one stop to another of a curve, and pinned to their vertices.
  std::vector<Shape> stretchOf(size_t curve, Stop from, Stop to) const;
  Chain chainOf(HalfEdge half) const;

  Junctions junctions_;
  std::vector<Edge> edges_;
  std::vector<std::vector<HalfEdge>> fans_;
  std::vector<size_t> placeInFan_;  ///< Of each half-edge.
  std::vector<Crossing> crossings_;
};

}  // namespace inkcad
