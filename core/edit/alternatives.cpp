#include "core/edit/alternatives.h"

#include <format>

#include "core/edit/erase.h"
#include "core/edit/reread.h"
#include "core/median.h"

namespace inkcad {
namespace {

constexpr size_t kRichestStroke =
    40;  // Beyond this, rounding every corner is seldom meant and slow to check.

/// The runners-up have the keys between the first two.
enum Key : std::uint8_t { BendKey = 1, ConstructionKey = 5, AsDrawnKey, InkOnlyKey };

std::string nameFor(Kind kind, std::ptrdiff_t count = 1) {
  static constexpr std::array<std::string_view, kKindCount> kNames{"line", "circle", "arc", "point",
                                                                   "spline"};
  const std::string_view name = kNames.at(static_cast<size_t>(kind));
  return count == 1 ? std::string(name) : std::format("{} {}s", count, name);
}

std::string capitalised(std::string text) {
  if (text.front() >= 'a') text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

/// What is left of two readings without the shapes that they begin and end with alike.
struct Difference {
  std::span<const Shape> gone;
  std::span<const Shape> come;

  Difference(std::span<const Shape> now, std::span<const Shape> other) : gone(now), come(other) {
    // A neighbour of the change may be longer or shorter, so one of its ends is enough.
    const auto alike = [](const Shape& a, const Shape& b) {
      const double gap = std::min({distance(startOf(a), startOf(b)), distance(startOf(a), endOf(b)),
                                   distance(endOf(a), startOf(b)), distance(endOf(a), endOf(b))});
      const auto [shorter, longer] = std::minmax({lengthOf(a), lengthOf(b)});
      return kindOf(a) == kindOf(b) && gap <= 0.2 * shorter && shorter >= 0.6 * longer;
    };
    for (; !gone.empty() && !come.empty() && alike(gone.front(), come.front()); come = come.subspan(1))
      gone = gone.subspan(1);
    for (; !gone.empty() && !come.empty() && alike(gone.back(), come.back());
         come = come.first(come.size() - 1))
      gone = gone.first(gone.size() - 1);
  }

  /// Such as "2 lines, arc".
  static std::string tally(std::span<const Shape> shapes) {
    std::string text;
    for (int kind = 0; kind < kKindCount; ++kind) {
      const auto count = std::ranges::count(shapes, static_cast<Kind>(kind), kindOf);
      if (count > 0) text += (text.empty() ? "" : ", ") + nameFor(static_cast<Kind>(kind), count);
    }
    return text;
  }

  std::string name() const {
    if (gone.empty()) return "With " + tally(come);
    if (come.empty()) return "Without " + tally(gone);
    return capitalised(tally(come));
  }

  Vec2 place() const {
    const std::span<const Shape> shapes = come.empty() ? gone : come;
    return shapes.size() % 2 == 1 ? pointAt(shapes[shapes.size() / 2], 0.5)
                                  : lerp(pointAt(shapes[shapes.size() / 2 - 1], 0.5),
                                         pointAt(shapes[shapes.size() / 2], 0.5), 0.5);
  }
};

class Finder {
 public:
  Finder(const Drawing& drawing, const KeptStroke& stroke)
      : drawing_(drawing), sketch_(drawing.sketch), ids_(stroke.primitives) {}

  std::vector<Alternative> find() {
    const Primitive& first = *sketch_.findPrimitive(ids_.front());
    if (ids_.size() == 1) {
      findBend(first);
    } else if (ids_.size() <= kRichestStroke) {
      findFillets();
      if (found_.empty()) findCorners();
    }
    if (!first.construction) findRunnersUp();
    if (kindOf(first.shape) != Kind::Point || ids_.size() > 1) {
      offer(ConstructionKey, first.construction ? "Solid" : "Construction",
            [ids = ids_](const Drawing& d) { return toggleConstruction(d.sketch, ids); });
    }
    const std::set<Id> own(ids_.begin(), ids_.end());
    const bool guessed = std::ranges::any_of(sketch_.constraints(), [&](const Constraint& c) {
      return c.inferred && !isJoin(c) && own.contains(std::ranges::max(c.refs).primitive);
    });
    if (guessed) offer(AsDrawnKey, "As drawn", [ids = ids_](const Drawing& d) { return asDrawn(d, ids); });
    offer(InkOnlyKey, "Ink only",
          [ids = ids_](const Drawing& d) { return erase(d.sketch, Selection::of(ids)); });
    std::ranges::sort(found_, {}, &Alternative::key);
    return found_;
  }

 private:
  void offer(int key, std::string name, Edit edit, std::optional<Vec2> place = {}) {
    const auto isTwin = [&](const Alternative& other) {
      return other.name == name && !other.place && !place;
    };
    if (std::ranges::any_of(found_, isTwin)) return;
    Edit rereading = [edit = std::move(edit), sketch = sketch_](const Drawing& drawing) {
      if (drawing.sketch != sketch) throw Error("That stroke is no longer the latest.");
      Edited edited = edit(drawing);
      edited.rereading = true;
      edited.made.clear();
      return edited;
    };
    found_.push_back({key, std::move(name), std::move(rereading), place});
  }

  /// The key of the runner-up that was chosen leads back to the first reading.
  void findRunnersUp() {
    if (!drawing_.readings) return;
    const std::vector<StrokeReading>& readings = *drawing_.readings;
    const std::vector<Shape>& now = readings[drawing_.chosenReading].shapes;
    for (size_t rank = 1; rank < readings.size() && BendKey + rank < ConstructionKey; ++rank) {
      const size_t index = rank == drawing_.chosenReading ? 0 : rank;
      const Difference difference(now, readings[index].shapes);
      if (difference.gone.empty() && difference.come.empty()) continue;
      const bool whole = difference.gone.size() == now.size();
      offer(
          BendKey + static_cast<int>(rank), difference.name(),
          [all = drawing_.readings, index](const Drawing&) {
            return Edited{.sketch = (*all)[index].sketch(), .reading = index};
          },
          whole ? std::nullopt : std::optional(difference.place()));
    }
  }

  void findBend(const Primitive& lone) {
    if (!hasEnds(lone.shape) || isSpline(lone.shape)) return;
    const auto* arc = std::get_if<Arc>(&lone.shape);
    const Kind kind = arc == nullptr ? Kind::Arc : (std::abs(arc->sweep()) > kPi ? Kind::Circle : Kind::Line);
    offer(BendKey, capitalised(nameFor(kind)),
          [id = lone.id, kind](const Drawing& d) { return reshape(d, id, kind); });
  }

  void findCorners() {
    const std::vector<Joint> corners = cornersAmong(sketch_, Selection::of(ids_).refs);
    const auto isPlain = [&](const Joint& corner) {
      return !isRound(sketch_.shape(corner[0].primitive)) && !isRound(sketch_.shape(corner[1].primitive)) &&
             std::abs(turnAt(sketch_, corner)) >= radians(40);
    };
    if (corners.empty() || !std::ranges::all_of(corners, isPlain)) return;
    offer(BendKey, corners.size() == 1 ? "Round corner" : "Round corners", [corners](const Drawing& d) {
      std::vector<double> radii;
      for (const Joint& corner : corners) radii.push_back(drawnRadiusAt(d, corner));
      const double drawn = std::max(medianOf(radii), 16 * d.pixel);
      return fillet(d.sketch, corners, std::min(drawn, filletRoom(d.sketch, corners, 0.4)));
    });
  }

  void findFillets() {
    const std::map<Ref, Ref> partners = partnersOfEnds(sketch_);
    std::vector<Id> fillets;
    std::ranges::copy_if(ids_, std::back_inserter(fillets), [&](Id id) {
      return isRound(sketch_.shape(id)) && sharpCornerOf(sketch_, partners, id);
    });
    if (fillets.empty()) return;
    offer(BendKey, fillets.size() == 1 ? "Sharp corner" : "Sharp corners",
          [fillets](const Drawing& d) { return sharpen(d.sketch, fillets); });
  }

  const Drawing& drawing_;
  const Sketch& sketch_;
  std::vector<Id> ids_;
  std::vector<Alternative> found_;
};

}  // namespace

std::vector<Alternative> alternativesFor(const Drawing& drawing) {
  const KeptStroke* stroke = drawing.ink.find(drawing.latest);
  if (stroke == nullptr || stroke->primitives.empty()) return {};
  return Finder(drawing, *stroke).find();
}

}  // namespace inkcad
