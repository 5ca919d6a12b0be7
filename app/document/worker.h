#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

namespace inkcad {

class Networks;

/// The thread on which the networks load and run. Jobs run in order; previews run only when no job
/// waits, and a newer preview replaces one that has not begun.
class Worker : public QObject {
  Q_OBJECT

 public:
  /// Runs on the worker's thread, and returns what is then to be done on this object's.
  using Job = std::function<std::function<void()>(const Networks&)>;

  explicit Worker(std::filesystem::path weights);
  ~Worker() override;

  void enqueue(Job job);
  void offerPreview(Job job);

 signals:
  /// The weights did not load, or a job threw. Nothing more will run.
  void broken(const QString& cause);

 private:
  void run(const std::stop_token& stop, const std::filesystem::path& weights);
  Job next(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<Job> jobs_;
  Job preview_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace inkcad
