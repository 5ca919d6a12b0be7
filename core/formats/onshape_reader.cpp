#include "core/formats/onshape_reader.h"

#include <charconv>
#include <format>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.h"
#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "core/geometry/spline_edits.h"
#include "core/sketch/angles.h"
#include "core/sketch/joints.h"
#include "core/solver/equations.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using nlohmann::json;
using enum ConstraintType;

constexpr double kMetre = 1000;

/// The old form wraps each object in a message.
const json& content(const json& item) { return *(item.contains("message") ? &item["message"] : &item); }

// Onshape leaves out what is empty, false or zero.
std::string textOf(const json& object, const char* key) {
  return object.contains(key) && !object[key].is_null() ? readText(object, key) : "";
}
double numberOf(const json& object, const std::string& key) {
  return object.contains(key) ? coordinate(object[key], key) : 0;
}
Vec2 pairOf(const json& object, const std::string& x, const std::string& y) {
  return {numberOf(object, x), numberOf(object, y)};
}

const json& listOf(const json& object, const char* key) {
  static const json kNone = json::array();
  return object.contains(key) ? listMember(object, key) : kNone;
}

std::string typeOf(const json& item) {
  const std::string type = textOf(item, item.contains("typeName") ? "typeName" : "btType");
  return type.substr(0, std::min<size_t>(type.find('-'), 60));
}

/// A number with a unit, in millimetres or degrees. Nothing for a formula or a variable.
std::optional<double> quantityOf(std::string expression) {
  struct Words {
    std::array<std::string_view, 3> names;
    double size;
  };
  static const std::array<Words, 8> kUnits{{{{"mm", "millimeter", "millimeters"}, 1},
                                            {{"cm", "centimeter", "centimeters"}, 10},
                                            {{"m", "meter", "meters"}, kMetre},
                                            {{"in", "inch", "inches"}, 25.4},
                                            {{"ft", "foot", "feet"}, 304.8},
                                            {{"yd", "yard", "yards"}, 914.4},
                                            {{"deg", "degree", "degrees"}, 1},
                                            {{"rad", "radian", "radians"}, degrees(1)}}};
  std::erase(expression, ' ');
  double number = 0;
  const auto [rest, failure] =
      std::from_chars(expression.data(), expression.data() + expression.size(), number);
  const std::string_view word(*rest == '*' ? rest + 1 : rest);
  const auto* unit = std::ranges::find_if(
      kUnits, [&](const Words& words) { return std::ranges::count(words.names, word) > 0; });
  if (failure != std::errc{} || unit == kUnits.end()) return {};
  number *= unit->size;
  return number > 0 && number < kMaxCoordinate ? std::optional(number) : std::nullopt;
}

/// One constraint's parameters by their names.
class Fields {
 public:
  explicit Fields(const json& constraint) {
    for (const json& item : listOf(constraint, "parameters"))
      fields_[textOf(content(item), "parameterId")] = &content(item);
  }

  const json* find(const std::string& name) const {
    return fields_.contains(name) ? fields_.at(name) : nullptr;
  }
  std::string text(const char* name, const char* key = "value") const {
    return find(name) != nullptr ? textOf(*find(name), key) : "";
  }
  bool flag(const char* name) const { return find(name) != nullptr && readFlag(*find(name), "value"); }

 private:
  std::map<std::string, const json*> fields_;
};

class Importer {
 public:
  ImportedSketch read(const json& feature) {
    readList(listMember(feature, "entities"), "entity", kMaxPrimitives,
             [&](const json& item) { addEntity(item); });
    readList(listOf(feature, "constraints"), "constraint", kMaxConstraints,
             [&](const json& item) { addConstraint(content(item)); });
    foldFixedEnds();
    Solution solution = solveDirectly(sketch_);
    if (!solution.solved()) {
      const double size = sketch_.bounds().longSide();
      for (const Constraint& constraint : solution.sketch.constraints()) {
        if (violation(solution.sketch, constraint, size) <= kSolved) continue;
        sketch_.removeConstraint(constraint.id);
        ++leftOut_["constraints that do not hold"];
      }
      solution.sketch = withReferencesMeasured(sketch_);
    }
    ImportedSketch imported{solution.sketch};
    for (const auto& [what, count] : leftOut_)
      imported.leftOut.push_back(std::format("{} ({})", what, count));
    return imported;
  }

