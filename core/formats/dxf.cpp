#include "core/formats/dxf.h"

#include <format>

#include "core/formats/decimal.h"
#include "core/geometry/curves.h"

namespace inkcad {
namespace {

constexpr std::string_view kCutLayer = "0";
constexpr std::string_view kConstructionLayer = "CONSTRUCTION";
constexpr int kColourOfLayer = 256;

/// Objects that others point at before they are written have fixed handles.
enum Handle : std::uint8_t {
  kNoOwner,
  kModelSpace,
  kPaperSpace,
  kRootDictionary,
  kGroupDictionary,
  kPlotStyleDictionary,
  kNormalPlotStyle,
  kFirstFreeHandle,
};

/// Pairs of a group code and its value.
class Tags {
 public:
  Tags& text(int code, std::string_view value) {
    text_ += std::format("{:>3}\n{}\n", code, value);
    return *this;
  }
  Tags& integer(int code, std::int64_t value) { return text(code, std::to_string(value)); }
  Tags& real(int code, double value) { return text(code, decimal(value)); }
  Tags& flat(int code, Vec2 p) { return real(code, p.x).real(code + 10, p.y); }
  Tags& point(int code, Vec2 p) { return flat(code, p).real(code + 20, 0); }
  Tags& handle(int code, size_t value) { return text(code, std::format("{:X}", value)); }
  Tags& section(std::string_view name) { return text(0, "SECTION").text(2, name); }
  Tags& endSection() { return text(0, "ENDSEC"); }
  Tags& object(std::string_view type, size_t own, size_t owner) {
    return text(0, type).handle(type == "DIMSTYLE" ? 105 : 5, own).handle(330, owner);
  }

  const std::string& str() const { return text_; }

 private:
  std::string text_;
};

class DxfWriter {
 public:
  explicit DxfWriter(const CutOptions& options) : options_(options) {}

  /// The job is in the file's unit.
  std::string write(const CutJob& job) {
    const Bounds bounds = job.bounds();
    if (!options_.r12) {
      body_.section("CLASSES").endSection();
      writeTables(bounds, !job.construction.empty());
      writeBlocks();
    }
    body_.section("ENTITIES");
    for (const Contour& contour : job.contours) writeContour(contour);
    for (const Shape& shape : job.construction) writeShape(shape, kConstructionLayer);
    body_.endSection();
    if (!options_.r12) writeObjects();
    body_.text(0, "EOF");
    return header(bounds) + body_.str();
  }

 private:
  std::string header(const Bounds& bounds) const {
    Tags tags;
    tags.section("HEADER").text(9, "$ACADVER").text(1, options_.r12 ? "AC1009" : "AC1015");
    tags.text(9, "$DWGCODEPAGE").text(3, "ANSI_1252");
    tags.text(9, "$EXTMIN").point(10, bounds.min).text(9, "$EXTMAX").point(10, bounds.max);
    if (options_.r12) return tags.endSection().str();
    // Readers trust one or the other, so both name the unit.
    const bool inches = options_.unit == Unit::Inch;
    tags.text(9, "$INSUNITS").integer(70, inches ? 1 : 4).text(9, "$MEASUREMENT").integer(70, inches ? 0 : 1);
    return tags.text(9, "$HANDSEED").handle(5, nextHandle_).endSection().str();
  }

  void beginTable(std::string_view name, int records) {
    table_ = name;
    tableHandle_ = nextHandle_++;
    body_.text(0, "TABLE")
        .text(2, name)
        .handle(5, tableHandle_)
        .handle(330, kNoOwner)
        .text(100, "AcDbSymbolTable")
        .integer(70, records);
    if (name == "DIMSTYLE") body_.text(100, "AcDbDimStyleTable");
  }

  Tags& record(std::string_view subclass, std::string_view name, size_t handle = kNoOwner) {
    body_.object(table_, handle == kNoOwner ? nextHandle_++ : handle, tableHandle_);
    return body_.text(100, "AcDbSymbolTableRecord").text(100, subclass).text(2, name);
  }

  void endTable() { body_.text(0, "ENDTAB"); }

