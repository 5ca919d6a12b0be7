#pragma once

#include <deque>
#include <future>

#include "ml/training/learning/task.h"

namespace inkcad {

/// The batches of one round after another. A GPU learns faster than the processor makes examples, so
/// threads may make rounds ahead, and recent batches come again while the next round is not ready.
class BatchStream {
 public:
  using Round = std::function<std::vector<Task::Batch>(int64_t)>;

  /// With no threads, each round is made when it is needed, and nothing comes twice.
  BatchStream(Round make, int threads) : make_(std::move(make)), threads_(threads) {}

  /// One that comes again counts no examples.
  Task::Batch next();

  /// Of the next new batch. It may be set before the first is taken.
  struct {
    int64_t round = 0;
    int64_t batch = 0;
  } place;

 private:
  void takeRound();
  bool mayRepeat() const;

  Round make_;
  int threads_;
  std::deque<std::future<std::vector<Task::Batch>>> ahead_;
  std::vector<Task::Batch> current_;
  std::deque<Task::Batch> recent_;
  int repeatsLeft_ = 0;
  Random random_{0};
};

}  // namespace inkcad
