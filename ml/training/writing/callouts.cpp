#include "ml/training/writing/callouts.h"

#include "ml/training/writing/targets.h"

namespace inkcad {
namespace {

using Tip = Drafting::Tip;

/// Lays out one callout.
class Drafter {
 public:
  Drafter(const Target& target, std::span<const Site> sites, Vec2 textSize, const Drafting& drafting,
          Random& random)
      : sites_(sites),
        habit_(drafting),
        random_(random),
        callout_{.target = target, .text = {.size = textSize}} {
    for (const Site& site : sites) {
      if (site.kind == SiteKind::Curve) part_.add(boundsOf(site.shape));
    }
  }

  Callout draft() {
    const Target target = callout_.target;
    if (target.measure == Measure::Nothing) {
      note();
    } else if (target.measure == Measure::Angle) {
      angle(sites_[target.sites[0]].shape, sites_[target.sites[1]].shape);
    } else if (target.measure != Measure::Curve) {
      betweenPoints();
    } else if (const Shape& curve = sites_[target.sites[0]].shape; isRound(curve)) {
      round(curve);
    } else {
      line(curve);
    }
    return std::move(callout_);
  }

 private:
  double gap() { return habit_.height * random_.logUniform(0.12, 0.9); }

  void stroke(std::initializer_list<Vec2> points) {
    Outline outline;
    for (const Vec2 point : points) outline.push_back({point});
    addOutline(callout_.marks.emplace_back(), outline, Closure::Open);
  }

  /// At the end of the mark last added, which arrives along `way`.
  void tip(Vec2 at, Vec2 way, Tip kind) {
    const double length = habit_.tipLength * std::exp(random_.normal(0.15));
    const double spread = random_.uniform(0.3, 0.8);
    const Vec2 left = at - rotated(way, spread) * length;
    const Vec2 right = at - rotated(way, -spread * random_.uniform(0.7, 1.3)) * length;
    const Vec2 across = rotated(leftOf(way), kind == Tip::Slash ? -0.75 : 0) * (0.75 * length);
    switch (kind) {
      case Tip::Barbs:
        stroke({left, at});
        stroke({at, right});
        break;
      case Tip::Chevron:
        stroke({left, at, right});
        break;
      case Tip::Hooked:
        addOutline(callout_.marks.back(), {{at}, {left}, {lerp(at, right, 0.1)}, {right}}, Closure::Open);
        break;
      case Tip::Triangle:
        stroke({left, at, right, left});
        if (random_.chance(0.5))
          stroke({at, lerp(left, right, 0.3), lerp(at, right, 0.2), lerp(left, right, 0.7)});
        break;
      case Tip::Half:
        callout_.marks.back().push_back({Line{at, left}});
        break;
      case Tip::Bar:
      case Tip::Slash:
        stroke({at - across, at + across});
        break;
      case Tip::Dot:
        callout_.marks.push_back({{Point{at}}});
        break;
      case Tip::None:
        break;
    }
  }

  Tip arrowhead() { return habit_.tip < Tip::Bar ? habit_.tip : random_.oneOf({Tip::Barbs, Tip::Chevron}); }

  /// Upright, or along the line so that it reads from the bottom or the right.
  void turnText(Vec2 along) {
    if (!random_.chance(habit_.turnedText)) return;
    double direction = angleOf(along.x < 0 ? -along : along);
    if (direction < -radians(75) && random_.chance(0.8)) direction += kPi;
    callout_.text.direction = direction;
  }

  void textBeside(Vec2 place, Vec2 outward) {
    callout_.text.centre = place + outward * (callout_.text.reach(outward) + gap());
  }

  double nearMiddle() { return std::clamp(0.5 + random_.normal(random_.oneOf({0.04, 0.13})), 0.12, 0.88); }

  void leader(Vec2 place, Vec2 outward) {
    Vec2 way = rotated(outward, random_.normal(random_.oneOf({0.1, 0.5})));
    const Vec2 tail = place + way * (habit_.height * random_.logUniform(1.2, 7));
    stroke({tail, place});
    if (random_.chance(habit_.shelves)) {
      const Vec2 side{way.x < 0 ? -1.0 : 1.0, 0};
      const bool under = random_.chance(0.6);
      const Vec2 end =
          tail + side * (under ? callout_.text.size.x * random_.uniform(0.8, 1.2) : habit_.height);
      callout_.marks.back().push_back({Line{end, tail}});
      under ? textBeside(lerp(tail, end, 0.5), {0, 1}) : textBeside(end, side);
    } else {
      textBeside(tail, random_.chance(0.5) ? way : Vec2{way.x < 0 ? -1.0 : 1.0, 0});
    }
    if (random_.chance(habit_.leaderHeads)) tip(place, -way, random_.chance(0.05) ? Tip::Dot : arrowhead());
  }

