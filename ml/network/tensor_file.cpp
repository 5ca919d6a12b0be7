#include "ml/network/tensor_file.h"

#include <ATen/core/grad_mode.h>
#include <ATen/ops/from_blob.h>

#include <cstring>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace inkcad {
namespace {

constexpr const char* kNotesKey = "__metadata__";

Tensor readTensor(const nlohmann::json& entry, std::span<char> data) {
  const auto type = entry.at("dtype").get<std::string>();
  const auto shape = entry.at("shape").get<std::vector<int64_t>>();
  const auto [begin, end] = entry.at("data_offsets").get<std::array<size_t, 2>>();
  double bytes = type == "F16" ? 2 : 4;
  for (const int64_t extent : shape) bytes *= static_cast<double>(std::max<int64_t>(extent, 0));
  if ((type != "F16" && type != "F32") || begin >= end || end > data.size() ||
      static_cast<double>(end - begin) != bytes) {
    throw Error("a tensor's type or size is wrong");
  }
  Tensor tensor =
      at::from_blob(&data[begin], shape, type == "F16" ? at::kHalf : at::kFloat).to(at::kFloat, false, true);
  if (!tensor.isfinite().all().item<bool>()) throw Error("a value is not finite");
  return tensor;
}

}  // namespace

TensorFile readTensors(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error(std::format("{}: the weights are missing or cannot be read", file.string()));
  try {
    const auto fileBytes = std::filesystem::file_size(file);
    std::uint64_t headerBytes = 0;
    stream.read(reinterpret_cast<char*>(&headerBytes), sizeof headerBytes);
    if (!stream || headerBytes > fileBytes - sizeof headerBytes) throw Error("the header is cut short");
    std::string header(headerBytes, ' ');
    std::vector<char> data(fileBytes - sizeof headerBytes - headerBytes);
    stream.read(header.data(), std::ssize(header)).read(data.data(), std::ssize(data));

    TensorFile content;
    const auto entries = nlohmann::json::parse(header);
    for (const auto& [name, entry] : entries.items()) {
      if (name == kNotesKey) {
        entry.get_to(content.notes);
      } else {
        content.tensors[name] = readTensor(entry, data);
      }
    }
    return content;
  } catch (const std::exception& error) {
    throw Error(std::format("{}: the weights are damaged ({:.120})", file.string(), error.what()));
  }
}

void writeTensors(const std::filesystem::path& file, const TensorFile& content, at::ScalarType type) {
  nlohmann::json entries{{kNotesKey, content.notes}};
  std::string data;
  for (const auto& [name, tensor] : content.tensors) {
    const Tensor stored = tensor.detach().to(at::kCPU, type).contiguous();
    entries[name] = {{"dtype", type == at::kHalf ? "F16" : "F32"},
                     {"shape", stored.sizes().vec()},
                     {"data_offsets", {data.size(), data.size() + stored.nbytes()}}};
    data.append(static_cast<const char*>(stored.const_data_ptr()), stored.nbytes());
  }
  std::string header = entries.dump();
  header.resize((header.size() + 7) / 8 * 8, ' ');
  const std::uint64_t headerBytes = header.size();

  const std::filesystem::path unfinished = file.string() + ".part";
  std::ofstream stream(unfinished, std::ios::binary);
  stream.write(reinterpret_cast<const char*>(&headerBytes), sizeof headerBytes) << header << data;
  stream.close();
  if (!stream) throw Error(std::format("{}: cannot be written", file.string()));
  std::filesystem::rename(unfinished, file);
}

void copyTensors(const Tensors& source, const Tensors& targets, const std::string& prefix) {
  const at::NoGradGuard noGradients;
  for (const auto& [name, target] : targets) {
    const auto found = source.find(prefix + name);
    if (found == source.end() || found->second.sizes() != target.sizes()) {
      throw Error(std::format("the weights are for another network ({} does not fit)", prefix + name));
    }
    target.copy_(found->second);
  }
}

std::map<std::string, std::string> loadWeights(const std::filesystem::path& file, const Tensors& weights) {
  TensorFile content = readTensors(file);
  try {
    copyTensors(content.tensors, weights);
  } catch (const Error& error) {
    throw Error(std::format("{}: {}", file.string(), error.what()));
  }
  return std::move(content.notes);
}

}  // namespace inkcad
