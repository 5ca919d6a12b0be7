#include "app/cli/sketch_choice.h"

#include <format>

#include "core/error.h"

namespace inkcad {

std::vector<Input> chosenSketches(std::vector<Input> inputs, const std::string& name, bool severalFit) {
  if (inputs.empty() || (name.empty() && (severalFit || !isPartStudio(inputs)))) return inputs;
  std::string names;
  for (Input& input : inputs) {
    if (input.name.empty()) continue;
    if (input.name == name) return {std::move(input)};
    names += std::format("{}\"{}\"", names.empty() ? "" : ", ", input.name);
  }
  const std::string& place = inputs.front().place;
  if (names.empty()) throw Error(place + ": --sketch picks among Onshape's sketches, and this has none");
  const std::string cause = name.empty() ? std::format("holds {} sketches", inputs.size())
                                         : std::format("has no sketch \"{}\"", name);
  throw Error(std::format("{}: {}; --sketch takes one of {}", place, cause, names));
}

}  // namespace inkcad
