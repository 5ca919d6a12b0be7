#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace inkcad {

/// A thread whose results come back on this object's. Jobs run in order; an offer runs only when no job
/// waits, and a newer offer replaces one that has not begun.
class Worker : public QObject {
  Q_OBJECT

 public:
  using Result = std::function<void()>;

  /// Runs on the worker's thread, and returns what is then to be done on this object's. One that throws
  /// has no result, and the next runs as usual.
  using Job = std::function<Result()>;

  Worker();
  ~Worker() override;

  void enqueue(Job job);
  void offer(Job job);

  /// For a job that has something to tell before it ends.
  void deliver(Result result);

 protected:
  void customEvent(QEvent* event) override;

 private:
  void run(const std::stop_token& stop);
  Job next(const std::stop_token& stop);

  // Everything crosses under this lock, where a thread sanitizer can see it; Qt only rings the bell.
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<Job> jobs_;
  Job offered_;
  std::deque<Result> results_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace inkcad