  /// A dimension line from `a` to `b` with its tips and its text, which prefers the `outward` side.
  void dimensionLine(Vec2 a, Vec2 b, Vec2 outward, Tip kind) {
    const Vec2 along = unit(b - a);
    turnText(along);
    const double half = callout_.text.reach(along) + 0.6 * gap();
    const double length = distance(a, b);
    const double t = nearMiddle();
    const Vec2 middle = lerp(a, b, t);
    const bool tight = length < 2.2 * habit_.tipLength && kind < Tip::Bar && random_.chance(0.6);
    if (tight) {  // Arrows from outside.
      for (const auto& [end, way] : {std::pair{a, along}, {b, -along}}) {
        stroke({end - way * (habit_.tipLength * random_.uniform(1.8, 4)), end});
        tip(end, way, kind);
      }
      if (random_.chance(0.4)) stroke({a, b});
    } else if (random_.chance(habit_.textInGap) &&
               length * std::min(t, 1 - t) > half + 1.3 * habit_.tipLength) {
      for (const auto& [end, way] : {std::pair{a, -along}, {b, along}}) {
        stroke({middle + way * half, end});
        tip(end, way, kind);
      }
      callout_.text.centre = middle + random_.offset(0.12 * habit_.height);
      return;
    } else {
      const double overrun =
          kind == Tip::Slash || kind == Tip::None ? random_.uniform(0, 0.6) * habit_.height : 0;
      stroke({a - along * overrun, b + along * overrun});
      tip(b, along, kind);
      if (random_.chance(0.97)) tip(a, -along, kind == Tip::Hooked ? Tip::Chevron : kind);
    }
    if (length < 2 * half && random_.chance(0.3)) {
      const double side = random_.sign();
      textBeside(lerp(a, b, 0.5 + side / 2) + along * (tight ? 3 * side * habit_.tipLength : 0),
                 along * side);
    } else {
      textBeside(middle, random_.chance(0.72) ? outward : -outward);
    }
  }

  /// Between two places, measured along a unit vector. `free` is whether extension lines may be left out.
  /// The part stands out by `bulge` between them.
  void linear(Vec2 a, Vec2 b, Vec2 along, Vec2 outward, bool free, double bulge = 0) {
    const double own = std::max(dot(a, outward), dot(b, outward)) + bulge;
    const double rim = dot(part_.center(), outward) + TextBox{.size = part_.size()}.reach(outward);
    const bool outside =
        rim - own < random_.oneOf({5, 14}) * habit_.height && random_.chance(free ? 0.55 : 0.85);
    const double level = (outside ? rim : own) +
                         habit_.offset * random_.oneOf({1.0, 1.0, 1.0, 2.1}) * std::exp(random_.normal(0.2));
    const auto foot = [&](Vec2 p) { return p + outward * (level - dot(p, outward)); };
    const bool extended = random_.chance(habit_.extensions);
    const bool far = level - std::min(dot(a, outward), dot(b, outward)) > 3.5 * habit_.offset;
    const Tip kind = !extended && habit_.tip == Tip::None ? Tip::Bar : habit_.tip;
    dimensionLine(foot(a) + along * random_.normal(1.5), foot(b) + along * random_.normal(1.5), outward,
                  kind);
    callout_.clear = {lerp(foot(a), foot(b), 0.3), lerp(foot(a), foot(b), 0.7)};
    const double standOff = random_.oneOf({0.0, 1.0, 1.0}) * random_.uniform(0.1, 0.45) * habit_.offset;
    std::vector<Figure>& marks = callout_.marks;
    const auto extensions = std::ssize(marks);
    for (const Vec2 p : {a, b}) {
      const bool needed = (far || !free) && distance(p, foot(p)) > 2.5 * habit_.offset;
      if (needed || (extended && random_.chance(0.95))) {
        stroke({p + outward * standOff, foot(p) + outward * (random_.uniform(0.05, 0.6) * habit_.height)});
      }
    }
    if (random_.chance(0.7)) std::ranges::rotate(marks, marks.begin() + extensions);
  }

  /// Mostly away from the middle of the part.
  Vec2 sideOf(Vec2 place, Vec2 along) {
    const Vec2 left = leftOf(along);
    return dot(place - part_.center(), left) + random_.normal(0.18 * part_.longSide()) > 0 ? left : -left;
  }

