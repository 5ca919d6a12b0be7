#include "app/document/document.h"

#include <QCoreApplication>

#include "app/document/fault.h"
#include "ml/recognise/previewer.h"
#include "ml/writing/live_ink.h"

namespace inkcad {

Document::Document(const std::filesystem::path& weights) {
  worker_.enqueue([this, weights]() -> Worker::Result {
    try {
      networks_ = std::make_unique<const Networks>(weights);
    } catch (const std::exception& thrown) {
      loadFailure_ = thrown.what();
      return [this, cause = explain(thrown)] {
        emit failed(tr("Strokes and pictures cannot be read. Everything else works.\n\n%1").arg(cause));
      };
    }
    // LibTorch sets itself up on first use, which should not be the user's first stroke.
    addPenStroke(networks(), {}, {{{{0, 0}}, {{100, 0}}, {{100, 100}}}});
    return nullptr;
  });
  penUp_.setSingleShot(true);
  penUp_.setInterval(kWritingEndsMs);
  connect(&penUp_, &QTimer::timeout, this, &Document::endWriting);
}

Document::~Document() { ++ticket_; }

const Networks& Document::networks() const {
  if (!networks_) throw Error(loadFailure_);
  return *networks_;
}

std::vector<Stroke> Document::unreadInk() const {
  std::vector<Stroke> ink;
  for (const Step& step : waiting_) {
    if (const auto* stroke = std::get_if<PenStroke>(&step.work)) ink.push_back(stroke->samples);
  }
  return ink;
}

Drawing Document::allWork() const {
  Drawing all = drawing_;
  for (Stroke& stroke : unreadInk()) all.ink.add({std::make_shared<const Stroke>(std::move(stroke))});
  return all;
}

void Document::finishWaiting() {
  endWriting();
  while (busy()) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
  }
}

void Document::reset(Drawing drawing) {
  drawing_ = std::move(drawing);
  past_.clear();
  waiting_.clear();
  longSteps_ = 0;
  undone_.clear();
  advance();
}

void Document::addStroke(PenStroke stroke) {
  previewer_.reset();
  undone_.clear();
  enqueue({std::move(stroke)});
}

void Document::setPenDown(bool down) {
  penDown_ = down;
  down ? penUp_.stop() : penUp_.start();
}

void Document::endWriting() {
  const bool ended =
      busy() ? !std::holds_alternative<PenStroke>(waiting_.back().work) : !hasUnfinishedWriting(drawing_);
  if (!ended) enqueue({EndOfWriting{}});
}

void Document::dropEndsOfWriting() {
  penUp_.stop();
  while (busy() && std::holds_alternative<EndOfWriting>(waiting_.back().work)) waiting_.pop_back();
  if (!busy()) ++ticket_;
}

void Document::edit(Edit change) {
  endWriting();
  if (busy()) {
    undone_.clear();
    enqueue({std::move(change)});
  } else {
    apply(change);
  }
}

void Document::addTask(Task task) {
  endWriting();
  undone_.clear();
  enqueue({std::move(task), true});
}

void Document::cancel() {
  std::erase_if(waiting_, [](const Step& step) { return step.isLong; });
  longSteps_ = 0;
  advance();
}

void Document::requestPreview(const PenStroke& unfinished) {
  const InkSample& start = unfinished.samples.front();
  if (std::exchange(previewedFrom_, start) != start || !previewer_)
    previewer_ = std::make_shared<Previewer>();
  worker_.offer([this, unfinished, previewer = previewer_] {
    return [this, previewer, shapes = previewer->read(networks(), unfinished)] {
      if (previewer == previewer_) emit previewed(shapes);
    };
  });
}

