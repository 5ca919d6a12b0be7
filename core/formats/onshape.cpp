#include "core/formats/onshape.h"

#include <format>
#include <nlohmann/json.hpp>

#include "core/formats/decimal.h"
#include "core/sketch/angles.h"

namespace inkcad {
namespace {

using Json = nlohmann::ordered_json;
using enum ConstraintType;

constexpr double kMetre = 1000;  // Onshape's geometry is in metres, whatever the document's units.

std::string entityId(Id id) { return std::format("e{}", id); }

Json parameterOf(const char* type, const std::string& id, const Json& fields) {
  Json item{{"btType", type}, {"parameterId", id}};
  item.update(fields);
  return item;
}

Json newConstraint(const std::string& type, const Json& list) {
  return {{"btType", "BTMSketchConstraint-2"},
          {"entityId", std::format("k{}", list.size() + 1)},
          {"constraintType", type},
          {"parameters", Json::array()}};
}

std::string innerPointId(Id spline, size_t index) {
  return std::format("{}.{}.internal", entityId(spline), index);
}

void describeSpline(Id id, const Spline& spline, Json& entity) {
  Json geometry{{"btType", "BTCurveGeometryInterpolatedSpline-116"}, {"isPeriodic", spline.closed()}};
  for (const Vec2 p : spline.points()) {
    entity["internalIds"].push_back(innerPointId(id, geometry["interpolationPoints"].size() / 2));
    for (const double value : {p.x, p.y}) geometry["interpolationPoints"].push_back(value / kMetre);
  }
  const auto put = [&](const std::string& name, Vec2 value) {
    geometry.update({{name + "X", value.x / kMetre}, {name + "Y", value.y / kMetre}});
  };
  if (!spline.closed()) {
    const Cubic& first = spline.cubics().front();
    const Cubic& last = spline.cubics().back();
    put("startDerivative", (first[1] - first[0]) * (3 / spline.knots()[1]));
    put("endDerivative", (last[3] - last[2]) * (3 / (1 - spline.knots()[spline.knots().size() - 2])));
    put("startHandle", first[1]);
    put("endHandle", last[2]);
    for (const char* handle : {".startHandle", ".endHandle"})
      entity["internalIds"].push_back(entityId(id) + handle);
    entity["endParam"] = 1;
  }
  entity["geometry"] = std::move(geometry);
  entity["parameters"] = {
      parameterOf("BTMParameterBoolean-144", "geometryIsPeriodic", {{"value", spline.closed()}}),
      parameterOf("BTMParameterQuantity-147", "splinePointCount",
                  {{"expression", std::format("{}.0", spline.points().size())}})};
}

/// Onshape keeps a spline's ends apart from its first and last points.
void tieEndsToPoints(Id id, const Spline& spline, Json& list) {
  for (const auto& [end, index] : {std::pair{".start", size_t{0}}, {".end", spline.points().size() - 1}}) {
    list.push_back(newConstraint("COINCIDENT", list));
    list.back()["parameters"] = {
        parameterOf("BTMParameterString-149", "localFirst", {{"value", entityId(id) + end}}),
        parameterOf("BTMParameterString-149", "localSecond", {{"value", innerPointId(id, index)}})};
  }
}

/// Onshape's arcs are written counter-clockwise, with their parameter the angle from +x.
Json entityOf(const Primitive& primitive) {
  const Shape shape = counterClockwise(primitive.shape);
  const std::string id = entityId(primitive.id);
  const char* type = hasEnds(shape)
                         ? "BTMSketchCurveSegment-155"
                         : (kindOf(shape) == Kind::Point ? "BTMSketchPoint-158" : "BTMSketchCurve-4");
  Json entity{{"btType", type}, {"entityId", id}, {"isConstruction", primitive.construction}};
  const Vec2 start = startOf(shape) / kMetre;
  if (kindOf(shape) == Kind::Point) entity.update({{"x", start.x}, {"y", start.y}, {"isUserPoint", true}});
  if (hasEnds(shape)) {
    const auto* arc = std::get_if<Arc>(&shape);
    entity.update(
        {{"startPointId", id + ".start"},
         {"endPointId", id + ".end"},
         {"startParam", arc != nullptr ? arc->startAngle() : 0},
         {"endParam", arc != nullptr ? arc->startAngle() + arc->sweep() : lengthOf(shape) / kMetre}});
  }
  if (isRound(shape)) {
    const Circle circle = circleOf(shape);
    entity["centerId"] = id + ".center";
    entity["geometry"] = {{"btType", "BTCurveGeometryCircle-115"},
                          {"xCenter", circle.center.x / kMetre},
                          {"yCenter", circle.center.y / kMetre},
                          {"radius", circle.radius / kMetre},
                          {"xDir", 1},
                          {"yDir", 0},
                          {"clockwise", false}};
  } else if (const auto* spline = std::get_if<Spline>(&shape)) {
    describeSpline(primitive.id, *spline, entity);
  } else if (hasEnds(shape)) {
    const Vec2 along = tangentAt(shape, 0);
    entity["geometry"] = {{"btType", "BTCurveGeometryLine-117"},
                          {"pntX", start.x},
                          {"pntY", start.y},
                          {"dirX", along.x},
                          {"dirY", along.y}};
  }
  return entity;
}

/// Writes one of our constraints as one or more of Onshape's.
class ConstraintWriter {
 public:
  ConstraintWriter(const Sketch& sketch, const Constraint& constraint, Json& list)
      : sketch_(sketch), constraint_(constraint), refs_(sketch.orderedRefs(constraint)), list_(list) {}