  void writeTables(const Bounds& bounds, bool withConstruction) {
    body_.section("TABLES");
    beginTable("VPORT", 1);
    record("AcDbViewportTableRecord", "*Active")
        .integer(70, 0)
        .flat(10, {0, 0})
        .flat(11, {1, 1})
        .flat(12, bounds.center());
    body_.flat(16, {0, 0})
        .real(36, 1)
        .point(17, {0, 0})
        .real(40, 1.2 * std::max(bounds.longSide(), 1.0))
        .real(41, 1.5);
    endTable();
    beginTable("LTYPE", 3);
    for (const std::string_view name : {"ByBlock", "ByLayer", "Continuous"}) {
      record("AcDbLinetypeTableRecord", name)
          .integer(70, 0)
          .text(3, "")
          .integer(72, 65)
          .integer(73, 0)
          .real(40, 0);
    }
    endTable();
    beginTable("LAYER", withConstruction ? 2 : 1);
    writeLayer(kCutLayer, 7);
    if (withConstruction) writeLayer(kConstructionLayer, 8);
    endTable();
    beginTable("STYLE", 1);
    record("AcDbTextStyleTableRecord", "Standard")
        .integer(70, 0)
        .real(40, 0)
        .real(41, 1)
        .real(50, 0)
        .integer(71, 0);
    body_.real(42, 2.5).text(3, "txt").text(4, "");
    endTable();
    for (const std::string_view empty : {"VIEW", "UCS"}) {
      beginTable(empty, 0);
      endTable();
    }
    beginTable("APPID", 1);
    record("AcDbRegAppTableRecord", "ACAD").integer(70, 0);
    endTable();
    beginTable("DIMSTYLE", 1);
    record("AcDbDimStyleTableRecord", "Standard").integer(70, 0);
    endTable();
    beginTable("BLOCK_RECORD", 2);
    record("AcDbBlockTableRecord", "*Model_Space", kModelSpace);
    record("AcDbBlockTableRecord", "*Paper_Space", kPaperSpace);
    endTable();
    body_.endSection();
  }

  void writeLayer(std::string_view name, int colour) {
    record("AcDbLayerTableRecord", name).integer(70, 0).integer(62, colour).text(6, "Continuous");
    body_.integer(370, -3).handle(390, kNormalPlotStyle);
  }

  Tags& entity(std::string_view type, std::string_view subclass, std::string_view layer,
               size_t owner = kModelSpace) {
    if (options_.r12) return body_.text(0, type).text(8, layer);
    body_.object(type, nextHandle_++, owner).text(100, "AcDbEntity");
    if (owner == kPaperSpace) body_.integer(67, 1);
    return body_.text(8, layer).text(100, subclass);
  }

  void writeBlocks() {
    body_.section("BLOCKS");
    for (const auto& [name, owner] :
         {std::pair{"*Model_Space", kModelSpace}, {"*Paper_Space", kPaperSpace}}) {
      entity("BLOCK", "AcDbBlockBegin", kCutLayer, owner)
          .text(2, name)
          .integer(70, 0)
          .point(10, {})
          .text(3, name)
          .text(1, "");
      entity("ENDBLK", "AcDbBlockEnd", kCutLayer, owner);
    }
    body_.endSection();
  }

  /// By control points, and clamped even if it is closed: readers disagree on fit points and periodic knots.
  void writeSpline(const Spline& spline, std::string_view layer) {
    constexpr int kPlanar = 8;
    const std::vector<double>& knots = spline.knots();
    const std::vector<Cubic>& cubics = spline.cubics();
    entity("SPLINE", "AcDbSpline", layer).flat(210, {}).real(230, 1).integer(70, kPlanar).integer(71, 3);
    body_.integer(72, std::ssize(knots) + 6).integer(73, std::ssize(cubics) + 3).integer(74, 0);
    body_.real(40, 0).real(40, 0).real(40, 0);
    for (const double knot : knots) body_.real(40, knot);
    body_.real(40, 1).real(40, 1).real(40, 1).point(10, cubics.front()[0]);
    for (size_t i = 0; i < cubics.size(); ++i) {
      const double before = i > 0 ? knots[i] - knots[i - 1] : 0;
      body_.point(10, lerp(cubics[i][1], cubics[i][2], -before / (knots[i + 1] - knots[i])));
    }
    body_.point(10, cubics.back()[2]).point(10, cubics.back()[3]);
  }