 private:
  /// Our fix on a curve holds its ends too, for which Onshape has a FIX each.
  void foldFixedEnds() {
    std::map<Ref, Id> fixes;
    for (const Constraint& constraint : sketch_.constraints()) {
      if (constraint.type == Fix) fixes.emplace(constraint.refs[0], constraint.id);
    }
    for (const Ref curve : fixes | std::views::keys) {
      if (curve.part != Part::Whole || !hasEnds(sketch_.shape(curve.primitive))) continue;
      for (const Part end : {Part::Start, Part::End}) {
        if (const auto found = fixes.find({curve.primitive, end}); found != fixes.end()) {
          sketch_.removeConstraint(found->second);
        } else {
          ++leftOut_["loose ends of fixed curves, which are now fixed too"];
        }
      }
    }
  }

  std::optional<Shape> splineOf(const json& entity, const json& geometry) {
    const json& flat = listOf(geometry, "interpolationPoints");
    if (flat.size() > 2 * kMaxSplinePoints) throw Error(std::format("more than {} points", kMaxSplinePoints));
    std::vector<Vec2> points;
    for (size_t i = 0; i + 1 < flat.size(); i += 2)
      points.push_back(Vec2{coordinate(flat[i], "x"), coordinate(flat[i + 1], "y")} * kMetre);
    Spline spline(std::move(points), readFlag(geometry, "isPeriodic"));
    if (entity.contains("endParam") && norm(pairOf(entity, "startParam", "endParam") - Vec2{0, 1}) > 1e-9)
      return {};
    if (spline.closed() || spline.isDegenerate()) return spline;
    Aims aims;
    for (const size_t end : {0, 1}) {
      const std::string name = end == 0 ? "startDerivative" : "endDerivative";
      const Vec2 way = pairOf(geometry, name + "X", name + "Y");
      if (norm(way) > 0) aims.at(end) = unit(way);
    }
    const Spline shaped = aimed(spline, aims);
    if (shaped.isDegenerate() || std::abs(shaped.length() - spline.length()) > 1e-9 * spline.length())
      ++leftOut_["splines' handles, so their shape differs"];
    return shaped.isDegenerate() ? spline : shaped;
  }

  std::optional<Shape> shapeOf(const json& item) {
    const json& entity = content(item);
    if (typeOf(item) == "BTMSketchPoint") return Point{pairOf(entity, "x", "y") * kMetre};
    if (!entity.contains("geometry") || entity["geometry"].is_null()) return {};
    const std::string type = typeOf(entity["geometry"]);
    const json& geometry = content(entity["geometry"]);
    const auto [from, to] = pairOf(entity, "startParam", "endParam");
    if (type == "BTCurveGeometryInterpolatedSpline") return splineOf(entity, geometry);
    if (type == "BTCurveGeometryLine") {
      const auto at = [&](double t) {
        return (pairOf(geometry, "pntX", "pntY") + pairOf(geometry, "dirX", "dirY") * t) * kMetre;
      };
      return Line{at(from), at(to)};
    }
    if (type != "BTCurveGeometryCircle") return {};
    const Circle circle{pairOf(geometry, "xCenter", "yCenter") * kMetre,
                        numberOf(geometry, "radius") * kMetre};
    if (typeOf(item) == "BTMSketchCurve" || std::abs(to - from) > kTau - 1e-7) return circle;
    const double way = readFlag(geometry, "clockwise") ? -1 : 1;
    return arcAround(circle, angleOf(pairOf(geometry, "xDir", "yDir")) + way * from, way * (to - from));
  }

