#include "core/edit/alternatives.h"

#include "core/edit/erase.h"
#include "core/edit/reread.h"
#include "core/ink/fit.h"

namespace inkcad {
namespace {

constexpr size_t kMostLocal = 3;
constexpr size_t kRichestStroke = 40;  // Beyond this, a few places out of so many would be no help.

class Finder {
 public:
  Finder(const Drawing& drawing, const KeptStroke& stroke)
      : drawing_(drawing), sketch_(drawing.sketch), stroke_(stroke), ids_(stroke.primitives) {}

  std::vector<Alternative> find() {
    const bool construction = sketch_.findPrimitive(ids_.front())->construction;
    if (kindOf(sketch_.shape(ids_.front())) != Kind::Point || ids_.size() > 1) {
      if (ids_.size() <= kRichestStroke) findShapes(construction);
      offer(construction ? "Solid" : "Construction",
            [ids = ids_](const Drawing& d) { return toggleConstruction(d.sketch, ids); });
    }
    const std::set<Id> own(ids_.begin(), ids_.end());
    const bool guessed = std::ranges::any_of(sketch_.constraints(), [&](const Constraint& c) {
      return c.inferred && !isJoin(c) && own.contains(std::ranges::max(c.refs).primitive);
    });
    if (guessed) offer("As drawn", [ids = ids_](const Drawing& d) { return asDrawn(d, ids); });
    offer("Ink only", [ids = ids_](const Drawing& d) { return erase(d.sketch, Selection::of(ids)); });
    std::ranges::stable_sort(local_, std::greater{}, &std::pair<double, Alternative>::first);
    std::ranges::copy(local_ | std::views::take(kMostLocal) | std::views::values, std::back_inserter(whole_));
    return whole_;
  }

 private:
  Edit rereading(Edit edit) const {
    return [edit = std::move(edit), sketch = sketch_](const Drawing& drawing) {
      if (drawing.sketch != sketch) throw Error("That stroke is no longer the latest.");
      Edited edited = edit(drawing);
      edited.rereading = true;
      edited.made.clear();
      return edited;
    };
  }

  void offer(std::string name, Edit edit) { whole_.push_back({std::move(name), rereading(std::move(edit))}); }

  /// A likelihood of 1 is as much as the recogniser's own reading has.
  void offerAt(Vec2 place, double likelihood, std::string name, Edit edit) {
    if (likelihood > 0.5)
      local_.emplace_back(likelihood, Alternative{std::move(name), rereading(std::move(edit)), place});
  }

  static Edit reshaping(Id id, Kind kind) {
    return [=](const Drawing& d) { return reshape(d, id, kind); };
  }

  void findShapes(bool construction) {
    if (!construction) findFreeCurve();
    if (ids_.size() == 1 && hasEnds(sketch_.shape(ids_.front())) && !isSpline(sketch_.shape(ids_.front()))) {
      const auto* arc = std::get_if<Arc>(&sketch_.shape(ids_.front()));
      const Kind kind =
          arc == nullptr ? Kind::Arc : (std::abs(arc->sweep()) > kPi ? Kind::Circle : Kind::Line);
      offer(nameFor(kind), reshaping(ids_.front(), kind));
      return;
    }
    if (!construction) findOneShape();
    findCorners();
    findFillets();
    for (const Id id : ids_) findBend(id);
  }

  static std::string nameFor(Kind kind) {
    return std::array{"Line", "Circle", "Arc"}.at(static_cast<size_t>(kind));
  }

  /// Where the pen turned sharply, no one smooth curve was meant.
  void findFreeCurve() {
    const auto isBent = [&](Id id) { return isRound(sketch_.shape(id)) || isSpline(sketch_.shape(id)); };
    const auto isSharp = [&](const Joint& corner) { return std::abs(turnAt(sketch_, corner)) > radians(50); };
    if (std::ranges::none_of(ids_, isBent) || (ids_.size() == 1 && isSpline(sketch_.shape(ids_.front()))) ||
        std::ranges::any_of(cornersAmong(sketch_, Selection::of(ids_).refs), isSharp))
      return;
    offer("Spline", [ids = ids_, ink = stroke_.samples](const Drawing& d) {
      return replaceBy(d, ids, fitShape(Kind::Spline, pointsOf(*ink)));
    });
  }

