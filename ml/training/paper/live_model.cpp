#include <map>
#include <numeric>

#include "ml/recognise/constrainer.h"
#include "ml/recognise/glance.h"
#include "ml/training/generator/constrained.h"
#include "ml/training/paper/model.h"

namespace inkcad {
namespace {

class LiveModel : public Model {
 public:
  explicit LiveModel(const std::filesystem::path& folder) : networks_(folder) {}

  std::vector<Ranked<Primitive>> primitivesIn(const Raster& image) const override {
    std::vector<Ranked<Primitive>> found;
    for (const auto& [seen, presence] : glanceAt(networks_, image, 1e-3F)) {
      if (isSpline(seen.shape)) continue;
      found.push_back({{counterClockwise(mapped(seen.shape, fromImage)), seen.construction}, presence});
    }
    return found;
  }

  /// A designer's literal words are not what this network was taught, so its candidates stand for the
  /// links that they would be written as.
  std::vector<Ranked<Link>> linksIn(const Figure& figure) const override {
    std::vector<Id> ids(figure.size());
    std::iota(ids.begin(), ids.end(), 1);
    const Scene scene = sceneOf(sketchOf(figure), ids, {});
    const std::vector<Candidate> candidates = candidatesIn(scene);
    const std::vector<float> odds = networks_.judge(scene, candidates);
    std::vector<Ranked<Link>> found;
    for (size_t i = 0; i < candidates.size(); ++i) {
      if (const std::optional link = linkOf(candidates[i].constraint))
        found.push_back({*link, 1 / (1 + std::exp(-double{odds[i]}))});
    }
    std::ranges::stable_sort(found, std::greater{}, &Ranked<Link>::confidence);
    // Ends and centres of one pair give the same link many times over, and the copies would crowd others out.
    // Only a join can be meant twice, at both ends.
    std::map<std::pair<int, std::array<int, 2>>, int> counts;
    std::erase_if(found, [&](const Ranked<Link>& link) {
      return ++counts[{link.item.type, link.item.primitives}] > (link.item.type == 0 ? 2 : 1);
    });
    return found;
  }

  Figure constrained(const Figure& figure) const override {
    return figureOf(constrainSketch(networks_, sketchOf(figure)));
  }

 private:
  Networks networks_;
};

}  // namespace

std::unique_ptr<Model> liveModel(const std::filesystem::path& folder) {
  return std::make_unique<LiveModel>(folder);
}

}  // namespace inkcad