  void write() {
    // Onshape takes the origin only as the second operand.
    if (refs_.size() == 2 && refs_[0].primitive == kOrigin) std::swap(refs_[0], refs_[1]);
    if (isDimension(constraint_.type)) {
      writeDimension();
    } else if (constraint_.type == Midpoint) {
      writeMidpoint();
    } else if (constraint_.type == Offset) {
      writeOffset();
    } else if (constraint_.type == Quadrant) {
      writeQuadrant();
    } else if (constraint_.type == Fix) {
      writeFix();
    } else if (constraint_.type == Symmetric) {
      begin("MIRROR", {"First", "Second", "Mirror"});
      choice("sketchToolType", "SketchToolType", "MIRROR");
    } else {
      begin(typeName());
      if (constraint_.type == Tangent || constraint_.type == Coincident) addContactHelp();
    }
  }

 private:
  std::string typeName() const {
    std::string name(nameOf(constraint_.type));
    for (char& letter : name) letter = static_cast<char>(letter - 'a' + 'A');
    return name;
  }

  const Shape& shape(size_t operand) const { return sketch_.shape(refs_[operand].primitive); }
  Role role(size_t operand) const { return sketch_.role(refs_[operand]); }

  /// A point, a round's centre or a line's middle.
  Vec2 place(size_t operand) const {
    if (role(operand) == Role::Point) return sketch_.position(refs_[operand]);
    return role(operand) == Role::Round ? circleOf(shape(operand)).center : pointAt(shape(operand), 0.5);
  }

  void parameter(const char* type, const std::string& id, const Json& fields) {
    list_.back()["parameters"].push_back(parameterOf(type, id, fields));
  }

  void quantity(const char* id, const std::string& expression) {
    parameter("BTMParameterQuantity-147", id, {{"expression", expression}});
  }
  void flag(const char* id, bool value) { parameter("BTMParameterBoolean-144", id, {{"value", value}}); }
  void choice(const std::string& id, const char* enumName, const char* value) {
    parameter("BTMParameterEnum-145", id, {{"enumName", enumName}, {"value", value}});
  }

  void reference(const std::string& name, Ref ref) {
    if (ref.primitive == kOrigin) {
      const Json query{{"btType", "BTMIndividualQuery-138"}, {"deterministicIds", Json::array({"IB"})}};
      parameter("BTMParameterQueryList-148", "external" + name, {{"queries", Json::array({query})}});
      return;
    }
    const Shape& owner = sketch_.shape(ref.primitive);
    const bool turnedRound = counterClockwise(owner) != owner;
    std::string id = entityId(ref.primitive);
    if (ref.part == Part::Center) id += ".center";
    // A tangency is between whole curves, and its help says at which end of a spline.
    if (isEnd(ref) && constraint_.type != Tangent) {
      id += (ref.part == Part::Start) != turnedRound ? ".start" : ".end";
    }
    parameter("BTMParameterString-149", "local" + name, {{"value", id}});
  }

