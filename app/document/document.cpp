#include "app/document/document.h"

#include <QCoreApplication>

#include "ml/recognise/previewer.h"
#include "ml/recognise/recogniser.h"

namespace inkcad {
namespace {

constexpr size_t kLongQueue = 30;  // Strokes: a file, and not a quick hand.

}  // namespace

Document::Document(const std::filesystem::path& weights) {
  worker_.enqueue([this, weights] {
    networks_ = std::make_unique<const Networks>(weights);
    // LibTorch sets itself up on first use, which should not be the user's first stroke.
    recognise(*networks_, {{{{0, 0}}, {{100, 0}}, {{100, 100}}}});
    return nullptr;
  });
  connect(&worker_, &Worker::broken, this, [this](const QString& cause) {
    broken_ = true;
    emit failed(cause);
  });
}

Document::~Document() { ++ticket_; }

std::vector<Stroke> Document::unreadInk() const {
  std::vector<Stroke> ink;
  for (const Step& step : waiting_) {
    if (const auto* stroke = std::get_if<PenStroke>(&step)) ink.push_back(stroke->samples);
  }
  return ink;
}

Drawing Document::allWork() const {
  Drawing all = drawing_;
  for (Stroke& stroke : unreadInk()) all.ink.add({std::make_shared<const Stroke>(std::move(stroke))});
  return all;
}

void Document::finishWaiting() {
  while (busy() && !broken_) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
  }
}

void Document::reset(Drawing drawing) {
  drawing_ = std::move(drawing);
  past_.clear();
  waiting_.clear();
  undone_.clear();
  advance();
}

void Document::addStroke(PenStroke stroke) {
  previewer_.reset();
  undone_.clear();
  enqueue(std::move(stroke));
}

void Document::edit(Edit change) {
  if (busy()) {
    undone_.clear();
    enqueue(std::move(change));
  } else {
    apply(change);
  }
}

void Document::addTask(Task task) {
  undone_.clear();
  enqueue(std::move(task));
}

void Document::cancel() {
  waiting_.clear();
  advance();
}

void Document::requestPreview(const PenStroke& unfinished) {
  const InkSample& start = unfinished.samples.front();
  if (std::exchange(previewedFrom_, start) != start || !previewer_)
    previewer_ = std::make_shared<Previewer>();
  worker_.offer([this, unfinished, previewer = previewer_] {
    return [this, previewer, shapes = previewer->read(*networks_, unfinished)] {
      if (previewer == previewer_) emit previewed(shapes);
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
  announce();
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
  announce();
}

void Document::enqueue(Step step) {
  waiting_.push_back(std::move(step));
  if (waiting_.size() == 1) {
    advance();
  } else {
    announce();
  }
}

bool Document::commit(Drawing next) {
  if (next.sameWork(drawing_)) return false;
  past_.push_back(std::exchange(drawing_, std::move(next)));
  return true;
}

void Document::apply(const Edit& change) try {
  const Edited outcome = change(drawing_);
  if (commit(applied(drawing_, outcome)) && !busy()) undone_.clear();
  for (Step& step : waiting_) {
    if (auto* stroke = std::get_if<PenStroke>(&step)) {
      stroke->samples = scaled(stroke->samples, outcome.scale);
      stroke->pixel *= outcome.scale;
    }
  }
  announce();
  emit edited(outcome);
} catch (const Conflict& conflict) {
  emit refused(QString::fromUtf8(conflict.what()), conflict.culprits());
} catch (const std::exception& error) {
  emit refused(QString::fromUtf8(error.what()), {});
}

void Document::announce() {
  if (analysing_ != sketch()) {
    analysing_ = sketch();
    freedom_.reset();
    analyst_.offer([this, sketch = sketch()] {
      return [this, sketch, freedom = analyse(sketch)] {
        if (analysing_ != sketch) return;
        freedom_ = freedom;
        emit analysed();
      };
    });
  }
  emit changed();
}

void Document::advance() {
  while (busy() && std::holds_alternative<Edit>(waiting_.front())) {
    const Edit change = std::get<Edit>(std::move(waiting_.front()));
    waiting_.pop_front();
    apply(change);
  }
  ++ticket_;
  longestQueue_ = busy() ? std::max(longestQueue_, waiting_.size()) : 0;
  if (busy()) {
    std::visit(Match{[this](const PenStroke& stroke) { read(stroke); },
                     [this](const Task& task) { perform(task); }, [](const Edit&) {}},
               waiting_.front());
  }
  announce();
  if (longestQueue_ > kLongQueue)
    emit progressed(1 - static_cast<double>(waiting_.size()) / static_cast<double>(longestQueue_));
}

void Document::read(const PenStroke& stroke) {
  worker_.enqueue([this, ticket = ticket_.load(), before = drawing_, stroke] {
    Drawing after = before;
    std::string failure;
    try {
      after = inkcad::addStroke(*networks_, before, stroke);
    } catch (const std::exception& error) {
      after.ink.add({std::make_shared<const Stroke>(stroke.samples)});
      failure = error.what();
    }
    return [this, ticket, after, failure] {
      if (ticket != ticket_) return;
      waiting_.pop_front();
      commit(after);
      advance();
      if (!failure.empty())
        emit failed(tr("The stroke could not be read: %1").arg(QString::fromStdString(failure)));
    };
  });
}

void Document::perform(const Task& task) {
  emit progressed(0);
  worker_.enqueue([this, ticket = ticket_.load(), task] {
    Edit result;
    try {
      result = task(*networks_, [&](double share) {
        worker_.deliver([=, this] {
          if (ticket == ticket_) emit progressed(share);
        });
        return ticket == ticket_;
      });
    } catch (const std::exception& error) {
      result = [cause = std::string(error.what())](const Drawing&) -> Edited {
        throw Error("Nothing was added: " + cause);
      };
    }
    return [this, ticket, result] {
      if (ticket != ticket_) return;
      waiting_.front() = result;
      advance();
    };
  });
}

}  // namespace inkcad
