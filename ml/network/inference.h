#pragma once

#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <c10/core/InferenceMode.h>

#include <utility>

namespace inkcad {

/// One pass is too little work to share out, and one thread gives the same bits on every run.
inline void useOneThread() {
  thread_local bool done = false;
  if (!std::exchange(done, true)) at::set_num_threads(1);
}

/// While it lives, networks run on this thread alone and keep no gradients.
class InferenceScope {
 public:
  InferenceScope() { useOneThread(); }

 private:
  c10::InferenceMode mode_;
};

inline std::vector<float> valuesOf(const at::Tensor& tensor) {
  const at::Tensor packed = tensor.contiguous();
  return {packed.const_data_ptr<float>(), packed.const_data_ptr<float>() + packed.numel()};
}

}  // namespace inkcad
