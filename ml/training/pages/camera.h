#pragma once

#include "ml/network/tensor_file.h"
#include "ml/training/pages/look.h"

namespace inkcad::pages {

/// Makes pictures of plates. All work on single pixels is here, so that a GPU can do it for a whole batch.
class Camera {
 public:
  explicit Camera(at::Device device);

  struct Shot {
    Tensor pictures;  ///< [batch, 3, height, width], from 0 to 1.
    Tensor truth;     ///< [batch, kTruthPlates, height, width], without what is hidden.
  };

  /// `plates` are bytes, [batch, kPlates, height, width], and `looks` has a `Look` in each row.
  /// Both are on the camera's device, and the sides are multiples of 8.
  Shot operator()(const Tensor& plates, const Tensor& looks, std::uint64_t seed) const;

 private:
  Tensor noise_;    ///< Normal deviates. Views of them cost nothing, and follow from the seed on any device.
  Tensor cosines_;  ///< The cosine transform of an 8 x 8 block, [64, 64].
};

}  // namespace inkcad::pages