  void addEntity(const json& item) {
    const json& entity = content(item);
    const std::optional given = shapeOf(item);
    if (!given || isDegenerate(*given)) {
      const std::string type = typeOf(entity.contains("geometry") ? entity["geometry"] : item);
      ++leftOut_[given ? "curves with no size"
                       : (type.ends_with("InterpolatedSpline") ? "trimmed splines" : type + " entities")];
      return;
    }
    const Bounds bounds = boundsOf(*given);
    if (std::max(norm(bounds.min), norm(bounds.max)) > kMaxCoordinate)
      throw Error(std::format("it lies beyond {:g} mm", kMaxCoordinate));
    const Shape shape = counterClockwise(*given);
    const Id id = sketch_.add(Primitive{shape, readFlag(entity, "isConstruction")});
    const bool turned = shape != *given;
    const Ref start{id, turned ? Part::End : Part::Start};
    const Ref end{id, turned ? Part::Start : Part::End};
    const std::string name = textOf(entity, "entityId");
    refs_[name] = {id};
    // Old sketches use the usual names without declaring them.
    for (const auto& [key, suffix, ref] : {std::tuple{"startPointId", ".start", start},
                                           {"endPointId", ".end", end},
                                           {"centerId", ".center", Ref{id, Part::Center}}}) {
      refs_.emplace(name + suffix, ref);
      if (!textOf(entity, key).empty()) refs_.emplace(textOf(entity, key), ref);
    }
    if (const auto* spline = std::get_if<Spline>(&shape); spline != nullptr && !spline->closed()) {
      refs_[name + ".0.internal"] = start;
      refs_[std::format("{}.{}.internal", name,
                        listOf(content(entity["geometry"]), "interpolationPoints").size() / 2 - 1)] = end;
    }
  }

  /// Nothing if one is outside the sketch or was left out.
  std::optional<std::vector<Ref>> operandsOf(const Fields& fields) {
    std::vector<Ref> refs;
    for (const std::string name :
         {"Midpoint", "Entity1", "Entity2", "Master", "Offset", "First", "Second", "Mirror", "0", "1", "2"}) {
      if (const json* outside = fields.find("external" + name)) {
        const json& queries = listOf(*outside, "queries");
        const auto isOrigin = [&](const char* key) {
          return listOf(content(queries[0]), key) == json::array({"IB"});
        };
        if (queries.size() != 1 || !(isOrigin("deterministicIds") || isOrigin("geometryIds"))) return {};
        refs.push_back({kOrigin});
      } else if (const json* local = fields.find("local" + name)) {
        const auto found = refs_.find(textOf(*local, "value"));
        if (found == refs_.end() || !sketch_.contains(found->second)) return {};
        refs.push_back(found->second);
      }
    }
    return refs;
  }

  /// Curves that mirror each other are held by their points.
  void addMirrored(Ref first, Ref second, Ref axis) {
    for (const Ref point : pointsOf(first.primitive, sketch_.shape(first.primitive))) {
      const Vec2 at = sketch_.position(point);
      const Vec2 image = projectOnCarrier(sketch_.shape(axis.primitive), at) * 2 - at;
      const std::vector<Ref> twins = pointsOf(second.primitive, sketch_.shape(second.primitive));
      if (twins.empty()) continue;
      sketch_.add(Constraint{
          Symmetric,
          {point,
           std::ranges::min(twins, {}, [&](Ref twin) { return distance(sketch_.position(twin), image); }),
           axis}});
    }
    if (sketch_.role(first) == Role::Round && sketch_.role(second) == Role::Round)
      sketch_.add(Constraint{Equal, {first, second}});
  }

  void readValue(const Fields& fields, Constraint& size) {
    size.driven = fields.flag("driven");
    size.value = 1;
    if (size.type == Angle) {
      // Onshape does not tell a corner from the one opposite.
      size.corner = cornerFacing(sketch_, size);
      auto& [first, second] = *size.corner;
      if ((first == second) != fields.flag("aligned")) second = second == Part::End ? Part::Start : Part::End;
    }
    const std::optional given =
        quantityOf(fields.text(size.type == Angle ? "angle" : "length", "expression"));
    size.value = given ? *given : measure(sketch_, size);
    if (!given && !size.driven) ++leftOut_["formulas, whose sizes are kept as measured"];
    if (size.type == Angle) size = asCorner(sketch_, size);
  }