  void begin(const std::string& type, const std::array<const char*, 3>& names = {"First", "Second"}) {
    list_.push_back(newConstraint(type, list_));
    for (size_t i = 0; i < refs_.size(); ++i) reference(names.at(i), refs_[i]);
  }

  /// An arc's parameter may run past a half turn, so angles on it are taken nearest to this.
  double middleAngle(size_t operand) const {
    const Shape round = counterClockwise(shape(operand));
    const auto* arc = std::get_if<Arc>(&round);
    return arc != nullptr ? arc->startAngle() + arc->sweep() / 2 : 0;
  }

  /// From a round's centre to where it comes nearest to the other operand.
  Vec2 towardsOther(size_t round) const {
    const size_t other = 1 - round;
    const double radius = circleOf(shape(round)).radius;
    const Vec2 towards =
        (role(other) == Role::Line ? projectOnCarrier(shape(other), place(round)) : place(other)) -
        place(round);
    if (norm(towards) < 1e-9 * radius) {
      // No side is nearer than another. Two rounds must pick the same, and an arc one that it has.
      if (role(other) == Role::Line) return heading(angleOf(tangentAt(shape(other), 0)) + kPi / 2);
      return heading(middleAngle(role(0) == Role::Round && hasEnds(shape(0)) ? 0 : 1));
    }
    const bool within =
        role(other) == Role::Round && circleOf(shape(other)).radius > std::max(norm(towards), radius);
    return within ? -towards : towards;
  }

  /// For each round, its angle where it touches the other operand or comes nearest to it.
  void addContactHelp() {
    if (constraint_.type == Coincident && role(0) == role(1)) return;
    for (size_t i = 0; i < 2; ++i) {
      if (constraint_.type == Tangent && isEnd(refs_[i]))
        list_.back()["helpParameters"].push_back(refs_[i].part == Part::End ? 1 : 0);
      if (role(i) != Role::Round) continue;
      const double middle = middleAngle(i);
      list_.back()["helpParameters"].push_back(middle + angleBetween(heading(middle), towardsOther(i)));
    }
  }

  /// On which side of a curve the other operand lies; inside a round counts as left.
  void addHalfSpace(size_t operand) {
    if (role(operand) == Role::Point) return;
    const size_t other = 1 - operand;
    bool left = cross(tangentAt(shape(operand), 0), place(other) - place(operand)) > 0;
    if (role(operand) == Role::Round) {
      const double radius = circleOf(shape(operand)).radius;
      const Vec2 nearest =
          role(other) == Role::Line ? projectOnCarrier(shape(other), place(operand)) : place(other);
      left = distance(nearest, place(operand)) < radius &&
             (role(other) != Role::Round || circleOf(shape(other)).radius < radius);
    }
    choice(std::format("halfSpace{}", operand), "DimensionHalfSpace", left ? "LEFT" : "RIGHT");
  }

  void writeMidpoint() {
    if (refs_.size() == 3) {
      begin("MIDPOINT", {"Midpoint", "Entity1", "Entity2"});
      return;
    }
    refs_ = sketch_.orderedRefs(constraint_);
    begin("MIDPOINT", {"Entity1", "Entity2"});
  }

  /// Onshape's FIX on a curve lets its ends slide along it.
  void writeFix() {
    begin("FIX");
    if (role(0) == Role::Point || !hasEnds(shape(0))) return;
    for (const Part end : {Part::Start, Part::End}) {
      refs_[0].part = end;
      begin("FIX");
    }
  }

  void writeOffset() {
    begin("OFFSET", {"Master", "Offset"});
    choice("sketchToolType", "SketchToolType", "OFFSET");
    for (size_t i = 0; i < 2 && role(0) == Role::Line; ++i) addHalfSpace(i);
  }

