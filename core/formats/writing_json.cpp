#include "core/formats/writing_json.h"

#include <format>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/error.h"
#include "core/formats/json_file.h"

namespace inkcad {
namespace {

using nlohmann::json;

std::unordered_map<Id, size_t> indicesOf(auto items) {
  std::unordered_map<Id, size_t> indices;
  for (const auto& item : items) indices.emplace(item.id, indices.size());
  return indices;
}

Id idAt(const json& index, size_t count, const char* noun) {
  if (!index.is_number_unsigned() || index >= count)
    throw Error(std::format("{:.40} names no {}", index.dump(), noun));
  return index.get<Id>() + 1;
}

}  // namespace

std::string writingMember(const Drawing& drawing, Detail detail) {
  if (drawing.writing.size() == 0) return {};
  const auto constraints = indicesOf(drawing.sketch.constraints());
  const auto strokes = indicesOf(drawing.ink.all());
  json list = json::array();
  for (const Writing& writing : drawing.writing.all()) {
    json& item = list.emplace_back(json{{"text", writing.text}, {"at", {writing.at.x, writing.at.y}}});
    if (writing.value) item["value"] = *writing.value;
    if (!writing.doubt.empty()) item["doubt"] = writing.doubt;
    if (detail == Detail::Plain) continue;
    if (constraints.contains(writing.dimension)) item["dimension"] = constraints.at(writing.dimension);
    for (const Id stroke : writing.ink) {
      if (strokes.contains(stroke)) item["ink"].push_back(strokes.at(stroke));
    }
  }
  return "\"writing\":" + list.dump() + ",";
}

void readWriting(const json& object, Drawing& drawing) {
  if (!hasMember(object, "writing")) return;
  readList(listMember(object, "writing"), "writing", kMaxPrimitives, [&](const json& item) {
    Writing writing{.text = readText(item, "text"), .at = readPoint(item, "at")};
    if (hasMember(item, "value")) writing.value = coordinate(item["value"], "value");
    if (hasMember(item, "doubt")) writing.doubt = readText(item, "doubt");
    if (hasMember(item, "dimension"))
      writing.dimension = idAt(item["dimension"], drawing.sketch.constraintCount(), "constraint");
    if (hasMember(item, "ink")) {
      for (const json& index : listMember(item, "ink"))
        writing.ink.push_back(idAt(index, drawing.ink.size(), "stroke"));
    }
    drawing.writing.add(writing);
  });
}

}  // namespace inkcad
