#pragma once

#include "ml/training/learning/task.h"
#include "ml/training/writing/handwriting.h"

namespace inkcad {

std::unique_ptr<Task> makeTextTask(at::Device device, std::shared_ptr<const Handwriting> handwriting);

/// `doodles`, if given, are raw Quick, Draw! drawings: real ink that is all part.
std::unique_ptr<Task> makeRoleTask(at::Device device, std::shared_ptr<const Handwriting> handwriting,
                                   const std::filesystem::path& doodles);
std::unique_ptr<Task> makeTargetTask(at::Device device, std::shared_ptr<const Handwriting> handwriting);

}  // namespace inkcad
