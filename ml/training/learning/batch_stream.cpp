#include "ml/training/learning/batch_stream.h"

namespace inkcad {
namespace {

constexpr size_t kRecentBatches = 200;
constexpr int kRepeats =
    3;  // For each new batch. The first few passes over data teach about as much as new data.

}  // namespace

Task::Batch BatchStream::next() {
  while (place.batch >= std::ssize(current_)) {
    if (mayRepeat()) {
      --repeatsLeft_;
      return {recent_[random_.index(recent_.size())].loss};
    }
    takeRound();
  }
  Task::Batch batch = std::move(current_[static_cast<size_t>(place.batch++)]);
  if (threads_ > 0) {
    recent_.push_back(batch);
    if (recent_.size() > kRecentBatches) recent_.pop_front();
    repeatsLeft_ = std::min(repeatsLeft_ + kRepeats, kRepeats * static_cast<int>(recent_.size()));
  }
  return batch;
}

bool BatchStream::mayRepeat() const {
  return repeatsLeft_ > 0 && ahead_.front().wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void BatchStream::takeRound() {
  if (!current_.empty()) place = {place.round + 1, 0};
  while (std::ssize(ahead_) <= threads_) {
    ahead_.push_back(std::async(threads_ > 0 ? std::launch::async : std::launch::deferred, make_,
                                place.round + std::ssize(ahead_)));
  }
  current_ = ahead_.front().get();
  ahead_.pop_front();
}

}  // namespace inkcad
