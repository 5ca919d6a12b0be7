#include "core/formats/sketch_json.h"

#include <charconv>
#include <format>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/error.h"
#include "core/formats/json_file.h"
#include "core/sketch/angles.h"
#include "core/sketch/joints.h"

namespace inkcad {
namespace {

using nlohmann::json;
using nlohmann::ordered_json;

constexpr double kShortestCurve = 1e-30;  // Squares of less come too near to underflow.

// In the order of their enums.
constexpr std::array<std::string_view, kKindCount> kKindNames{"line", "circle", "arc", "point", "spline"};
constexpr std::array<std::string_view, kPartCount> kPartSuffixes{"", ".start", ".end", ".center"};
constexpr std::array<std::string_view, 3> kDirectionNames{"", "horizontal", "vertical"};

template <class Enum, size_t N>
Enum named(const std::array<std::string_view, N>& names, std::string_view name, std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw Error(std::format("{} \"{:.40}\" is not supported", what, name));
  return static_cast<Enum>(found - names.begin());
}

Spline readSpline(const json& item) {
  std::vector<Vec2> points;
  readList(listMember(item, "points"), "point", kMaxSplinePoints,
           [&](const json& pair) { points.push_back(pointFrom(pair, "point")); });
  const bool closed = readFlag(item, "closed");
  if (closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
  return Spline(std::move(points), closed);
}

Shape readShape(const json& item) {
  switch (named<Kind>(kKindNames, readText(item, "type"), "the type")) {
    case Kind::Line:
      return Line{readPoint(item, "start"), readPoint(item, "end")};
    case Kind::Circle:
      return Circle{readPoint(item, "center"), coordinate(member(item, "radius"), "radius")};
    case Kind::Arc:
      return arcThrough(readPoint(item, "start"), readPoint(item, "mid"), readPoint(item, "end"));
    case Kind::Spline:
      return readSpline(item);
    case Kind::Point:
      break;
  }
  return Point{readPoint(item, "at")};
}

Primitive readPrimitive(const json& item) {
  const Shape shape = readShape(item);
  if (isDegenerate(shape) || (kindOf(shape) != Kind::Point && lengthOf(shape) < kShortestCurve)) {
    constexpr std::array kFaults{
        "the line has no length", "the radius must be positive", "the arc's three points are in line",
        "the point is not finite",
        "a spline needs two points, or three if closed, and no two in a row the same"};
    throw Error(kFaults.at(shape.index()));
  }
  return {shape, readFlag(item, "construction")};
}

Ref readRef(const json& value, const Sketch& sketch) {
  if (!value.is_string()) throw Error(R"(a reference must be text, such as "0" or "0.end")");
  const auto text = value.get<std::string>();
  if (text == "origin") return {};
  size_t index = 0;
  const auto [rest, failure] = std::from_chars(text.data(), text.data() + text.size(), index);
  if (failure != std::errc{} || index >= sketch.primitiveCount()) {
    throw Error(std::format("\"{:.40}\" names no primitive", text));
  }
  return {static_cast<Id>(index + 1), named<Part>(kPartSuffixes, rest, "the part")};
}

Arms readCorner(const json& list) {
  const auto endNamed = [](const json& name) { return name == "start" ? Part::Start : Part::End; };
  const auto isEndName = [](const json& name) { return name == "start" || name == "end"; };
  if (list.size() != 2 || !std::ranges::all_of(list, isEndName))
    throw Error(R"("corner" must name "start" or "end" for each of the two lines)");
  return {endNamed(list[0]), endNamed(list[1])};
}

Constraint readAngle(const json& item, Constraint angle, const Sketch& sketch, WideAngles wide) {
  if (item.contains("corner")) angle.corner = readCorner(listMember(item, "corner"));
  if (angle.value >= 180 && !angle.driven && wide == WideAngles::Refused)
    throw Error("an angle must be less than 180 degrees");
  return asCorner(sketch, std::move(angle));
}

Constraint readConstraint(const json& item, const Sketch& sketch, WideAngles wide) {
  const std::string name = readText(item, "type");
  const auto type = constraintTypeNamed(name);
  if (!type) throw Error(std::format("the type \"{:.40}\" is not supported", name));
  Constraint constraint{.type = *type, .inferred = readFlag(item, "inferred")};
  for (const json& ref : listMember(item, "refs")) constraint.refs.push_back(readRef(ref, sketch));
  if (isDimension(*type)) {
    constraint.value = coordinate(member(item, "value"), "value");
    constraint.driven = readFlag(item, "driven");
    if (hasMember(item, "label")) constraint.label = readPoint(item, "label");
    if (constraint.value <= 0 && !constraint.driven) throw Error("the value must be positive");
  }
  if (*type == ConstraintType::Distance && hasMember(item, "direction")) {
    constraint.direction = named<Direction>(kDirectionNames, readText(item, "direction"), "the direction");
  }
  constraint = atSplineEnds(sketch, std::move(constraint));
  if (!sketch.isWellFormed(constraint)) {
    throw Error(std::format("{} cannot be put on {:.80}", name, item["refs"].dump()));
  }
  return *type == ConstraintType::Angle ? readAngle(item, constraint, sketch, wide) : constraint;
}

ordered_json writePrimitive(const Primitive& primitive) {
  const auto pair = [](Vec2 p) { return ordered_json::array({p.x, p.y}); };
  const Shape& shape = primitive.shape;
  ordered_json item{{"type", kKindNames.at(shape.index())}};
  if (const auto* spline = std::get_if<Spline>(&shape)) {
    for (const Vec2 p : spline->points()) item["points"].push_back(pair(p));
    item["closed"] = spline->closed();
  } else if (hasEnds(shape)) {
    item["start"] = pair(startOf(shape));
    if (const auto* arc = std::get_if<Arc>(&shape)) item["mid"] = pair(arc->middle());
    item["end"] = pair(endOf(shape));
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    item["center"] = pair(circle->center);
    item["radius"] = circle->radius;
  } else {
    item["at"] = pair(startOf(shape));
  }
  if (primitive.construction) item["construction"] = true;
  return item;
}

ordered_json writeConstraint(const Constraint& constraint, const std::unordered_map<Id, std::string>& names,
                             Detail detail) {
  ordered_json item{{"type", nameOf(constraint.type)}, {"refs", ordered_json::array()}};
  for (const Ref ref : constraint.refs) {
    item["refs"].push_back(names.at(ref.primitive) +
                           std::string(kPartSuffixes.at(static_cast<size_t>(ref.part))));
  }
  if (isDimension(constraint.type)) item["value"] = constraint.value;
  if (constraint.direction != Direction::Direct) {
    item["direction"] = kDirectionNames.at(static_cast<size_t>(constraint.direction));
  }
  if (constraint.corner) {
    for (const Part end : *constraint.corner) item["corner"].push_back(end == Part::Start ? "start" : "end");
  }
  if (constraint.driven) item["driven"] = true;
  if (detail == Detail::Plain) return item;
  if (constraint.inferred) item["inferred"] = true;
  if (constraint.label) item["label"] = {constraint.label->x, constraint.label->y};
  return item;
}

}  // namespace

Sketch sketchFromJson(const json& value, WideAngles wide) {
  Sketch sketch;
  readList(listMember(value, "primitives"), "primitive", kMaxPrimitives,
           [&](const json& item) { sketch.add(readPrimitive(item)); });
  if (hasMember(value, "constraints")) {
    readList(listMember(value, "constraints"), "constraint", kMaxConstraints,
             [&](const json& item) { sketch.add(readConstraint(item, sketch, wide)); });
  }
  return sketch;
}

std::string toSketchJson(const Sketch& sketch, Detail detail) {
  ordered_json primitives = ordered_json::array();
  std::unordered_map<Id, std::string> names{{kOrigin, "origin"}};
  for (const Primitive& primitive : sketch.primitives()) {
    names[primitive.id] = std::to_string(primitives.size());
    primitives.push_back(writePrimitive(primitive));
  }
  ordered_json constraints = ordered_json::array();
  for (const Constraint& constraint : sketch.constraints()) {
    constraints.push_back(writeConstraint(constraint, names, detail));
  }
  return ordered_json{{"primitives", std::move(primitives)}, {"constraints", std::move(constraints)}}.dump();
}

}  // namespace inkcad
