#include "ml/writing/live_ink.h"

#include <future>
#include <utility>

#include "core/geometry/curves.h"
#include "core/ink/scribble.h"
#include "ml/recognise/recogniser.h"
#include "ml/writing/written_sizes.h"

namespace inkcad {

/// The strokes since the last edit whose roles may still change or that may still be added to.
struct RecentInk {
  struct Entry {
    PenStroke stroke;
    InkRole role = InkRole::Part;
    Id ink = 0;                             ///< Of its loose ink, unless it is part of the part.
    Id writing = 0;                         ///< What it was read as, once the writing has ended.
    std::shared_ptr<const Drawing> before;  ///< Null once its role is settled.
  };

  std::vector<Entry> entries;

  /// The drawing as it was before the writing last ended.
  std::shared_ptr<const Drawing> unsized;

  /// The last judgement. Its page has the older geometry first, and then the entries.
  SortedInk sorted;
  size_t firstEntry = 0;
  double pixel = 1;
  std::vector<Id> shown;  ///< The writing that is listed but not yet applied.
};

namespace {

using Entry = RecentInk::Entry;

constexpr size_t kMostEntries = 40;
constexpr size_t kMostContext = 14;

bool isOpen(const Entry& entry) { return entry.before != nullptr; }

std::shared_ptr<const Drawing> snapshotOf(Drawing drawing) {
  drawing.recent = nullptr;
  return std::make_shared<const Drawing>(std::move(drawing));
}

/// The curves near the stroke, as if they had been drawn a while ago. They may have been moved since, or
/// never drawn at all.
std::vector<Stroke> contextOf(const Sketch& sketch, const PenStroke& stroke, double untilMs) {
  constexpr double kTurnMs = 1500;
  std::vector<const Shape*> shapes;
  std::vector<Bounds> boxes;
  for (const Primitive& primitive : sketch.primitives()) {
    shapes.push_back(&primitive.shape);
    boxes.push_back(boundsOf(primitive.shape));
  }
  std::vector<size_t> near = nearestBoxes(boxes, boundsOf(stroke.samples), kMostContext);
  std::ranges::sort(near);
  std::vector<Stroke> context;
  for (const size_t i : near) {
    const double start = untilMs - kTurnMs * static_cast<double>(near.size() - context.size());
    const int steps = isLine(*shapes[i]) ? 1 : 24;
    Stroke& path = context.emplace_back();
    for (int k = 0; k <= steps; ++k)
      path.push_back({pointAt(*shapes[i], 1.0 * k / steps) / stroke.pixel, start + kTurnMs / 2 * k / steps});
  }
  return context;
}

void judge(const Networks& networks, RecentInk& recent) {
  const PenStroke& newest = recent.entries.back().stroke;
  const Sketch& older = std::ranges::find_if(recent.entries, isOpen)->before->sketch;
  Page page{contextOf(older, newest, recent.entries.front().stroke.samples.front().timeMs)};
  std::vector<std::optional<InkRole>> known(page.strokes.size(), InkRole::Part);
  recent.firstEntry = page.strokes.size();
  recent.pixel = newest.pixel;
  for (const Entry& entry : recent.entries) {
    page.strokes.push_back(scaled(entry.stroke.samples, 1 / newest.pixel));
    known.push_back(isOpen(entry) ? std::nullopt : std::optional(entry.role));
  }
  recent.sorted = sortInk(networks.writing(), page, known);
}

Drawing take(const Networks& networks, Drawing drawing, Entry& entry) {
  entry.before = snapshotOf(drawing);
  if (entry.role == InkRole::Part) return addStroke(networks, std::move(drawing), entry.stroke);
  entry.ink = drawing.ink.add({std::make_shared<const Stroke>(entry.stroke.samples)});
  drawing.latest = 0;
  return drawing;
}

/// Gives the open entries these roles. `drawing` is what they have made in their present ones.
Drawing withRoles(const Networks& networks, Drawing drawing, std::vector<Entry>& entries,
                  std::span<const InkRole> roles) {
  bool replaying = false;
  for (size_t i = 0; i < entries.size(); ++i) {
    Entry& entry = entries[i];
    if (!isOpen(entry)) continue;
    if (!replaying && (entry.role == InkRole::Part) != (roles[i] == InkRole::Part)) {
      drawing = *entry.before;
      replaying = true;
    }
    entry.role = roles[i];
    if (replaying) drawing = take(networks, std::move(drawing), entry);
  }
  return drawing;
}

/// The inscriptions that have gained a stroke since the writing last ended, with their strokes as places
/// among the entries.
std::vector<Inscription> unfinishedIn(const RecentInk& recent) {
  std::vector<Inscription> unfinished = recent.sorted.inscriptions;
  for (Inscription& inscription : unfinished) {
    for (size_t& stroke : inscription.strokes) stroke -= recent.firstEntry;
  }
  std::erase_if(unfinished, [&](const Inscription& inscription) {
    return std::ranges::none_of(inscription.strokes, [&](size_t i) { return isOpen(recent.entries[i]); });
  });
  return unfinished;
}

/// Moves a place as the geometry near it has moved.
Vec2 followed(Vec2 p, const Sketch& before, const Sketch& after, double scale) {
  Vec2 shift;
  double total = 0;
  for (const Primitive& old : before.primitives()) {
    const Primitive* moved = after.findPrimitive(old.id);
    for (const Ref point : moved != nullptr ? pointsOf(old.id, old.shape) : std::vector<Ref>{}) {
      const Vec2 from = positionOf(old.shape, point.part) * scale;
      const double weight = 1 / (std::pow(distance(from, p), 4) + 1e-12);
      shift += (positionOf(moved->shape, point.part) - from) * weight;
      total += weight;
    }
  }
  return total > 0 ? p + shift / total : p;
}

/// Without what the inscriptions were read as before they were added to.
void forgetReadings(Drawing& drawing, const RecentInk& recent, std::span<const Inscription> inscriptions) {
  for (const Inscription& inscription : inscriptions) {
    for (const size_t i : inscription.strokes) {
      const Writing* old = drawing.writing.find(recent.entries[i].writing);
      if (old == nullptr) continue;
      drawing.sketch.removeConstraint(old->dimension);
      drawing.writing.remove(old->id);
    }
  }
}

/// Whether all that has happened since the writing last ended is that some of it was added to.
bool onlyRevises(const RecentInk& recent, std::span<const Inscription> unfinished) {
  size_t strokes = 0;
  for (const Inscription& inscription : unfinished) {
    const auto open = static_cast<size_t>(
        std::ranges::count_if(inscription.strokes, [&](size_t i) { return isOpen(recent.entries[i]); }));
    strokes += open < inscription.strokes.size() ? open : 0;
  }
  return recent.unsized && std::cmp_equal(strokes, std::ranges::count_if(recent.entries, isOpen)) &&
         std::ranges::any_of(unfinished.front().strokes,
                             [&](size_t i) { return recent.entries[i].writing != 0; });
}

}  // namespace

Drawing addPenStroke(const Networks& networks, const Drawing& drawing, const PenStroke& stroke) {
  if (stroke.samples.empty() || !scribbledOut(drawing, stroke).empty())
    return addStroke(networks, drawing, stroke);
  RecentInk recent = drawing.recent ? *drawing.recent : RecentInk{};
  Drawing unlisted = drawing;
  for (const Id id : std::exchange(recent.shown, {})) unlisted.writing.remove(id);
  if (recent.entries.size() == kMostEntries) recent.entries.erase(recent.entries.begin());
  recent.entries.push_back({.stroke = stroke, .before = snapshotOf(unlisted)});

  // Most strokes are geometry, and should not wait to be told so.
  std::future judged = std::async(std::launch::async, [&] { judge(networks, recent); });
  Drawing result = addStroke(networks, std::move(unlisted), stroke);
  judged.get();

  // A dimension line is an edge until its number comes.
  std::vector<InkRole> roles(recent.entries.size(), InkRole::Part);
  const std::vector<Inscription> unfinished = unfinishedIn(recent);
  for (const Inscription& inscription : unfinished) {
    for (const size_t i : inscription.strokes) roles[i] = recent.sorted.roles[recent.firstEntry + i];
  }
  result = withRoles(networks, std::move(result), recent.entries, roles);
  for (const Inscription& inscription : unfinished) {
    Writing writing = writingOf(inscription, recent.pixel);
    for (const size_t i : inscription.strokes) writing.ink.push_back(recent.entries[i].ink);
    writing.unfinished = true;
    recent.shown.push_back(result.writing.add(writing));
  }
  result.recent = std::make_shared<const RecentInk>(std::move(recent));
  return result;
}

bool hasUnfinishedWriting(const Drawing& drawing) { return drawing.recent && !drawing.recent->shown.empty(); }

EndedWriting withWritingEnded(const Networks& networks, const Drawing& drawing, Unit unit) {
  RecentInk recent = *drawing.recent;
  const std::vector<Inscription> unfinished = unfinishedIn(recent);
  // A first digit taken for the whole size may have crushed the part, so a revision starts from before it.
  if (onlyRevises(recent, unfinished)) {
    Drawing again = *recent.unsized;
    size_t steps = 1;
    for (const Entry& entry : recent.entries | std::views::filter(isOpen)) {
      again = addPenStroke(networks, again, scaled(entry.stroke, again.scale / drawing.scale));
      ++steps;
    }
    EndedWriting ended =
        hasUnfinishedWriting(again) ? withWritingEnded(networks, again, unit) : EndedWriting{again};
    ended.steps = steps;
    return ended;
  }

  Drawing base = drawing;
  for (const Id id : std::exchange(recent.shown, {})) base.writing.remove(id);
  // Marks that still await their numbers must not be sized along with the part.
  base = withRoles(networks, std::move(base), recent.entries,
                   std::span(recent.sorted.roles).subspan(recent.firstEntry));
  forgetReadings(base, recent, unfinished);
  std::vector<Stroke> marks;
  std::vector<Id> ink;
  for (const Entry& entry : recent.entries) {
    if (entry.role == InkRole::Mark) marks.push_back(scaled(entry.stroke.samples, 1 / recent.pixel));
    ink.push_back(entry.ink);
  }
  Inscribed sized =
      withWrittenSizes(networks.writing(), base, {unfinished, marks, ink}, {recent.pixel, unit});
  for (size_t i = 0; i < unfinished.size(); ++i) {
    for (const size_t stroke : unfinished[i].strokes) recent.entries[stroke].writing = sized.writings[i];
  }
  const auto isThisWriting = [](const Entry& entry) { return isOpen(entry) && entry.writing != 0; };
  const auto steps = std::ranges::find_if_not(recent.entries.rbegin(), recent.entries.rend(), isThisWriting) -
                     recent.entries.rbegin();

  RecentInk next;
  const double grown = sized.drawing.scale / drawing.scale;
  for (Entry& entry : recent.entries) {
    const bool awaits = entry.role == InkRole::Mark && entry.writing == 0;
    if (!awaits && std::ranges::count(sized.writings, entry.writing) == 0) continue;
    entry.stroke = scaled(std::move(entry.stroke), grown);
    entry.before = nullptr;
    if (awaits) {
      for (InkSample& sample : entry.stroke.samples)
        sample.at = followed(sample.at, base.sketch, sized.drawing.sketch, grown);
      sized.drawing.ink.replace({std::make_shared<const Stroke>(entry.stroke.samples), {}, entry.ink});
    }
    next.entries.push_back(std::move(entry));
  }
  for (const Id id : sized.writings) {
    const Writing& writing = *sized.drawing.writing.find(id);
    if (!writing.doubt.empty()) sized.remark += (sized.remark.empty() ? "" : " ") + writing.warning() + ".";
  }
  Drawing unsized = drawing;
  RecentInk earlier = *drawing.recent;
  earlier.unsized = nullptr;
  unsized.recent = std::make_shared<const RecentInk>(std::move(earlier));
  next.unsized = std::make_shared<const Drawing>(std::move(unsized));
  sized.drawing.recent = std::make_shared<const RecentInk>(std::move(next));
  return {std::move(sized.drawing), std::max<size_t>(1, static_cast<size_t>(steps)), sized.remark};
}

}  // namespace inkcad
