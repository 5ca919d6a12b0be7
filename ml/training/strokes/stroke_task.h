#pragma once

#include "ml/training/learning/task.h"

namespace inkcad {

std::unique_ptr<Task> makeStrokeTask(at::Device device, std::vector<HandDrawing> realStrokes);

}  // namespace inkcad
