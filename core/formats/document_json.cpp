#include "core/formats/document_json.h"

#include <format>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/error.h"
#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "core/formats/writing_json.h"

namespace inkcad {
namespace {

using nlohmann::json;

void checkVersion(const json& value) {
  if (!hasMember(value, "format") || value["format"] != "inkcad")
    throw Error("this is not an InkCAD document");
  const json& version = member(value, "version");
  if (!version.is_number_unsigned() || version == 0) throw Error("\"version\" must be a whole number from 1");
  if (version > kDocumentVersion) {
    throw Error(std::format("saved by a newer InkCAD, in format version {}; this one reads up to version {}",
                            version.dump(), kDocumentVersion));
  }
}

KeptStroke readKeptStroke(const json& item, const Sketch& sketch) {
  KeptStroke stroke{std::make_shared<const Stroke>(strokeFromJson(member(item, "points")))};
  if (stroke.samples->empty()) throw Error("it has no points");
  for (const json& index : listMember(item, "primitives")) {
    if (!index.is_number_unsigned() || index >= sketch.primitiveCount())
      throw Error(std::format("{:.40} names no primitive", index.dump()));
    stroke.primitives.push_back(index.get<Id>() + 1);
  }
  return stroke;
}

/// Five digits of the stroke's size are far finer than any pen, and keep the file small.
std::string pointsJson(const Stroke& stroke) {
  const double size = boundsOf(stroke).longSide();
  const int decimals = size > 0 ? std::clamp(4 - static_cast<int>(std::floor(std::log10(size))), 0, 12) : 6;
  std::array<std::string, 3> lists;
  for (const InkSample& sample : stroke) {
    const char* comma = lists[0].empty() ? "" : ",";
    std::format_to(std::back_inserter(lists[0]), "{}{:.{}f}", comma, sample.at.x, decimals);
    std::format_to(std::back_inserter(lists[1]), "{}{:.{}f}", comma, sample.at.y, decimals);
    std::format_to(std::back_inserter(lists[2]), "{}{:.0f}", comma, sample.timeMs - stroke.front().timeMs);
  }
  return std::format("[[{}],[{}],[{}]]", lists[0], lists[1], lists[2]);
}

}  // namespace

SavedDocument documentFromJson(const json& value) {
  checkVersion(value);
  SavedDocument document{{.sketch = sketchFromJson(member(value, "sketch"), WideAngles::Converted),
                          .trueSize = readFlag(value, "trueSize")}};
  const json& unit = member(value, "unit");
  if (unit != nameOf(Unit::Inch) && unit != nameOf(Unit::Millimetre))
    throw Error(R"("unit" must be "mm" or "in")");
  if (unit == nameOf(Unit::Inch)) document.unit = Unit::Inch;
  Drawing& drawing = document.drawing;
  readList(listMember(value, "ink"), "stroke", kMaxPrimitives,
           [&](const json& item) { drawing.ink.add(readKeptStroke(item, drawing.sketch)); });
  readWriting(value, drawing);
  if (hasMember(value, "picture")) {
    const json& picture = value["picture"];
    drawing.picture = {std::make_shared<const std::string>(member(picture, "jpeg").get<std::string>()),
                       {readPoint(picture, "min"), readPoint(picture, "max")}};
  }
  if (hasMember(value, "view")) {
    document.view = {readPoint(value["view"], "center"), coordinate(member(value["view"], "pixel"), "pixel")};
    if (document.view->pixel <= 0) throw Error("\"pixel\" must be positive");
  }
  return document;
}

std::string toDocumentJson(const SavedDocument& document) {
  const Drawing& drawing = document.drawing;
  std::string text = std::format(R"({{"format":"inkcad","version":{},"unit":"{}","trueSize":{},)",
                                 kDocumentVersion, nameOf(document.unit), drawing.trueSize);
  if (const auto& view = document.view) {
    text +=
        "\n\"view\":" + json{{"center", {view->center.x, view->center.y}}, {"pixel", view->pixel}}.dump() +
        ",";
  }
  if (const auto& [jpeg, place] = drawing.picture; jpeg) {
    text += "\n\"picture\":" +
            json{{"min", {place.min.x, place.min.y}}, {"max", {place.max.x, place.max.y}}, {"jpeg", *jpeg}}
                .dump() +
            ",";
  }
  text += writingMember(drawing, Detail::Editing);
  text += "\n\"sketch\":" + toSketchJson(drawing.sketch, Detail::Editing) + ",\n\"ink\":[";
  std::unordered_map<Id, size_t> indexOf;
  for (const Primitive& primitive : drawing.sketch.primitives())
    indexOf.emplace(primitive.id, indexOf.size());
  const char* comma = "";
  for (const KeptStroke& stroke : drawing.ink.all()) {
    json indices = json::array();
    for (const Id id : stroke.primitives) indices.push_back(indexOf.at(id));
    text += std::format("{}\n{{\"primitives\":{},\"points\":{}}}", std::exchange(comma, ","), indices.dump(),
                        pointsJson(*stroke.samples));
  }
  return text + "]}\n";
}

std::string toSketchLine(const SavedDocument& document) {
  std::string line = toSketchJson(document.drawing.sketch) + "\n";
  line.insert(1, writingMember(document.drawing, Detail::Plain));
  if (!document.id.empty()) line.insert(1, "\"id\":" + document.id + ",");
  return line;
}

}  // namespace inkcad
