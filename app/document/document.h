#pragma once

#include <QObject>
#include <QTimer>

#include <atomic>
#include <deque>
#include <filesystem>
#include <variant>

#include "app/document/worker.h"
#include "core/edit/edit.h"
#include "core/sketch/units.h"
#include "core/solver/freedom.h"

namespace inkcad {

class Networks;
class Previewer;

/// The drawing and its history. Strokes and edits take effect strictly in the order given, each as one
/// undo step, however far behind the worker is.
class Document : public QObject {
  Q_OBJECT

 public:
  /// Long work for the worker. It asks `goOn`, with the share that is done, whether it is still wanted.
  using Task = std::function<Edit(const Networks&, const std::function<bool(double)>& goOn)>;

  /// How long the pen must be up before a written size takes effect. Digits follow each other sooner.
  static constexpr int kWritingEndsMs = 900;

  explicit Document(const std::filesystem::path& weights);
  ~Document() override;

  const Drawing& drawing() const { return drawing_; }
  const Sketch& sketch() const { return drawing_.sketch; }

  /// Worked out on another thread; missing until `analysed` is sent for the sketch as it now is.
  const std::optional<Freedom>& freedom() const { return freedom_; }

  /// The strokes that are not read yet.
  std::vector<Stroke> unreadInk() const;

  /// With the unread strokes as loose ink, so that a file loses nothing.
  Drawing allWork() const;
  bool busy() const { return !waiting_.empty(); }

  /// Whether `cancel` has anything to drop.
  bool hasLongWork() const { return longSteps_ > 0; }

  /// Handles events until everything given so far has taken effect.
  void finishWaiting();

  /// Starts again with no history.
  void reset(Drawing drawing);
  void addStroke(PenStroke stroke);

  /// Written sizes wait while it is down.
  void setPenDown(bool down);

  /// Of written numbers that name none.
  void setUnit(Unit unit) { unit_ = unit; }

  /// One that fails or changes nothing is no undo step.
  void edit(Edit change);
  void addTask(Task task);

  /// Drops the long work that has not taken effect yet. What the person did meanwhile goes ahead.
  void cancel();
  void requestPreview(const PenStroke& unfinished);

  bool canUndo() const { return busy() || !past_.empty(); }
  bool canRedo() const { return !undone_.empty(); }
  void undo();
  void redo();

 signals:
  void changed();
  void analysed();

  /// Only for long work; it is over when the document has none left.
  void progressed(double share);
  void previewed(const std::vector<inkcad::Shape>& shapes);
  void edited(const inkcad::Edited& outcome);
  void refused(const QString& cause, const std::vector<inkcad::Id>& culprits);

  /// The networks cannot be loaded, or something other than an `Error` was thrown.
  void failed(const QString& cause);

 private:
  /// Is no undo step of its own.
  struct EndOfWriting {};

  struct Step {
    std::variant<PenStroke, Edit, Task, EndOfWriting> work;
    bool isLong = false;
  };

  /// On the worker. Throws an `Error` if they could not be loaded.
  const Networks& networks() const;
  void report(const std::exception_ptr& failure, const QString& outcome = {});
  void enqueue(Step step);
  Step takeFirst();
  void advance();
  void read(const PenStroke& stroke);
  void endWriting();
  void dropEndsOfWriting();
  void applyWriting();
  void scaleWaitingStrokes(double factor);
  void perform(const Task& task);
  void apply(const Edit& change);
  bool commit(Drawing next);
  void announce();

  Drawing drawing_;
  std::vector<Drawing> past_;
  std::deque<Step> waiting_;  ///< The first, unless an edit, is with the worker.

  /// A step undone before it took effect is redone by taking it.
  std::vector<std::variant<Drawing, Step>> undone_;
  std::atomic<std::uint64_t> ticket_ = 0;  ///< A result with any other ticket was called off.
  std::shared_ptr<Previewer> previewer_;   ///< Of the stroke under way, and used only by the worker.
  InkSample previewedFrom_;
  QTimer penUp_;
  bool penDown_ = false;
  Unit unit_ = Unit::Millimetre;
  size_t longSteps_ = 0;      ///< In `waiting_`.
  size_t mostLongSteps_ = 0;  ///< Since there were none.
  std::optional<Sketch> analysing_;
  std::optional<Freedom> freedom_;
  std::unique_ptr<const Networks> networks_;  ///< Loaded and used only by the worker.
  std::string loadFailure_;                   ///< Likewise.
  Worker analyst_;
  Worker worker_;
};

}  // namespace inkcad