  void writeShape(const Shape& shape, std::string_view layer) {
    std::visit(Match{[&](const Line& line) {
                       entity("LINE", "AcDbLine", layer).point(10, line.start).point(11, line.end);
                     },
                     [&](const Circle& circle) {
                       entity("CIRCLE", "AcDbCircle", layer).point(10, circle.center).real(40, circle.radius);
                     },
                     [&](const Arc& arc) {
                       const auto angleAt = [&](Vec2 end) {
                         return degrees(positiveAngle(angleOf(end - arc.center())));
                       };
                       entity("ARC", "AcDbCircle", layer).point(10, arc.center()).real(40, arc.radius());
                       if (!options_.r12) body_.text(100, "AcDbArc");
                       body_.real(50, angleAt(arc.start)).real(51, angleAt(arc.end));
                     },
                     [&](const Point& point) { entity("POINT", "AcDbPoint", layer).point(10, point.at); },
                     [&](const Spline& spline) { writeSpline(spline, layer); }},
               counterClockwise(shape));
  }

  /// No polyline holds a spline, so splines cut a contour into runs that share their ends exactly.
  void writeContour(const Contour& contour) {
    if (std::ranges::none_of(contour.shapes, isSpline)) {
      writeRun(contour);
      return;
    }
    std::vector<Shape> shapes = contour.shapes;
    if (contour.closed) std::ranges::rotate(shapes, std::ranges::find_if(shapes, isSpline));
    for (auto from = shapes.begin(); from != shapes.end();) {
      const auto to = isSpline(*from) ? from + 1 : std::find_if(from, shapes.end(), isSpline);
      writeRun({{from, to}});
      from = to;
    }
  }

  /// A polyline with bulges cannot have gaps, as arcs given by centre and angle can.
  void writeRun(const Contour& contour) {
    if (contour.shapes.size() == 1) {
      writeShape(contour.shapes.front(), kCutLayer);
      return;
    }
    if (options_.r12) {
      entity("POLYLINE", "", kCutLayer).integer(66, 1).point(10, {});
    } else {
      entity("LWPOLYLINE", "AcDbPolyline", kCutLayer)
          .integer(90, std::ssize(contour.shapes) + (contour.closed ? 0 : 1));
    }
    body_.integer(70, contour.closed ? 1 : 0);
    const auto vertex = [&](Vec2 p) -> Tags& {
      return options_.r12 ? entity("VERTEX", "", kCutLayer).point(10, p) : body_.flat(10, p);
    };
    for (const Shape& shape : contour.shapes) {
      vertex(startOf(shape));
      if (const auto* arc = std::get_if<Arc>(&shape)) {
        body_.real(42, 2 * arc->height / distance(arc->start, arc->end));
      }
    }
    if (!contour.closed) vertex(endOf(contour.shapes.back()));
    // FreeCAD takes a last value of "0", the layer's name, for the next entity's code, and loses that entity.
    if (options_.r12) entity("SEQEND", "", kCutLayer).integer(62, kColourOfLayer);
  }

  void writeObjects() {
    const auto dictionary = [&](std::string_view type, size_t own, size_t owner) -> Tags& {
      return body_.object(type, own, owner).text(100, "AcDbDictionary").integer(281, 1);
    };
    body_.section("OBJECTS");
    dictionary("DICTIONARY", kRootDictionary, kNoOwner).text(3, "ACAD_GROUP").handle(350, kGroupDictionary);
    body_.text(3, "ACAD_PLOTSTYLENAME").handle(350, kPlotStyleDictionary);
    dictionary("DICTIONARY", kGroupDictionary, kRootDictionary);
    dictionary("ACDBDICTIONARYWDFLT", kPlotStyleDictionary, kRootDictionary)
        .text(3, "Normal")
        .handle(350, kNormalPlotStyle);
    body_.text(100, "AcDbDictionaryWithDefault").handle(340, kNormalPlotStyle);
    body_.object("ACDBPLACEHOLDER", kNormalPlotStyle, kPlotStyleDictionary).endSection();
  }

  CutOptions options_;
  Tags body_;
  size_t nextHandle_ = kFirstFreeHandle;
  std::string_view table_;
  size_t tableHandle_ = kNoOwner;
};

}  // namespace

std::string toDxf(const Sketch& sketch, const CutOptions& options) {
  CutJob job(sketch, options);
  const auto convert = [&](std::vector<Shape>& shapes) {
    for (Shape& shape : shapes) shape = scaled(shape, 1 / millimetresIn(options.unit));
  };
  for (Contour& contour : job.contours) convert(contour.shapes);
  convert(job.construction);
  return DxfWriter(options).write(job);
}

}  // namespace inkcad