  size_t vertexAt(Vec2 place) const {
    const auto nearest = std::ranges::min_element(sites_, {}, [&](const Site& site) {
      return site.kind == SiteKind::Curve ? Bounds::kFar : distance(site.place(), place);
    });
    return static_cast<size_t>(nearest - sites_.begin());
  }

  void line(const Shape& edge) {
    const Vec2 along = tangentAt(edge, 0);
    const Vec2 outward = sideOf(pointAt(edge, 0.5), along);
    if (random_.chance(0.02)) return leader(pointAt(edge, nearMiddle()), outward);
    if (random_.chance(habit_.bare)) {
      turnText(along);
      return textBeside(pointAt(edge, nearMiddle()), outward);
    }
    // Marks along an axis look the same whether an edge joins their ends or not.
    if (std::min(std::abs(along.x), std::abs(along.y)) < 1e-4) {
      const Shape rising = along.x + along.y > 0 ? edge : reversed(edge);
      callout_.target = {std::abs(along.x) > 0.5 ? Measure::Horizontal : Measure::Vertical,
                         {vertexAt(startOf(rising)), vertexAt(endOf(rising))}};
    }
    linear(startOf(edge), endOf(edge), along, outward, true);
  }

  void betweenPoints() {
    Target& target = callout_.target;
    const Vec2 along = directionOf(target, sites_);
    const auto placeOf = [&](size_t end) { return sites_[target.sites.at(end)].place(); };
    const Vec2 outward = sideOf(lerp(placeOf(0), placeOf(1), 0.5), along);
    const bool direct = random_.chance(0.22);
    for (const size_t end : {0, 1}) {
      target.sites.at(end) = std::ranges::max(equivalentSites(target, end, sites_), {}, [&](size_t site) {
        return dot(sites_[site].place(), outward);
      });
    }
    // A line may run straight from a centre to an edge or to another centre, or across from edge to edge.
    for (const size_t end : {0, 1}) {
      const bool central = sites_[target.sites.at(end)].kind == SiteKind::Centre;
      const Vec2 from =
          placeOf(end) - (central ? Vec2{} : outward * (habit_.offset * random_.uniform(0.7, 4)));
      const Vec2 to = from + along * dot(placeOf(1 - end) - from, along);
      const auto isOnInk = [&](Vec2 p) {
        return std::ranges::any_of(sites_, [&](const Site& site) { return distanceTo(site.shape, p) < 0.5; });
      };
      if (direct && isOnInk(from) && isOnInk(to) && !isOnInk(lerp(from, to, 0.47))) {
        callout_.clear = {lerp(from, to, 0.35), lerp(from, to, 0.65)};
        return dimensionLine(from, to, outward, habit_.tip == Tip::None ? arrowhead() : habit_.tip);
      }
    }
    const auto isVertex = [&](size_t site) { return sites_[site].kind == SiteKind::Vertex; };
    linear(placeOf(0), placeOf(1), along, outward, std::ranges::all_of(target.sites, isVertex));
  }

  void round(const Shape& curve) {
    const Circle circle = circleOf(curve);
    const Vec2 place = pointAt(curve, hasEnds(curve) ? nearMiddle() : random_.uniform());
    const Vec2 outward = unit(place - circle.center);
    const bool roomy = circle.radius > 0.8 * callout_.text.size.x + habit_.height;
    if (roomy && circle.radius < 400 && random_.chance(0.22)) {
      const bool across = !hasEnds(curve) && random_.chance(0.7);
      if (across)
        return dimensionLine(circle.center - outward * circle.radius, place, leftOf(outward), arrowhead());
      stroke({circle.center, place});
      if (random_.chance(0.75)) tip(place, outward, arrowhead());
      turnText(outward);
      return textBeside(lerp(circle.center, place, nearMiddle()), leftOf(outward) * random_.sign());
    }
    if (!hasEnds(curve) && circle.radius > habit_.height && random_.chance(0.12 * (1 - habit_.bare))) {
      const Vec2 along = random_.oneOf({Vec2{1, 0}, Vec2{0, 1}});
      const Vec2 side = sideOf(circle.center, along);
      const Vec2 half = along * circle.radius;
      return linear(circle.center - half, circle.center + half, along, side, true, circle.radius);
    }
    const bool inward = circle.radius > 2 * habit_.height && random_.chance(0.25);
    if (random_.chance(habit_.leaders)) return leader(place, inward ? -outward : outward);
    if (!hasEnds(curve) && circle.radius > 0.65 * norm(callout_.text.size) &&
        circle.radius < 5 * habit_.height && random_.chance(0.4)) {
      callout_.text.centre = circle.center + random_.offset(0.1 * circle.radius);
      return;
    }
    textBeside(place, inward ? -outward : outward);
  }

