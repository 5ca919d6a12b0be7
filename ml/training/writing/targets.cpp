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

double weightAsLine(const Site& site) {
  if (!isLine(site.shape) || lengthOf(site.shape) < kShortest) return 0;
  const bool slanted = std::abs(withDoubledAngle(tangentAt(site.shape, 0)).y) > 1e-3;
  return std::sqrt(lengthOf(site.shape)) * (site.construction ? 0.1 : 1) * (slanted ? 0.4 : 1);
}

double weightAsRound(const Site& site) {
  if (!isRound(site.shape)) return 0;
  return hasEnds(site.shape) ? 1 : 1.5;
}

/// One of the points that lie furthest along `way`.
std::optional<size_t> outermost(Vec2 way, std::span<const Site> sites, Random& random) {
  double most = -Bounds::kFar;
  for (const Site& site : sites) {
    if (isPoint(site) && site.kind != SiteKind::Centre) most = std::max(most, dot(site.place(), way));
  }
  return pick(sites, random, [&](const Site& site) {
    return isPoint(site) && std::abs(dot(site.place(), way) - most) < kSame ? 1.0 : 0.0;
  });
}

/// Likelier the closer it is to `near`, if that is given.
std::optional<size_t> pointOf(SiteKind kind, std::optional<size_t> near, std::span<const Site> sites,
                              Random& random) {
  return pick(sites, random, [&](const Site& site) {
    const double apart = near ? distance(site.place(), sites[*near].place()) : 1;
    if (site.kind != kind || apart == 0) return 0.0;
    // Holes are placed by their centres far more often than fillets are.
    const auto isItsHole = [&](const Site& other) {
      return kindOf(other.shape) == Kind::Circle &&
             distance(circleOf(other.shape).center, site.place()) < kSame;
    };
    const double weight = kind == SiteKind::Centre && std::ranges::any_of(sites, isItsHole) ? 12 : 1;
    return weight / ((apart + 30) * (apart + 30));
  });
}

std::optional<Target> randomSpan(std::span<const Site> sites, Random& random) {
  using enum SiteKind;
  Measure measure = random.oneOf({Measure::Horizontal, Measure::Vertical});
  const Vec2 way = (measure == Measure::Horizontal ? Vec2{1, 0} : Vec2{0, 1}) * random.sign();
  std::optional first = outermost(way, sites, random);
  std::optional<size_t> second;
  const int style = random.integer(0, 5);
  if (style < 2) {
    second = outermost(-way, sites, random);
  } else if (style < 4) {
    second = pointOf(Centre, {}, sites, random);
  } else if (style == 4) {
    first = pointOf(Centre, {}, sites, random);
    second = pointOf(Centre, first, sites, random);
    if (random.chance(0.15)) measure = Measure::Aligned;
  } else {
    second = pointOf(random.oneOf({Vertex, Vertex, Centre, Extreme}), {}, sites, random);
    if (random.chance(0.7)) first = pointOf(random.chance(0.1) ? Extreme : Vertex, second, sites, random);
    if (random.chance(0.05)) measure = Measure::Aligned;
  }
  return between(measure, first, second, sites);
}

}  // namespace

std::optional<Target> randomTarget(std::span<const Site> sites, Random& random) {
  const double ticket = random.uniform();
  if (ticket < 0.125) return randomAngle(sites, random);
  if (ticket < 0.5) return randomSpan(sites, random);
  const std::optional curve = pick(sites, random, ticket < 0.75 ? weightAsLine : weightAsRound);
  if (!curve) return {};
  return Target{Measure::Curve, {*curve, *curve}};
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