void Document::undo() {
  dropEndsOfWriting();
  if (!canUndo()) return;
  if (busy()) {
    if (waiting_.back().isLong) --longSteps_;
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
  if (step.isLong) ++longSteps_;
  waiting_.push_back(std::move(step));
  if (waiting_.size() == 1) {
    advance();
  } else {
    announce();
  }
}

Document::Step Document::takeFirst() {
  Step first = std::move(waiting_.front());
  waiting_.pop_front();
  if (first.isLong) --longSteps_;
  return first;
}

bool Document::commit(Drawing next) {
  if (next.sameWork(drawing_)) return false;
  past_.push_back(std::exchange(drawing_, std::move(next)));
  return true;
}

void Document::apply(const Edit& change) try {
  const Edited outcome = change(drawing_);
  if (commit(applied(drawing_, outcome)) && !busy()) undone_.clear();
  scaleWaitingStrokes(outcome.scale);
  announce();
  emit edited(outcome);
} catch (const std::exception&) {
  report(std::current_exception());
}

void Document::scaleWaitingStrokes(double factor) {
  for (Step& step : waiting_) {
    if (auto* stroke = std::get_if<PenStroke>(&step.work)) *stroke = scaled(std::move(*stroke), factor);
  }
}

void Document::report(const std::exception_ptr& failure, const QString& outcome) try {
  std::rethrow_exception(failure);
} catch (const Conflict& conflict) {
  emit refused(outcome + explain(conflict), conflict.culprits());
} catch (const Error& error) {
  emit refused(outcome + explain(error), {});
} catch (const std::exception& fault) {
  emit failed(outcome + explain(fault));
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
  while (busy()) {
    if (std::holds_alternative<Edit>(waiting_.front().work)) {
      apply(std::get<Edit>(takeFirst().work));
    } else if (std::holds_alternative<EndOfWriting>(waiting_.front().work) &&
               !hasUnfinishedWriting(drawing_)) {
      takeFirst();
    } else {
      break;
    }
  }
  ++ticket_;
  mostLongSteps_ = hasLongWork() ? std::max(mostLongSteps_, longSteps_) : 0;
  if (busy()) {
    std::visit(
        Match{[this](const PenStroke& stroke) { read(stroke); }, [this](const Task& task) { perform(task); },
              [this](const EndOfWriting&) { applyWriting(); }, [](const Edit&) {}},
        waiting_.front().work);
  }
  announce();
  if (hasLongWork())
    emit progressed(1 - static_cast<double>(longSteps_) / static_cast<double>(mostLongSteps_));
}

void Document::read(const PenStroke& stroke) {
  worker_.enqueue([this, ticket = ticket_.load(), before = drawing_, stroke] {
    Drawing after = before;
    std::exception_ptr failure;
    try {
      after = addPenStroke(networks(), before, stroke);
    } catch (const std::exception&) {
      after.ink.add({std::make_shared<const Stroke>(stroke.samples)});
      after.latest = 0;
      after.recent = nullptr;
      failure = std::current_exception();
    }
    return [this, ticket, after, failure] {
      if (ticket != ticket_) return;
      takeFirst();
      const bool changed = commit(after);
      // A dashed line is one step to undo.
      while (changed && past_.size() > 1 && isAmidDashes(past_.back(), drawing_)) past_.pop_back();
      advance();
      if (!changed)
        emit refused(tr("That stroke only goes over what is already there, so it adds nothing."), {});
      if (failure) report(failure, tr("The stroke stays ink. "));
    };
  });
}

void Document::applyWriting() {
  worker_.enqueue([this, ticket = ticket_.load(), before = drawing_, unit = unit_] {
    EndedWriting ended;
    std::exception_ptr failure;
    try {
      ended = withWritingEnded(networks(), before, unit);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    return [this, ticket, ended, failure] {
      if (ticket != ticket_) return;
      takeFirst();
      // The pen may have come down again meanwhile, and then the writing has not ended after all.
      const bool takesEffect = !failure && (!penDown_ || busy());
      if (takesEffect) {
        past_.resize(past_.size() - std::min(ended.steps - 1, past_.size()));
        scaleWaitingStrokes(ended.drawing.scale / drawing_.scale);
        drawing_ = ended.drawing;
        undone_.clear();
      }
      advance();
      if (takesEffect) emit edited({.remark = ended.remark});
      if (failure) report(failure, tr("The writing stays ink. "));
    };
  });
}

void Document::perform(const Task& task) {
  worker_.enqueue([this, ticket = ticket_.load(), task] {
    Edit result;
    std::exception_ptr failure;
    try {
      result = task(networks(), [&](double share) {
        worker_.deliver([=, this] {
          if (ticket == ticket_) emit progressed(share);
        });
        return ticket == ticket_;
      });
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    return [this, ticket, result, failure] {
      if (ticket != ticket_) return;
      takeFirst();
      if (!failure) waiting_.push_front({result});
      advance();
      if (failure) report(failure, tr("Nothing was added: "));
    };
  });
}

}  // namespace inkcad
