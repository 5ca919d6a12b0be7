#include "app/document/document.h"

#include <QCoreApplication>

#include "ml/recognise/recogniser.h"

namespace inkcad {

Document::Document(const std::filesystem::path& weights) : worker_(weights) {
  connect(&worker_, &Worker::broken, this, [this](const QString& cause) {
    broken_ = true;
    emit failed(cause);
  });
}

std::vector<Stroke> Document::unreadInk() const {
  std::vector<Stroke> ink;
  for (const Step& step : waiting_) {
    if (const auto* stroke = std::get_if<PenStroke>(&step)) ink.push_back(stroke->samples);
  }
  return ink;
}

void Document::finishWaiting() {
  while (busy() && !broken_) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
  }
}

void Document::reset(Sketch sketch) {
  drawing_ = {.sketch = std::move(sketch)};
  past_.clear();
  waiting_.clear();
  undone_.clear();
  advance();
}

void Document::addStroke(PenStroke stroke) {
  ++strokesGiven_;
  undone_.clear();
  enqueue(std::move(stroke));
}

void Document::edit(Edit change) {
  undone_.clear();
  enqueue(std::move(change));
}

void Document::requestPreview(const PenStroke& unfinished) {
  worker_.offerPreview([this, unfinished, stroke = strokesGiven_](const Networks& networks) {
    return [this, stroke, shapes = previewStroke(networks, unfinished)] {
      if (stroke == strokesGiven_) emit previewed(shapes);
    };
  });
}

void Document::undo() {
  if (!canUndo()) return;
  if (busy()) {
    undone_.emplace_back(std::move(waiting_.back()));
    waiting_.pop_back();
    if (!busy()) ++ticket_;
  } else {
    undone_.emplace_back(std::exchange(drawing_, std::move(past_.back())));
    past_.pop_back();
  }
  emit changed();
}

void Document::redo() {
  if (!canRedo()) return;
  auto latest = std::move(undone_.back());
  undone_.pop_back();
  if (auto* step = std::get_if<Step>(&latest)) {
    enqueue(std::move(*step));
    return;
  }
  past_.push_back(std::exchange(drawing_, std::move(std::get<Drawing>(latest))));
  emit changed();
}

void Document::enqueue(Step step) {
  waiting_.push_back(std::move(step));
  if (waiting_.size() == 1) {
    advance();
  } else {
    emit changed();
  }
}

void Document::commit(Drawing next) {
  past_.push_back(std::exchange(drawing_, std::move(next)));
  waiting_.pop_front();
}

void Document::advance() {
  while (busy() && std::holds_alternative<Edit>(waiting_.front())) {
    // What was edited is no longer as it was drawn, so no later stroke may read it again.
    commit({.sketch = std::get<Edit>(waiting_.front())(drawing_.sketch)});
  }
  ++ticket_;
  if (busy()) {
    worker_.enqueue([this, ticket = ticket_, before = drawing_,
                     stroke = std::get<PenStroke>(waiting_.front())](const Networks& networks) {
      Drawing after = before;
      QString failure;
      try {
        after = inkcad::addStroke(networks, before, stroke);
      } catch (const std::exception& error) {
        failure = tr("The stroke could not be read: %1").arg(QString::fromUtf8(error.what()));
      }
      return [this, ticket, after, failure] {
        if (ticket != ticket_) return;
        commit(after);
        advance();
        if (!failure.isEmpty()) emit failed(failure);
      };
    });
  }
  emit changed();
}

}  // namespace inkcad
