#include "core/formats/ink_json.h"

#include <format>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/formats/json_file.h"

namespace inkcad {
namespace {

using nlohmann::json;

Stroke readStroke(const json& lists) {
  if (!lists.is_array() || lists.size() < 2 || !lists[0].is_array() || !lists[1].is_array()) {
    throw Error("must be [xs, ys] or [xs, ys, times]");
  }
  const size_t count = lists[0].size();
  const bool timed = lists.size() > 2 && !lists[2].empty();
  if (count > kMaxStrokeSamples) throw Error(std::format("more than {} points", kMaxStrokeSamples));
  if (lists[1].size() != count || (timed && lists[2].size() != count)) {
    throw Error("its lists differ in length");
  }
  Stroke stroke(count);
  for (size_t i = 0; i < count; ++i) {
    stroke[i].at = {coordinate(lists[0][i], "x"), -coordinate(lists[1][i], "y")};
    if (!timed) continue;
    if (!lists[2].is_array() || !lists[2][i].is_number()) throw Error("times must be numbers");
    stroke[i].timeMs = lists[2][i].get<double>();
  }
  return stroke;
}

}  // namespace

std::vector<Stroke> inkFromJson(const json& value) {
  const json& drawing = listMember(value, "drawing");
  if (drawing.size() > kMaxStrokes) throw Error(std::format("more than {} strokes", kMaxStrokes));
  std::vector<Stroke> strokes;
  for (size_t index = 0; index < drawing.size(); ++index) {
    try {
      if (Stroke stroke = readStroke(drawing[index]); !stroke.empty()) strokes.push_back(std::move(stroke));
    } catch (const Error& error) {
      throw Error(std::format("stroke {}: {}", index, error.what()));
    }
  }
  return strokes;
}

}  // namespace inkcad
