#pragma once

#include <filesystem>
#include <memory>

#include "ml/training/paper/protocol.h"

namespace inkcad {

enum class Preset : std::uint8_t { Live, Paper };

template <class Item>
struct Ranked {
  Item item;
  double confidence = 0;  ///< The chance that it is there at all.
};

/// Both networks of either preset, as the paper's protocol asks them. Sketches are normalised.
class Model {
 public:
  virtual ~Model() = default;

  /// Most confident first.
  virtual std::vector<Ranked<Primitive>> primitivesIn(const Raster& image) const = 0;
  virtual std::vector<Ranked<Link>> linksIn(const Figure& figure) const = 0;

  /// With the constraints that it believes in applied.
  virtual Figure constrained(const Figure& figure) const = 0;
};

/// The folder holds `primitive.safetensors` and `constraint.safetensors`. Throws an `Error` if they are
/// not of that preset.
std::unique_ptr<Model> liveModel(const std::filesystem::path& folder);
std::unique_ptr<Model> paperModel(const std::filesystem::path& folder);

}  // namespace inkcad
