#include "ml/training/paper/evaluation.h"

#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "ml/training/paper/metrics.h"

namespace inkcad {
namespace {

constexpr size_t kSheetColumns = 6;
constexpr size_t kSheetCases = 24;

struct Case {
  size_t index;
  double chamfer;
  Figure truth;
  Figure found;
};

std::string outlinesOf(const Figure& figure, const char* colour) {
  constexpr int kSteps = 32;
  std::string svg;
  for (const Primitive& primitive : figure) {
    svg += std::format(R"(<polyline stroke="{}" stroke-dasharray="{}" points=")", colour,
                       primitive.construction ? "0.03 0.03" : "none");
    for (int i = 0; i <= kSteps; ++i) {
      const Vec2 p = pointAt(primitive.shape, 1.0 * i / kSteps) +
                     heading(i) * (kindOf(primitive.shape) == Kind::Point ? 0.008 : 0);
      svg += std::format("{:.4f},{:.4f} ", p.x, -p.y);
    }
    svg += "\"/>\n";
  }
  return svg;
}

void writeSheet(const std::filesystem::path& file, std::vector<Case> cases) {
  std::ranges::stable_sort(cases, std::greater{}, &Case::chamfer);
  std::ofstream sheet(file);
  sheet
      << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1560 1080"><rect width="1560" height="1080" fill="white"/>)"
      << '\n';
  for (size_t i = 0; i < std::min(cases.size(), kSheetCases); ++i) {
    sheet
        << std::format(
               R"svg(<g transform="translate({} {})"><text x="-110" y="-120" font-size="13">sketch {}, Chamfer {:.3f}</text>)svg",
               130 + 260 * (i % kSheetColumns), 140 + 270 * (i / kSheetColumns), cases[i].index + 1,
               cases[i].chamfer)
        << R"svg(<g transform="scale(210)" fill="none" stroke-width="0.007">)svg" << '\n'
        << outlinesOf(cases[i].truth, "#4caf50") << outlinesOf(cases[i].found, "#d6392f") << "</g></g>\n";
  }
  if (!(sheet << "</svg>\n").flush()) throw Error(file.string() + ": cannot be written");
}

std::string lineFor(const char* name, const PrimitiveMetrics& metrics) {
  return std::format("{}: type {:.2f} flag {:.2f} parameters {:.2f} precision {:.2f} chamfer {:.4f}\n", name,
                     metrics.type.percent(), metrics.flag.percent(), metrics.parameters.percent(),
                     metrics.precision.percent(), metrics.chamferSum / std::max(metrics.sketches, 1.0));
}

}  // namespace

std::string evaluate(const EvaluationOptions& options) {
  const std::unique_ptr model =
      options.preset == Preset::Paper ? paperModel(options.weights) : liveModel(options.weights);
  PrimitiveMetrics alone;
  PrimitiveMetrics constrained;
  LinkMetrics links;
  std::vector<Case> cases;
  forEachJsonValue(options.sketches, JsonLayout::OnePerLine,
                   [&](const nlohmann::json& value, const std::string&) {
                     const Sketch given = sketchFromJson(value);
                     if (given.bounds().longSide() == 0) throw Error("the sketch has no size");
                     const Sketch sketch = normalised(given);
                     const Figure truth = figureOf(sketch);
                     if (hasSpline(truth)) throw Error("the paper's protocol has no splines");
                     Random random(options.seed, cases.size());
                     std::vector<Ranked<Primitive>> found = model->primitivesIn(noisyImage(truth, random));
                     alone.add(truth, found);
                     const Figure moved = model->constrained(likelyOnes(found));
                     for (size_t i = 0; i < moved.size(); ++i) found[i].item = moved[i];
                     cases.push_back({cases.size(), constrained.add(truth, found), truth, moved});
                     links.add(linksOf(sketch), model->linksIn(noisyPrimitives(truth, random)));
                   });
  if (!options.sheet.empty()) writeSheet(options.sheet, cases);
  return std::format("{} sketches\n{}{}constraints: type {:.2f} references {:.2f} precision {:.2f}\n",
                     cases.size(), lineFor("primitives", alone),
                     lineFor("primitives with constraints applied", constrained), links.type.percent(),
                     links.references.percent(), links.precision.percent());
}

}  // namespace inkcad