  /// Onshape's own QUADRANT is for ellipses.
  void writeQuadrant() {
    begin("COINCIDENT");
    addContactHelp();
    const Vec2 spoke = place(0) - place(1);
    refs_[role(0) == Role::Round ? 0 : 1].part = Part::Center;
    begin(std::abs(spoke.x) > std::abs(spoke.y) ? "HORIZONTAL" : "VERTICAL");
  }

  void addValue(const char* id, const char* unitName) {
    if (constraint_.driven) {
      flag("driven", true);
    } else {
      quantity(id, std::format("{} {}", decimal(constraint_.value), unitName));
    }
  }

  /// Picks the flags under which the turn from the first line to the second is the value.
  void addAngle() {
    const Arms corner = cornerOf(sketch_, constraint_);
    const auto [first, second] = directionsOf(sketch_, constraint_, corner);
    addValue("angle", "deg");
    flag("clockwise", cross(first, second) < 0);
    flag("aligned", corner[0] == corner[1]);
    flag("flipped", false);
  }

  void addDistance() {
    constexpr std::array kDirections{"MINIMUM", "HORIZONTAL", "VERTICAL"};
    choice("direction", "DimensionDirection", kDirections.at(static_cast<size_t>(constraint_.direction)));
    addValue("length", "mm");
    if (constraint_.type == Length || constraint_.direction != Direction::Direct) {
      const Vec2 span = place(refs_.size() - 1) - place(0);
      const bool aligned = (constraint_.direction == Direction::Horizontal ? span.x : span.y) >= 0;
      choice("alignment", "DimensionAlignment", aligned ? "ALIGNED" : "ANTI_ALIGNED");
    } else {
      addHalfSpace(0);
      addHalfSpace(1);
      addContactHelp();
    }
  }

  /// Without the label parameters a dimension drives but is not shown.
  void writeDimension() {
    begin(typeName());
    const bool radial = constraint_.type == Radius || constraint_.type == Diameter;
    if (radial) {
      addValue("length", "mm");
    } else if (constraint_.type == Angle) {
      addAngle();
    } else {
      addDistance();
    }
    if (constraint_.type != Angle) quantity("labelRatio", radial ? "1.5" : "0.5");
    if (radial || constraint_.type == Angle) quantity("labelAngle", "0.5*rad");
    if (!radial) quantity("labelDistance", "0.005*m");
  }

  const Sketch& sketch_;
  const Constraint& constraint_;
  std::vector<Ref> refs_;
  Json& list_;
};

}  // namespace

std::string toOnshapeJson(const Sketch& sketch, Plane plane) {
  Json entities = Json::array();
  for (const Primitive& primitive : sketch.primitives()) entities.push_back(entityOf(primitive));
  Json constraints = Json::array();
  for (const Constraint& constraint : sketch.constraints()) {
    ConstraintWriter(sketch, constraint, constraints).write();
  }
  for (const Primitive& primitive : sketch.primitives()) {
    const auto* spline = std::get_if<Spline>(&primitive.shape);
    if (spline != nullptr && !spline->closed()) tieEndsToPoints(primitive.id, *spline, constraints);
  }

  const Json face{{"btType", "BTMIndividualQuery-138"},
                  {"queryString", std::format(R"(query=qCreatedBy(makeId("{}"), EntityType.FACE);)",
                                              kPlaneNames.at(static_cast<size_t>(plane)))}};
  const Json onPlane =
      parameterOf("BTMParameterQueryList-148", "sketchPlane", {{"queries", Json::array({face})}});
  Json feature{{"btType", "BTMSketch-151"},       {"featureType", "newSketch"},
               {"name", "InkCAD sketch"},         {"parameters", Json::array({onPlane})},
               {"entities", std::move(entities)}, {"constraints", std::move(constraints)}};
  return Json{{"btType", "BTFeatureDefinitionCall-1406"}, {"feature", std::move(feature)}}.dump(1) + "\n";
}

}  // namespace inkcad