  void angle(Shape first, Shape second) {
    const auto touches = [](const Shape& arm, const Shape& other) {
      return distanceTo(other, startOf(arm)) < 0.1;
    };
    if (!touches(first, second)) first = reversed(first);
    if (!touches(second, first)) second = reversed(second);
    const Vec2 apex = startOf(first);
    const double from = angleOf(tangentAt(first, 0));
    const double sweep = angleBetween(tangentAt(first, 0), tangentAt(second, 0));
    const double room = 0.8 * std::min(lengthOf(first), lengthOf(second));
    const double radius = std::min(room, habit_.height * random_.logUniform(0.9, 4) / std::sqrt(sweep));
    const Shape arc = arcAround({apex, radius}, from, sweep);
    const Vec2 bisector = heading(from + sweep / 2);
    if (random_.chance(0.85)) {
      callout_.marks.push_back({{arc}});
      if (lengthOf(arc) > 3 * habit_.tipLength && random_.chance(0.4)) {
        const Tip kind = random_.oneOf({Tip::Barbs, Tip::Chevron});
        tip(startOf(arc), -tangentAt(arc, 0), kind);
        tip(endOf(arc), tangentAt(arc, 1), kind);
      }
    }
    const double style = random_.uniform();
    if (style < 0.72) {
      textBeside(apex + bisector * (radius * random_.uniform(1, 1.3)), bisector);
    } else if (style < 0.88) {
      textBeside(apex + bisector * (0.25 * radius), bisector);
    } else if (style < 0.95) {
      textBeside(startOf(arc), -tangentAt(arc, 0));
    } else {
      leader(pointAt(arc, 0.5), bisector);
    }
  }

  void note() {
    const Site& site = sites_[random_.index(sites_.size())];
    const Vec2 place = pointAt(site.shape, random_.uniform());
    if (random_.chance(0.18)) return leader(place, unit(place - part_.center()));
    const Vec2 outward = random_.oneOf({Vec2{0, 1}, Vec2{0, 1}, Vec2{0, -1}, heading(random_.angle())});
    if (random_.chance(0.05)) callout_.text.direction = kPi / 2;
    const double out = TextBox{.size = part_.size()}.reach(outward) + habit_.height * random_.uniform(0, 5);
    textBeside(
        part_.center() + random_.offset(0.1 * part_.longSide()) + outward * (random_.chance(0.25) ? 0 : out),
        outward);
    if (callout_.text.direction == 0 && random_.chance(0.1)) {
      const Vec2 corner = callout_.text.centre - callout_.text.size / 2 - Vec2{0, 0.4 * gap()};
      stroke({corner, corner + Vec2{callout_.text.size.x, 0}});
    }
  }

  std::span<const Site> sites_;
  const Drafting& habit_;
  Random& random_;
  Callout callout_;
  Bounds part_;
};

}  // namespace

double TextBox::reach(Vec2 way) const {
  const Vec2 own = rotated(way, -direction);
  return (std::abs(own.x) * size.x + std::abs(own.y) * size.y) / 2;
}

Drafting::Drafting(double textHeight, Random& random)
    : height(textHeight),
      bare(random.oneOf({0.0, 0.1, 0.5, 0.9, 1.0})),
      extensions(random.oneOf({0.0, 0.5, 1.0, 1.0})),
      turnedText(random.oneOf({0.0, 0.0, 0.4, 1.0})),
      textInGap(random.oneOf({0.0, 0.0, 0.4, 0.9})),
      leaders(random.oneOf({0.1, 0.6, 0.95})),
      leaderHeads(random.oneOf({0.0, 0.6, 1.0})),
      shelves(random.oneOf({0.0, 0.0, 0.0, 0.8})),
      offset(textHeight * random.logUniform(0.7, 2.6)),
      tipLength(std::max(5.0, textHeight * random.logUniform(0.3, 0.85))),
      tip(random.oneOf({Tip::Barbs, Tip::Barbs, Tip::Chevron, Tip::Chevron, Tip::Chevron, Tip::Chevron,
                        Tip::Hooked, Tip::Triangle, Tip::Half, Tip::Bar, Tip::Bar, Tip::Slash, Tip::Slash,
                        Tip::Dot, Tip::None})) {}

Callout randomCallout(const Target& target, std::span<const Site> sites, Vec2 textSize,
                      const Drafting& drafting, Random& random) {
  return Drafter(target, sites, textSize, drafting, random).draft();
}

}  // namespace inkcad
