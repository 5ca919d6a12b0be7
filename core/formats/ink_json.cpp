#include "core/formats/ink_json.h"

#include <format>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/formats/json_file.h"

namespace inkcad {
using nlohmann::json;

Stroke strokeFromJson(const json& lists) {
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
    stroke[i].at = {coordinate(lists[0][i], "x"), coordinate(lists[1][i], "y")};
    if (!timed) continue;
    if (!lists[2].is_array() || !lists[2][i].is_number()) throw Error("times must be numbers");
    stroke[i].timeMs = lists[2][i].get<double>();
  }
  return stroke;
}

std::vector<Stroke> inkFromJson(const json& value) {
  std::vector<Stroke> strokes;
  readList(listMember(value, "drawing"), "stroke", kMaxStrokes, [&](const json& lists) {
    Stroke stroke = strokeFromJson(lists);
    for (InkSample& sample : stroke) sample.at.y = -sample.at.y;
    if (!stroke.empty()) strokes.push_back(std::move(stroke));
  });
  return strokes;
}

}  // namespace inkcad
