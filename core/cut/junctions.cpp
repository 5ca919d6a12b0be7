#include "core/cut/junctions.h"

#include <map>
#include <numeric>

#include "core/cut/cut_job.h"
#include "core/geometry/box_index.h"
#include "core/geometry/curves.h"
#include "core/geometry/places.h"
#include "core/geometry/spline_edits.h"
#include "core/sketch/chaining.h"

namespace inkcad {
namespace {

/// Leaves out specks, and curves that repeat an earlier one.
std::vector<CutCurve> curvesToCut(const Sketch& sketch, double gap) {
  std::vector<CutCurve> curves;
  for (const auto& [curve, copies] : distinctCurves(sketch, gap)) {
    if (hasEnds(curve.shape) || boundsOf(curve.shape).longSide() >= gap)
      curves.push_back({curve, Chain(withoutSplines({&curve.shape, 1})), copies});
  }
  return curves;
}

/// Where two curves come within the gap of each other, on the first of them.
struct Contact {
  double along = 0;
  bool atEnd = false;  ///< Of either curve.
};

class JunctionFinder {
 public:
  JunctionFinder(std::vector<CutCurve>& curves, double gap)
      : curves_(curves), gap_(gap), index_(listPieces()), sites_(1e-4 * gap), vertices_(gap) {}

  std::vector<Vec2> run() {
    addEnds();
    addMeetings();
    std::vector<Vec2> vertices;
    for (size_t i = 0; i < vertices_.size(); ++i) vertices.push_back(vertices_[i]);
    std::vector<std::vector<Stop>> passed(curves_.size());
    for (size_t site = 0; site < sites_.size(); ++site) addStops(site, passed);
    for (size_t i = 0; i < curves_.size(); ++i) orderStops(curves_[i], std::move(passed[i]), vertices);
    return vertices;
  }

 private:
  struct Owner {
    size_t curve;
    size_t piece;
  };

  std::span<const Shape> listPieces() {
    for (size_t curve = 0; curve < curves_.size(); ++curve) {
      for (size_t piece = 0; piece < curves_[curve].chain.pieces().size(); ++piece) {
        pieces_.push_back(curves_[curve].chain.pieces()[piece]);
        owners_.push_back({curve, piece});
      }
    }
    return pieces_;
  }

  double alongTo(size_t piece, Vec2 p) const {
    return curves_[owners_[piece].curve].chain.along(owners_[piece].piece,
                                                     nearestParameter(pieces_[piece], p));
  }

  /// Across a gap, the end that is alone moves to those that meet exactly, whatever their order in the list.
  void addEnds() {
    std::vector<int> ends;
    for (CutCurve& curve : curves_) {
      const Shape& shape = curve.primitive.shape;
      if (!hasEnds(shape)) continue;
      curve.stops = {{0, sites_.numberOf(startOf(shape))},
                     {curve.chain.length(), sites_.numberOf(endOf(shape))}};
      ends.resize(sites_.size());
      for (const Stop& stop : curve.stops) ++ends[stop.vertex];
    }
    std::vector<size_t> order(sites_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t i) { return std::tuple{-ends[i], sites_[i].x, sites_[i].y}; });
    vertexAt_.resize(order.size());
    for (const size_t site : order) vertexAt_[site] = vertices_.numberOf(sites_[site]);
    for (CutCurve& curve : curves_) {
      for (Stop& stop : curve.stops) stop.vertex = vertexAt_[stop.vertex];
    }
  }

  void addSite(Vec2 p) {
    if (sites_.numberOf(p) == vertexAt_.size()) vertexAt_.push_back(vertices_.numberOf(p));
  }

  void addMeetings() {
    for (size_t curve = 0, piece = 0; curve < curves_.size(); ++curve) {
      std::map<size_t, std::vector<Contact>> contacts;
      for (; piece < pieces_.size() && owners_[piece].curve == curve; ++piece) {
        for (const size_t other : index_.near(boundsOf(pieces_[piece]), gap_)) {
          if (owners_[other].curve > curve) {
            addContacts(piece, other, contacts[owners_[other].curve]);
          } else if (other > piece + 1) {
            for (const Vec2 p : crossings(pieces_[piece], pieces_[other], 1e-4 * gap_))
              addSelfCrossing(curves_[curve], p);
          }
        }
      }
      for (auto& [other, found] : contacts) addMeetingsOf(curves_[curve], other, std::move(found));
    }
  }

  void addSelfCrossing(const CutCurve& spline, Vec2 p) {
    if (distance(p, startOf(spline.primitive.shape)) > gap_) addSite(p);
  }

  void addContacts(size_t piece, size_t other, std::vector<Contact>& contacts) const {
    const auto consider = [&](Vec2 p, bool atEnd) {
      if (distanceTo(pieces_[piece], p) < gap_ && distanceTo(pieces_[other], p) < gap_)
        contacts.push_back({alongTo(piece, p), atEnd});
    };
    for (const Vec2 p : carrierCrossings(pieces_[piece], pieces_[other], 0)) consider(p, false);
    if (isRound(pieces_[piece]) || isRound(pieces_[other])) {
      for (const Vec2 p : carrierCrossings(pieces_[piece], pieces_[other], gap_)) consider(p, false);
    }
    for (const size_t own : {piece, other}) {
      const Shape& whole = curves_[owners_[own].curve].primitive.shape;
      if (!hasEnds(whole)) continue;
      consider(startOf(whole), true);
      consider(endOf(whole), true);
    }
  }

