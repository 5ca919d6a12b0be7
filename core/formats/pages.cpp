#include "core/formats/pages.h"

#include <array>
#include <format>

#include "core/formats/decimal.h"
#include "core/geometry/chain.h"

namespace inkcad {
namespace {

// Millimetres.
constexpr double kMargin = 2;
constexpr double kHairline = 0.025;  // Wider lines are engraved by some drivers.
constexpr double kPointRadius = 0.25;

struct Page {
  Page(const Sketch& sketch, const CutOptions& options) : job(sketch, options), box(job.bounds()) {
    box = {box.min - Vec2{kMargin, kMargin}, box.max + Vec2{kMargin, kMargin}};
    for (const Shape& shape : job.construction) {
      const Shape mark = kindOf(shape) == Kind::Point ? Circle{startOf(shape), kPointRadius} : shape;
      construction.push_back({{mark}, !hasEnds(mark)});
    }
  }

  CutJob job;
  Bounds box;
  std::vector<Contour> construction;
};

std::string pair(Vec2 p) { return decimal(p.x) + " " + decimal(p.y); }

std::span<const Cubic> cubicsOf(const Shape& shape) {
  const auto* spline = std::get_if<Spline>(&shape);
  return spline != nullptr ? std::span(spline->cubics()) : std::span<const Cubic>{};
}

std::string svgPath(const Contour& contour, const Bounds& box) {
  const auto place = [&](Vec2 p) { return pair({p.x - box.min.x, box.max.y - p.y}); };
  std::string path = "    <path d=\"M " + place(startOf(contour.shapes.front()));
  for (const Shape& shape : contour.shapes) {
    for (const Cubic& cubic : cubicsOf(shape))
      path += std::format(" C {} {} {}", place(cubic[1]), place(cubic[2]), place(cubic[3]));
    if (isLine(shape)) path += " L " + place(endOf(shape));
    if (!isRound(shape)) continue;
    // Ends and a radius leave the centre of a half circle to rounding, so arcs are kept well short of that.
    const double radius = circleOf(shape).radius;
    const int parts = static_cast<int>(std::ceil(std::abs(turnOf(shape)) / radians(100)));
    for (int i = 1; i <= parts; ++i) {
      path += std::format(" A {} 0 0 {} {}", pair({radius, radius}), turnOf(shape) > 0 ? 0 : 1,
                          place(i == parts ? endOf(shape) : pointAt(shape, 1.0 * i / parts)));
    }
  }
  return path + (contour.closed ? " Z" : "") + "\"/>\n";
}

std::string pdfPath(const Contour& contour, const Bounds& box) {
  const auto place = [&](Vec2 p) { return std::format("{:.7f} {:.7f}", p.x - box.min.x, p.y - box.min.y); };
  std::string path = place(startOf(contour.shapes.front())) + " m\n";
  for (const Shape& shape : contour.shapes) {
    for (const Cubic& cubic : cubicsOf(shape))
      path += std::format("{} {} {} c\n", place(cubic[1]), place(cubic[2]), place(cubic[3]));
    if (isLine(shape)) path += place(endOf(shape)) + " l\n";
    if (!isRound(shape)) continue;
    // PDF has no arcs. Cubics of 23 degrees stay within a ten-millionth of the radius.
    const int parts = static_cast<int>(std::ceil(std::abs(turnOf(shape)) / radians(23)));
    const double handle = 4.0 / 3 * std::tan(std::abs(turnOf(shape)) / parts / 4) * circleOf(shape).radius;
    for (int i = 0; i < parts; ++i) {
      const double from = 1.0 * i / parts;
      const double to = (i + 1.0) / parts;
      path +=
          std::format("{} {} {} c\n", place(pointAt(shape, from) + tangentAt(shape, from) * handle),
                      place(pointAt(shape, to) - tangentAt(shape, to) * handle), place(pointAt(shape, to)));
    }
  }
  return path + (contour.closed ? "h S\n" : "S\n");
}

}  // namespace

std::string toSvg(const Sketch& sketch, const CutOptions& options) {
  const Page page(sketch, options);
  std::string svg = std::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {}\">\n",
      decimal(page.box.size().x), decimal(page.box.size().y), pair(page.box.size()));
  const auto addGroup = [&](const char* id, const char* colour, const std::vector<Contour>& contours) {
    if (contours.empty()) return;
    svg += std::format("  <g id=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\">\n", id, colour,
                       kHairline);
    for (const Contour& contour : contours) svg += svgPath(contour, page.box);
    svg += "  </g>\n";
  };
  addGroup("construction", "#0000ff", page.construction);
  addGroup("cut", "#ff0000", page.job.contours);
  return svg + "</svg>\n";
}

std::string toPdf(const Sketch& sketch, const CutOptions& options) {
  constexpr double kLargestPage = 14'400;  // In the page's own units; a larger part needs larger ones.
  const Page page(sketch, options);
  const double userUnit = std::ceil(page.box.longSide() * 72 / 25.4 / kLargestPage);
  const double scale = 72 / 25.4 / userUnit;
  std::string content = std::format("{0:.12f} 0 0 {0:.12f} 0 0 cm {1} w\n0 0 1 RG\n", scale, kHairline);
  for (const Contour& contour : page.construction) content += pdfPath(contour, page.box);
  content += "1 0 0 RG\n";
  for (const Contour& contour : page.job.contours) content += pdfPath(contour, page.box);

  const std::array<std::string, 4> objects{
      "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
      "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
      std::format("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {:.7f} {:.7f}] /UserUnit {} /Resources << >> "
                  "/Contents 4 0 R >>",
                  page.box.size().x * scale, page.box.size().y * scale, userUnit),
      std::format("<< /Length {} >>\nstream\n{}\nendstream", content.size(), content)};
  std::string pdf = "%PDF-1.6\n";
  std::string table = "xref\n0 5\n0000000000 65535 f \n";
  for (size_t i = 0; i < objects.size(); ++i) {
    table += std::format("{:010} 00000 n \n", pdf.size());
    pdf += std::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
  }
  return std::format("{}{}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", pdf, table,
                     pdf.size());
}

}  // namespace inkcad
