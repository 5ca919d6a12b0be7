#pragma once

#include <QObject>
#include <deque>
#include <variant>

#include "app/document/worker.h"
#include "core/ink/drawing.h"

namespace inkcad {

/// The drawing and its history. Strokes and edits take effect strictly in the order given, each as one
/// undo step, however far behind the worker is.
class Document : public QObject {
  Q_OBJECT

 public:
  using Edit = std::function<Sketch(Sketch)>;

  explicit Document(const std::filesystem::path& weights);

  const Sketch& sketch() const { return drawing_.sketch; }

  /// The strokes that are not read yet.
  std::vector<Stroke> unreadInk() const;
  bool busy() const { return !waiting_.empty(); }

  /// Handles events until everything given so far has taken effect, or the recogniser proves broken.
  void finishWaiting();

  /// Starts again with no history.
  void reset(Sketch sketch);
  void addStroke(PenStroke stroke);
  void edit(Edit change);
  void requestPreview(const PenStroke& unfinished);

  bool canUndo() const { return busy() || !past_.empty(); }
  bool canRedo() const { return !undone_.empty(); }
  void undo();
  void redo();

 signals:
  void changed();
  void previewed(const std::vector<inkcad::Shape>& shapes);
  void failed(const QString& cause);

 private:
  using Step = std::variant<PenStroke, Edit>;

  void enqueue(Step step);
  void advance();
  void commit(Drawing next);

  Drawing drawing_;
  std::vector<Drawing> past_;
  std::deque<Step> waiting_;  ///< The first, if a stroke, is with the worker.
  std::vector<std::variant<Drawing, Step>>
      undone_;                ///< A step undone before it took effect is redone by taking it.
  std::uint64_t ticket_ = 0;  ///< A result with any other ticket was called off.
  std::uint64_t strokesGiven_ = 0;
  bool broken_ = false;
  Worker worker_;
};

}  // namespace inkcad
