#include "app/document/worker.h"

#include "ml/recognise/recogniser.h"

namespace inkcad {

Worker::Worker(std::filesystem::path weights)
    : thread_([this, folder = std::move(weights)](const std::stop_token& stop) { run(stop, folder); }) {}

Worker::~Worker() = default;

void Worker::enqueue(Job job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  preview_ = nullptr;
  wake_.notify_one();
}

void Worker::offerPreview(Job job) {
  const std::scoped_lock lock(mutex_);
  preview_ = std::move(job);
  wake_.notify_one();
}

Worker::Job Worker::next(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  wake_.wait(lock, stop, [this] { return !jobs_.empty() || preview_; });
  if (stop.stop_requested()) return nullptr;
  if (jobs_.empty()) return std::exchange(preview_, nullptr);
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void Worker::run(const std::stop_token& stop, const std::filesystem::path& weights) try {
  const Networks networks(weights);
  // LibTorch sets itself up on first use, which should not be the user's first stroke.
  recognise(networks, {{{{0, 0}}, {{100, 0}}, {{100, 100}}}});
  while (const Job job = next(stop)) QMetaObject::invokeMethod(this, job(networks), Qt::QueuedConnection);
} catch (const std::exception& error) {
  QMetaObject::invokeMethod(
      this, [this, cause = QString::fromUtf8(error.what())] { emit broken(cause); }, Qt::QueuedConnection);
}

}  // namespace inkcad
