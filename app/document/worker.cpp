#include "app/document/worker.h"

#include <QCoreApplication>
#include <QEvent>

#include "app/document/fault.h"

namespace inkcad {

Worker::Worker() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

Worker::~Worker() = default;

void Worker::enqueue(Job job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  offered_ = nullptr;
  wake_.notify_one();
}

void Worker::offer(Job job) {
  const std::scoped_lock lock(mutex_);
  offered_ = std::move(job);
  wake_.notify_one();
}

void Worker::deliver(Result result) {
  const std::scoped_lock lock(mutex_);
  results_.push_back(std::move(result));
  QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Worker::customEvent(QEvent* /*event*/) {
  std::unique_lock lock(mutex_);
  const Result result = std::move(results_.front());
  results_.pop_front();
  lock.unlock();
  if (result) result();
}

Worker::Job Worker::next(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  wake_.wait(lock, stop, [this] { return !jobs_.empty() || offered_; });
  if (stop.stop_requested()) return nullptr;
  if (jobs_.empty()) return std::exchange(offered_, nullptr);
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void Worker::run(const std::stop_token& stop) {
  while (const Job job = next(stop)) {
    try {
      deliver(job());
    } catch (const std::exception& thrown) {
      explain(thrown);
    }
  }
}

}  // namespace inkcad
