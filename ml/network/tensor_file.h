#pragma once

#include <ATen/core/Tensor.h>

#include <filesystem>
#include <map>
#include <string>

namespace inkcad {

using at::Tensor;

/// Tensors by name: a network's weights, or an optimiser's state.
using Tensors = std::map<std::string, Tensor>;

/// The content of a safetensors file, a format that runs no code and outlives library versions.
struct TensorFile {
  Tensors tensors;
  std::map<std::string, std::string> notes;
};

/// Tensors come back as 32-bit floats. Throws an `Error` naming the file if it is missing or damaged.
TensorFile readTensors(const std::filesystem::path& file);

/// Replaces the file only once the new one is whole. `type` is `at::kFloat` or `at::kHalf`.
void writeTensors(const std::filesystem::path& file, const TensorFile& content, at::ScalarType type);

/// Copies into each of `targets` the tensor named `prefix` + its name, or throws an `Error`.
void copyTensors(const Tensors& source, const Tensors& targets, const std::string& prefix = "");

/// Reads a network's weights, and returns the file's notes.
std::map<std::string, std::string> loadWeights(const std::filesystem::path& file, const Tensors& weights);

}  // namespace inkcad