  void findOneShape() {
    const std::vector<Vec2> ink = pointsOf(resampled(*stroke_.samples, lengthOf(*stroke_.samples) / 200));
    const double size = boundsOf(ink).longSide();
    Shape fit = fitShape(Kind::Line, ink);
    if (fitError(fit, ink) > 0.03 * size) fit = fitShape(Kind::Arc, ink);
    const auto* arc = std::get_if<Arc>(&fit);
    const bool free = isSpline(sketch_.shape(ids_.front()));
    if (arc != nullptr && (free || ids_.size() > 1) && arc->sweep() > radians(300)) fit = circleOf(fit);
    if (fitError(fit, ink) < (free ? 0.12 : 0.045) * size && !isDegenerate(fit) &&
        kindOf(fit) != Kind::Point &&
        (free || ids_.size() > 1 || lengthOf(fit) < 0.97 * lengthOf(sketch_.shape(ids_.front())))) {
      offer(nameFor(kindOf(fit)), [ids = ids_, fit](const Drawing& d) { return replaceBy(d, ids, fit); });
    }
  }

  Edit rounding(std::vector<Joint> corners, double drawn) const {
    const double radius = std::min(std::max(drawn, 16 * drawing_.pixel), filletRoom(sketch_, corners, 0.4));
    return [=](const Drawing& d) { return fillet(d.sketch, corners, radius); };
  }

  void findCorners() {
    const std::vector<Joint> corners = cornersAmong(sketch_, Selection::of(ids_).refs);
    std::vector<double> radii;
    for (const Joint& corner : corners) {
      const Vec2 place = sketch_.position(corner[0]);
      const double turn = std::abs(turnAt(sketch_, corner));
      const bool lines =
          !isRound(sketch_.shape(corner[0].primitive)) && !isRound(sketch_.shape(corner[1].primitive));
      if (lines && turn < radians(40)) {
        offerAt(place, radians(25) / turn, "One line", [=](const Drawing& d) { return unite(d, corner); });
      } else if (lines) {
        radii.push_back(drawnRadiusAt(drawing_, corner));
        offerAt(place, corners.size() == 1 ? 1 : radii.back() / (14 * drawing_.pixel), "Round",
                rounding({corner}, radii.back()));
      }
    }
    if (radii.size() < 2 || radii.size() < corners.size()) return;
    std::ranges::sort(radii);
    offer("Round corners", rounding(corners, radii[radii.size() / 2]));
  }

  void findFillets() {
    const std::map<Ref, Ref> partners = partnersOfEnds(sketch_);
    std::vector<Id> fillets;
    for (const Id id : ids_) {
      if (!sharpCornerOf(sketch_, partners, id)) continue;
      const Shape& shape = sketch_.shape(id);
      const auto neighbour = [&](Part end) {
        return lengthOf(sketch_.shape(partners.at({id, end}).primitive));
      };
      const double smallness = std::min(neighbour(Part::Start), neighbour(Part::End)) / lengthOf(shape);
      if (isRound(shape)) fillets.push_back(id);
      offerAt(pointAt(shape, 0.5), isRound(shape) ? 0.5 + 0.1 * smallness : 0.15 * smallness, "Sharp",
              [id](const Drawing& d) { return sharpen(d.sketch, std::array{id}); });
    }
    if (fillets.size() > 1)
      offer("Sharp corners", [fillets](const Drawing& d) { return sharpen(d.sketch, fillets); });
  }

  void findBend(Id id) {
    const Shape& shape = sketch_.shape(id);
    if (!hasEnds(shape) || isSpline(shape) || lengthOf(shape) < 30 * drawing_.pixel) return;
    const Shape fit = isRound(shape) ? shape : fitShape(Kind::Arc, inkOf(drawing_, id));
    const auto* arc = std::get_if<Arc>(&fit);
    if (arc == nullptr) return;
    const double bend = std::abs(arc->sweep()) / radians(33);
    const Kind other = isRound(shape) ? Kind::Line : Kind::Arc;
    offerAt(pointAt(shape, 0.5), isRound(shape) ? 1 / bend : bend, nameFor(other), reshaping(id, other));
  }

  const Drawing& drawing_;
  const Sketch& sketch_;
  const KeptStroke& stroke_;
  std::vector<Id> ids_;
  std::vector<Alternative> whole_;
  std::vector<std::pair<double, Alternative>> local_;
};

}  // namespace

std::vector<Alternative> alternativesFor(const Drawing& drawing) {
  const KeptStroke* stroke = drawing.ink.find(drawing.latest);
  if (stroke == nullptr || stroke->primitives.empty()) return {};
  return Finder(drawing, *stroke).find();
}

}  // namespace inkcad
