#include "ml/training/writing/targets.h"

namespace inkcad {
namespace {

// Pixels.
constexpr double kSame = 0.05;
constexpr double kShortest = 9;

/// A site drawn with a chance in proportion to its weight.
template <class Weight>
std::optional<size_t> pick(std::span<const Site> sites, Random& random, const Weight& weightOf) {
  std::optional<size_t> picked;
  double total = 0;
  for (size_t i = 0; i < sites.size(); ++i) {
    const double weight = weightOf(sites[i]);
    total += weight;
    if (weight > 0 && random.chance(weight / total)) picked = i;
  }
  return picked;
}

bool isPoint(const Site& site) { return site.kind != SiteKind::Curve; }

std::optional<Target> between(Measure measure, std::optional<size_t> a, std::optional<size_t> b,
                              std::span<const Site> sites) {
  if (!a || !b) return {};
  const Vec2 span = sites[*b].place() - sites[*a].place();
  if (measure == Measure::Aligned && std::min(std::abs(span.x), std::abs(span.y)) < 0.15 * norm(span))
    return {};
  const double extent = measure == Measure::Vertical ? span.y : span.x;
  if (std::abs(extent) < kShortest) return {};
  return Target{measure, extent > 0 ? std::array{*a, *b} : std::array{*b, *a}};
}

std::optional<Target> randomAngle(std::span<const Site> sites, Random& random) {
  const auto isArm = [](const Site& site) { return isLine(site.shape) && lengthOf(site.shape) > 45; };
  const auto first = pick(sites, random, [&](const Site& site) { return isArm(site) ? 1.0 : 0.0; });
  if (!first) return {};
  const Shape arm = random.chance(0.5) ? sites[*first].shape : reversed(sites[*first].shape);
  const auto second = pick(sites, random, [&](const Site& site) {
    if (!isArm(site)) return 0.0;
    const Shape other =
        distance(startOf(site.shape), startOf(arm)) < kSame ? site.shape : reversed(site.shape);
    const double turn = degrees(angleBetween(tangentAt(arm, 0), tangentAt(other, 0)));
    const bool meets = distance(startOf(other), startOf(arm)) < kSame && 12 < turn && turn < 168;
    return meets && (std::abs(turn - 90) > 1 || random.chance(0.08)) ? 1.0 : 0.0;
  });
  if (!second) return {};
  return Target{Measure::Angle, {*first, *second}};
}

}  // namespace

std::optional<Target> randomTarget(std::span<const Site> sites, Random& random) {
  const Measure axis = random.oneOf({Measure::Horizontal, Measure::Vertical});
  const Vec2 along = axis == Measure::Horizontal ? Vec2{1, 0} : Vec2{0, 1};
  const auto curve = [&](const auto& weightOf) -> std::optional<Target> {
    const auto site = pick(sites, random, weightOf);
    if (!site) return {};
    return Target{Measure::Curve, {*site, *site}};
  };
  const auto outermost = [&](double sign) {
    double most = -Bounds::kFar;
    for (const Site& site : sites) {
      if (isPoint(site) && site.kind != SiteKind::Centre)
        most = std::max(most, sign * dot(site.place(), along));
    }
    return pick(sites, random, [&](const Site& site) {
      return isPoint(site) && std::abs(sign * dot(site.place(), along) - most) < kSame ? 1.0 : 0.0;
    });
  };
  const auto ofKind = [&](SiteKind kind, std::optional<size_t> near = {}) {
    return pick(sites, random, [&](const Site& site) {
      if (site.kind != kind) return 0.0;
      const double apart = near ? distance(site.place(), sites[*near].place()) : 1;
      // Holes are placed by their centres far more often than fillets are.
      const auto isItsHole = [&](const Site& other) {
        return kindOf(other.shape) == Kind::Circle && distance(circleOf(other.shape).center, site.place()) < kSame;
      };
      const double weight = kind == SiteKind::Centre && std::ranges::any_of(sites, isItsHole) ? 12 : 1;
      return apart == 0 ? 0 : weight / ((apart + 30) * (apart + 30));
    });
  };
  switch (random.integer(0, 15)) {
    case 0:
    case 1:
    case 2:
    case 3:
      return curve([](const Site& site) {
        const bool fit = isLine(site.shape) && lengthOf(site.shape) > kShortest;
        const bool slanted = std::abs(withDoubledAngle(tangentAt(site.shape, 0)).y) > 1e-3;
        return fit ? std::sqrt(lengthOf(site.shape)) * (site.construction ? 0.1 : 1) * (slanted ? 0.4 : 1) : 0;
      });
    case 4:
    case 5:
    case 6:
    case 7:
      return curve(
          [](const Site& site) { return isRound(site.shape) ? (hasEnds(site.shape) ? 1.0 : 1.5) : 0; });
    case 8:
    case 9:
      return between(axis, outermost(-1), outermost(1), sites);
    case 10:
    case 11:
      return between(axis, outermost(random.sign()), ofKind(SiteKind::Centre), sites);
    case 12: {
      const auto centre = ofKind(SiteKind::Centre);
      return between(random.chance(0.15) ? Measure::Aligned : axis, centre, ofKind(SiteKind::Centre, centre),
                     sites);
    }
    case 13: {
      const auto point =
          ofKind(random.oneOf({SiteKind::Vertex, SiteKind::Vertex, SiteKind::Centre, SiteKind::Extreme}));
      const auto other = random.chance(0.3)
                             ? outermost(random.sign())
                             : ofKind(random.chance(0.1) ? SiteKind::Extreme : SiteKind::Vertex, point);
      return between(random.chance(0.05) ? Measure::Aligned : axis, point, other, sites);
    }
    default:
      return randomAngle(sites, random);
  }
}

Vec2 directionOf(const Target& target, std::span<const Site> sites) {
  if (target.measure == Measure::Horizontal) return {1, 0};
  if (target.measure == Measure::Vertical) return {0, 1};
  return unit(sites[target.sites[1]].place() - sites[target.sites[0]].place());
}

std::vector<size_t> equivalentSites(const Target& target, size_t end, std::span<const Site> sites) {
  std::vector<size_t> all{target.sites.at(end)};
  if (target.measure != Measure::Horizontal && target.measure != Measure::Vertical) return all;
  const Vec2 along = directionOf(target, sites);
  const Vec2 own = sites[all.front()].place();
  for (const Site& edge : sites) {
    if (!isLine(edge.shape) || std::abs(dot(endOf(edge.shape) - startOf(edge.shape), along)) > kSame ||
        distanceTo(edge.shape, own) > kSame) {
      continue;
    }
    for (size_t i = 0; i < sites.size(); ++i) {
      if (isPoint(sites[i]) && distanceTo(edge.shape, sites[i].place()) < kSame) all.push_back(i);
    }
  }
  return all;
}

}  // namespace inkcad