  /// Contacts between which two curves never part are one meeting: rounding makes two crossings of a tangent.
  void addMeetingsOf(const CutCurve& curve, size_t other, std::vector<Contact> contacts) {
    if (std::ranges::all_of(contacts, &Contact::atEnd)) return;
    std::ranges::sort(contacts, {}, &Contact::along);
    const auto isOnOther = [&](Vec2 p) {
      return std::ranges::any_of(index_.near({p, p}, gap_), [&](size_t piece) {
        return owners_[piece].curve == other && distanceTo(pieces_[piece], p) < gap_;
      });
    };
    const auto part = [&](const Contact& a, const Contact& b) {
      return b.along - a.along > gap_ && !std::ranges::all_of(std::array{0.5, 0.25, 0.75}, [&](double t) {
               return isOnOther(curve.chain.pointAt(std::lerp(a.along, b.along, t)));
             });
    };
    // A meeting may span the start of a closed curve.
    for (size_t moved = 0; !hasEnds(curve.primitive.shape) && moved < contacts.size(); ++moved) {
      const Contact lapped{contacts.front().along + curve.chain.length(), contacts.front().atEnd};
      if (part(contacts.back(), lapped)) break;
      contacts.erase(contacts.begin());
      contacts.push_back(lapped);
    }
    for (auto first = contacts.begin(); first != contacts.end();) {
      auto last = std::adjacent_find(first, contacts.end(), part);
      if (last != contacts.end()) ++last;
      if (std::ranges::none_of(first, last, &Contact::atEnd))
        addSite(curve.chain.pointAt((first->along + last[-1].along) / 2));
      first = last;
    }
  }

  /// Gives the site's vertex to each curve that passes it.
  void addStops(size_t site, std::vector<std::vector<Stop>>& passed) const {
    const Vec2 p = sites_[site];
    for (const size_t piece : index_.near({p, p}, gap_)) {
      if (distanceTo(pieces_[piece], p) < gap_)
        passed[owners_[piece].curve].push_back({alongTo(piece, p), vertexAt_[site]});
    }
  }

  /// Puts the stops that the curve passes between its ends, each once, and draws their vertices onto it.
  void orderStops(CutCurve& curve, std::vector<Stop> passed, std::vector<Vec2>& vertices) const {
    const double length = curve.chain.length();
    const bool closed = curve.stops.empty();
    // Neighbouring pieces and sites each report a vertex, from up to two gaps either side of it.
    const auto isSame = [&](const Stop& a, const Stop& b) {
      const double apart = std::abs(a.along - b.along);
      return a.vertex == b.vertex && (closed ? std::min(apart, length - apart) : apart) < 4 * gap_;
    };
    const auto away = [&](const Stop& stop) {
      return distance(curve.chain.pointAt(stop.along), vertices[stop.vertex]);
    };
    std::erase_if(passed, [&](const Stop& stop) {
      return std::ranges::any_of(curve.stops, [&](const Stop& end) {
        return isSame(stop, end) || std::abs(stop.along - end.along) < gap_ / 2 || length < 2 * gap_;
      });
    });
    std::ranges::sort(passed, {}, [&](const Stop& stop) { return std::pair{stop.vertex, away(stop)}; });
    std::vector<Stop> stops;
    for (const Stop& stop : passed) {
      const auto own = std::ranges::lower_bound(stops, stop.vertex, {}, &Stop::vertex);
      if (std::none_of(own, stops.end(), [&](const Stop& kept) { return isSame(stop, kept); }))
        stops.push_back(stop);
    }
    std::ranges::stable_sort(stops, {}, &Stop::along);
    for (size_t i = 0; i < stops.size(); ++i) {
      const bool alone = (i == 0 || stops[i].along - stops[i - 1].along > gap_) &&
                         (i + 1 == stops.size() || stops[i + 1].along - stops[i].along > gap_);
      if (alone && away(stops[i]) > 1e-4 * gap_)
        vertices[stops[i].vertex] = curve.chain.pointAt(stops[i].along);
    }
    if (!closed) {
      curve.stops.insert(curve.stops.begin() + 1, stops.begin(), stops.end());
      return;
    }
    if (stops.empty()) {
      stops.push_back({0, vertices.size()});
      vertices.push_back(startOf(curve.primitive.shape));
    }
    stops.push_back({stops.front().along + length, stops.front().vertex});
    curve.stops = std::move(stops);
  }

  std::vector<CutCurve>& curves_;
  double gap_;
  std::vector<Shape> pieces_;
  std::vector<Owner> owners_;  ///< Of each piece.
  BoxIndex index_;
  Places sites_;  ///< Exactly where curves end and meet.
  Places vertices_;
  std::vector<size_t> vertexAt_;  ///< For each site.
};

double gapIn(const Sketch& sketch) {
  Bounds bounds;
  for (const Primitive& primitive : sketch.primitives()) {
    if (isCut(primitive)) bounds.add(boundsOf(primitive.shape));
  }
  return std::max(std::min(kClosedGap, bounds.longSide() / 100), toleranceOf(sketch));
}

}  // namespace

std::vector<Shape> withoutSplines(std::span<const Shape> shapes) {
  std::vector<Shape> plain;
  for (const Shape& shape : shapes) {
    const auto* spline = std::get_if<Spline>(&shape);
    if (spline == nullptr) {
      plain.push_back(shape);
      continue;
    }
    const double tolerance = std::clamp(kSplineTolerance, 1e-7 * spline->length(), 1e-4 * spline->length());
    std::ranges::move(arcsAlong(*spline, tolerance), std::back_inserter(plain));
  }
  return plain;
}

Junctions::Junctions(const Sketch& sketch)
    : gap(gapIn(sketch)), curves(curvesToCut(sketch, gap)), vertices(JunctionFinder(curves, gap).run()) {}

}  // namespace inkcad
