#include "widgets/canvas/stage.h"

namespace inkcad {

void Stage::display(const Drawing& drawing, std::vector<Stroke> unread) {
  if (unread.empty() && !unread_.empty()) preview_.clear();
  unread_ = std::move(unread);
  const Drawing before = std::exchange(drawing_, drawing);
  if (before.sameWork(drawing) && before.latest == drawing.latest) {
    emit looksChanged();
    return;
  }
  alternatives_.reset();
  chipsDismissed_ = false;
  culprits_ = {};
  dropped_.clear();
  hovered_ = {};
  const size_t selected = selection_.refs.size() + selection_.constraints.size();
  selection_.keepWithin(drawing.sketch);
  revise();
  if (drawing.scale != before.scale) {
    // The picture stands still while its numbers change.
    Viewport following = viewport();
    following.zoom(before.scale / drawing.scale, following.toScreen({}));
    setViewport(following);
  }
  emit sketchChanged();
  if (selected > 0) emit selectionChanged();
}

void Stage::showTrial(std::optional<Sketch> sketch) {
  trial_ = std::move(sketch);
  revise();
}

void Stage::setDefined(std::unordered_set<Id> defined) {
  if (defined == defined_) return;
  defined_ = std::move(defined);
  ++revision_;
  emit looksChanged();
}

void Stage::setPreview(std::vector<Shape> shapes) {
  const auto [old, fresh] = std::ranges::mismatch(preview_, shapes);
  Bounds changed = boundsOf(std::span(old, preview_.end()));
  changed.add(boundsOf(std::span(fresh, shapes.end())));
  preview_ = std::move(shapes);
  if (!changed.empty())
    emit looksChangedIn((frame_.toScreen(changed).adjusted(-4, -4, 4, 4) & frame_.rect()).toAlignedRect());
}

void Stage::setFrame(const Frame& frame) {
  if (frame == frame_) return;
  frame_ = frame;
  revise();
  emit frameChanged();
}

void Stage::setViewport(const Viewport& viewport) {
  Frame moved = frame_;
  moved.viewport = viewport;
  setFrame(moved);
}

void Stage::zoomToFit() {
  Bounds bounds = sketch().bounds();
  for (const KeptStroke& stroke : drawing_.ink.all()) {
    if (stroke.primitives.empty()) bounds.add(boundsOf(*stroke.samples));
  }
  bounds.add(boundsOf(unread_));
  if (bounds.empty() && drawing_.picture.jpeg) bounds = drawing_.picture.place;
  Viewport fitted;
  fitted.fit(bounds, frame_.size);
  setViewport(fitted);
}

void Stage::setLayer(bool Layers::* layer, bool shown) {
  layers_.*layer = shown;
  revise();
}

void Stage::select(Selection selection) {
  selection.keepWithin(drawing_.sketch);
  if (selection == selection_) return;
  selection_ = std::move(selection);
  if (!selection_.empty()) dismissChips();
  emit selectionChanged();
  emit looksChanged();
}

void Stage::hover(Selection hovered) {
  if (hovered == hovered_) return;
  hovered_ = std::move(hovered);
  emit hoverChanged();
  emit looksChanged();
}

void Stage::blame(std::span<const Id> constraints) {
  if (constraints.empty() && culprits_.empty()) return;
  culprits_.constraints = {constraints.begin(), constraints.end()};
  emit looksChanged();
}

void Stage::showDropped(std::vector<Constraint> dropped) {
  if (dropped == dropped_) return;
  dropped_ = std::move(dropped);
  emit looksChanged();
}

const Marks& Stage::marks() const {
  return marks_ ? *marks_ : marks_.emplace(sketch(), frame_, layers_.glyphs);
}

const std::vector<Chip>& Stage::chips() const {
  static const std::vector<Chip> kNone;
  const KeptStroke* latest = drawing_.ink.find(drawing_.latest);
  if (latest == nullptr || chipsDismissed_ || !layers_.chips || trial_ || !unread_.empty()) return kNone;
  if (!alternatives_) alternatives_ = alternativesFor(drawing_);
  if (!chips_) chips_ = layOutChips(*alternatives_, *latest->samples, frame_, marks().occupancy);
  return *chips_;
}

const Chip* Stage::chipAt(QPointF at) const {
  const auto found = std::ranges::find_if(chips(), [&](const Chip& chip) { return chip.box.contains(at); });
  return found == chips().end() ? nullptr : &*found;
}

void Stage::dismissChips() {
  chipsDismissed_ = true;
  emit looksChanged();
}

void Stage::revise() {
  marks_.reset();
  chips_.reset();
  ++revision_;
  emit looksChanged();
}

}  // namespace inkcad
