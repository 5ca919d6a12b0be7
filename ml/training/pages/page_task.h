#pragma once

#include "ml/training/learning/task.h"
#include "ml/training/writing/handwriting.h"

namespace inkcad {

std::unique_ptr<Task> makePageTask(at::Device device, std::shared_ptr<const Handwriting> handwriting);

}  // namespace inkcad
