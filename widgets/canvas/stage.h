#pragma once

#include <QObject>
#include <unordered_set>

#include "widgets/canvas/picking.h"
#include "widgets/marks/chips.h"

namespace inkcad {

/// What the canvas shows and the tools work on. It changes no drawing and never waits: it asks for
/// edits, and is told what to show.
class Stage : public QObject {
  Q_OBJECT

 public:
  struct Layers {
    bool glyphs = true;
    bool ink = false;
    bool picture = true;
    bool chips = true;
  };

  /// `unread` is the ink of strokes that are still with the recogniser.
  void display(const Drawing& drawing, std::vector<Stroke> unread);
  const Drawing& drawing() const { return drawing_; }
  const std::vector<Stroke>& unread() const { return unread_; }

  /// The drawing's, unless a gesture is showing what it would make of it.
  const Sketch& sketch() const { return trial_ ? *trial_ : drawing_.sketch; }
  void showTrial(std::optional<Sketch> sketch);

  const std::unordered_set<Id>& defined() const { return defined_; }
  void setDefined(std::unordered_set<Id> defined);

  /// What the stroke under way is taken for. It stays up until the result replaces it.
  const std::vector<Shape>& preview() const { return preview_; }
  void setPreview(std::vector<Shape> shapes);

  const Frame& frame() const { return frame_; }
  const Viewport& viewport() const { return frame_.viewport; }
  void setFrame(const Frame& frame);
  void setViewport(const Viewport& viewport);
  void zoomToFit();

  const Layers& layers() const { return layers_; }
  void setLayer(bool Layers::* layer, bool shown);

  const Selection& selection() const { return selection_; }
  void select(Selection selection);

  const Selection& hovered() const { return hovered_; }
  void hover(Selection hovered);

  /// The constraints that stood in an edit's way.
  const Selection& culprits() const { return culprits_; }
  void blame(std::span<const Id> constraints);

  /// The constraints that the last edit had to drop.
  const std::vector<Constraint>& dropped() const { return dropped_; }
  void showDropped(std::vector<Constraint> dropped);

  const Marks& marks() const;
  Selection pick(QPointF at) const { return pickAt(sketch(), marks(), viewport(), at); }

  /// Other readings of the latest stroke, until something is selected or they are dismissed.
  const std::vector<Chip>& chips() const;
  const Chip* chipAt(QPointF at) const;
  void dismissChips();

  /// Goes up whenever the grid, the sketch or its marks look different.
  std::uint64_t revision() const { return revision_; }

 signals:
  void strokeGrew(const inkcad::PenStroke& stroke);
  void strokeFinished(const inkcad::PenStroke& stroke);
  void editRequested(const inkcad::Edit& edit);

  void selectionChanged();
  void sketchChanged();
  void frameChanged();
  void hoverChanged();
  void looksChanged();
  void looksChangedIn(const QRect& area);

 private:
  void revise();

  Drawing drawing_;
  std::optional<Sketch> trial_;
  std::vector<Stroke> unread_;
  std::vector<Shape> preview_;
  std::unordered_set<Id> defined_;
  Frame frame_;
  Layers layers_;
  Selection selection_;
  Selection hovered_;
  Selection culprits_;
  std::vector<Constraint> dropped_;
  bool chipsDismissed_ = false;
  std::uint64_t revision_ = 0;

  // Worked out when first asked for.
  mutable std::optional<Marks> marks_;
  mutable std::optional<std::vector<Alternative>> alternatives_;
  mutable std::optional<std::vector<Chip>> chips_;
};

}  // namespace inkcad