  /// The help has a parameter for each operand that is no line.
  void pickSplineEnds(const json& help, Constraint& tangency) const {
    size_t index = 0;
    for (Ref& ref : tangency.refs) {
      const Shape& shape = sketch_.shape(ref.primitive);
      if (isSpline(shape) && index < help.size() && (help[index] == 0 || help[index] == 1))
        ref.part = help[index] == 0 ? Part::Start : Part::End;
      index += isLine(shape) ? 0 : 1;
    }
    tangency = atSplineEnds(sketch_, tangency);
  }

  void addConstraint(const json& item) {
    std::string name = textOf(item, "constraintType").substr(0, 40);
    for (char& letter : name)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    const Fields fields(item);
    const std::optional type = name == "mirror" ? Symmetric : constraintTypeNamed(name);
    const std::optional refs = operandsOf(fields);
    if (!type || !refs) {
      ++leftOut_[type ? "constraints on what is outside the sketch or left out" : name + " constraints"];
      return;
    }
    Constraint constraint{*type, *refs};
    if (type == Coincident && refs->size() == 2 && (*refs)[0] == (*refs)[1]) return;
    if (type == Symmetric && refs->size() == 3 && sketch_.role((*refs)[0]) != Role::Point &&
        sketch_.role((*refs)[2]) == Role::Line) {
      addMirrored((*refs)[0], (*refs)[1], (*refs)[2]);
      return;
    }
    if (type == Tangent) pickSplineEnds(listOf(item, "helpParameters"), constraint);
    if (type == Offset && refs->size() > 2) {
      constraint.refs.resize(2);
      ++leftOut_["equal distances between offsets"];
    }
    const std::string direction = fields.text("direction");
    if ((direction == "HORIZONTAL" || direction == "VERTICAL") && !refs->empty()) {
      if (type == Length)
        constraint = {Distance,
                      {{refs->front().primitive, Part::Start}, {refs->front().primitive, Part::End}}};
      constraint.direction = direction == "HORIZONTAL" ? Direction::Horizontal : Direction::Vertical;
    }
    const bool possible =
        sketch_.isWellFormed(constraint) && std::ranges::max(constraint.refs).primitive != kOrigin;
    if (possible && isDimension(*type)) readValue(fields, constraint);
    if (possible && (!isDimension(constraint.type) || constraint.value > 0)) {
      sketch_.add(constraint);
    } else {
      ++leftOut_[name + " constraints of a kind that InkCAD lacks"];
    }
  }

  Sketch sketch_;
  std::map<std::string, Ref> refs_;
  std::map<std::string, int> leftOut_;
};

std::vector<const json*> sketchFeaturesIn(const json& value) {
  const json& body =
      value.contains("feature") ? value["feature"] : (value.contains("features") ? value["features"] : value);
  std::vector<const json*> features;
  for (const json& feature :
       body.is_array() ? std::span(body.get_ref<const json::array_t&>()) : std::span(&body, 1)) {
    if (content(feature).contains("entities")) features.push_back(&content(feature));
  }
  return features;
}

}  // namespace

bool isOnshapeJson(const json& value) {
  return !value.contains("primitives") && (value.contains("features") || !sketchFeaturesIn(value).empty());
}

std::vector<ImportedSketch> sketchesFromOnshape(const json& value) {
  std::vector<ImportedSketch> sketches;
  const std::vector<const json*> features = sketchFeaturesIn(value);
  if (features.empty()) throw Error("there is no sketch among its features");
  std::set<std::string> taken;
  std::map<std::string, int> copies;
  for (const json* feature : features) {
    if (readFlag(*feature, "suppressed") || readFlag(*feature, "parentSuppressed")) continue;
    const std::string given = textOf(*feature, "name").empty() ? "Sketch" : textOf(*feature, "name");
    std::string name = given;
    while (!taken.insert(name).second) name = std::format("{} ({})", given, ++copies[given] + 1);
    sketches.push_back(Importer().read(*feature));
    sketches.back().name = name;
  }
  if (sketches.empty()) throw Error("every sketch in it is suppressed");
  return sketches;
}

}  // namespace inkcad
