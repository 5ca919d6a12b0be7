#include "ml/training/pages/stationery.h"

#include "ml/training/pages/motif.h"

namespace inkcad::pages {
namespace {

constexpr double kBeyond = 260;  // Past the picture's edge by more than any pose brings into view.

/// One edge of the sheet, as a frame in which x runs along it and y into the sheet.
struct Side {
  Vec2 origin;
  Vec2 along;
  double length = 0;

  Vec2 operator()(Vec2 p) const { return origin + along * p.x + leftOf(along) * p.y; }
  Path line(double inward) const { return {(*this)({0, inward}), (*this)({length, inward})}; }
};

Side sideOf(const Bounds& box, size_t index) {
  const Path corners = boxAround(box);
  return {corners[index], unit(corners[index + 1] - corners[index]),
          distance(corners[index], corners[index + 1])};
}

std::vector<double> steps(double from, double to, double step) {
  std::vector<double> all;
  for (int i = 0; from + i * step < to; ++i) all.push_back(from + i * step);
  return all;
}

class Stationer {
 public:
  Stationer(Plates& plates, Medium medium, Random& random)
      : plates_(plates), medium_(medium), random_(random), view_{{}, plates.size()}, free_(view_) {}

  Bounds draw(double inkStrength) {
    sheet_ = {view_.min - Vec2{kBeyond, kBeyond}, view_.max + Vec2{kBeyond, kBeyond}};
    if (random_.chance(medium_ == Medium::Screen ? 0.1 : 0.5)) cutSheet();
    if (random_.chance(medium_ == Medium::Photo ? 0.58 : 0.3)) rule(inkStrength);
    if (medium_ != Medium::Screen) {
      if (random_.chance(0.17)) punch(nearSide());
      if (random_.chance(0.13)) bind(nearSide());
      wear();
    }
    if (medium_ == Medium::Photo) {
      if (random_.chance(0.15)) reachIn(Plate::Object, random_.logUniform(12, 110), 0.3);
      if (random_.chance(0.2)) reachIn(Plate::Shadow, random_.logUniform(50, 450), 0.75);
    }
    if (!table_.empty()) plates_.fill(Plate::Table, table_);
    return free_;
  }

 private:
  void cutSheet() {
    const double deepest = medium_ == Medium::Photo ? 150 : 45;
    const auto inset = [&] { return random_.chance(0.55) ? random_.logUniform(2, deepest) : -kBeyond; };
    sheet_ = {view_.min + Vec2{inset(), inset()}, view_.max - Vec2{inset(), inset()}};
    free_ = {{std::max(0.0, sheet_.min.x), std::max(0.0, sheet_.min.y)},
             {std::min(view_.max.x, sheet_.max.x), std::min(view_.max.y, sheet_.max.y)}};
    Path edge = freehand(boxAround(sheet_), random_.chance(0.6) ? 0 : random_.uniform(0, 0.6), random_);
    if (random_.chance(0.08)) {  // Torn.
      for (Vec2& p : edge) p += random_.offset(1.5);
    }
    edge.push_back(edge.front());
    // On a white lid, or on more paper, only the edge's shadow shows.
    if (random_.chance(0.8)) table_ = {edge, boxAround({view_.min - view_.max * 0.6, view_.max * 1.6})};
    if (table_.empty() || random_.chance(0.5))
      plates_.draw(Plate::Ghost, edge, random_.logUniform(1.5, 9), random_.uniform(0.1, 0.7),
                   random_.uniform(1, 5));
    const Side side = sideOf(sheet_, random_.index(4));
    if (random_.chance(0.3)) {  // The sheets below it.
      const double step = random_.uniform(2, 7);
      for (int i = random_.integer(1, 6); i > 0; --i)
        plates_.draw(Plate::Ghost, freehand(side.line(i * step), 0.3, random_), 1.5,
                     random_.uniform(0.1, 0.5));
    }
    if (table_.empty() || !random_.chance(0.4)) return;
    // Seams, a cutting mat's grid, keys, cables.
    const double pitch = random_.logUniform(15, 120);
    const double width = random_.logUniform(1, 6);
    for (size_t index = 0; index < 4; ++index) {
      const Side outer = sideOf(sheet_, index);
      for (int i = 1; i * pitch < deepest; ++i) plates_.draw(Plate::Object, outer.line(-i * pitch), width);
      for (int i = 0; i * pitch < outer.length; ++i)
        plates_.draw(Plate::Object, {outer({i * pitch, -width}), outer({i * pitch, -kBeyond})}, width);
    }
  }

  Side nearSide() { return sideOf(free_, random_.index(4)); }

  void rule(double inkStrength) {
    const double strength = std::min(random_.logUniform(0.06, 0.65), 0.9 * inkStrength);
    const double width = random_.logUniform(0.8, 2.6);
    const double choice = random_.uniform();
    const bool squared = choice > 0.5;
    const double pitch = squared ? random_.logUniform(10, 70) : random_.logUniform(20, 150);
    if (choice > 0.9) {
      dots(pitch, 1.6 * width, 1.5 * strength);
      return;
    }
    const int heavyEvery = squared && random_.chance(0.3) ? random_.oneOf({2, 4, 5, 10}) : 1;
    const auto rules = [&](double angle, double from) {
      const double reach = norm(view_.max) / 2 + 60;
      for (int i = 0; from + i * pitch < reach; ++i) {
        const Vec2 middle = view_.center() + leftOf(heading(angle)) * (from + i * pitch);
        plates_.draw(Plate::Ruling, {middle - heading(angle) * reach, middle + heading(angle) * reach}, width,
                     strength * (i % heavyEvery == 0 ? 1 : 0.5) * random_.uniform(0.85, 1.1));
      }
    };
    const double start = -norm(view_.max) / 2 - random_.uniform(0, pitch);
    if (choice > 0.87) {
      for (const double angle : {kPi / 6, kPi / 2, -kPi / 6}) rules(angle, start);
    } else if (squared) {
      for (const double angle : {0.0, kPi / 2}) rules(angle, start);
    } else {
      rules(random_.chance(0.85) ? 0 : kPi / 2, random_.chance(0.3) ? random_.uniform(-250, 100) : start);
    }
    if (random_.chance(squared ? 0.15 : 0.5)) margin(width, strength);
  }

  void dots(double pitch, double width, double strength) {
    const Vec2 first{random_.uniform(0, pitch), random_.uniform(0, pitch)};
    for (const double y : steps(first.y - kBeyond, view_.max.y + kBeyond, pitch)) {
      for (const double x : steps(first.x - kBeyond, view_.max.x + kBeyond, pitch))
        plates_.draw(Plate::Ruling, Path{{x, y}}, width, strength);
    }
  }

  /// Mostly in a colour of its own.
  void margin(double width, double strength) {
    const double x = random_.chance(0.7) ? random_.uniform(20, 170) : view_.max.x - random_.uniform(20, 170);
    const Plate plate = random_.chance(0.7) ? Plate::SecondPen : Plate::Ruling;
    for (int i = random_.chance(0.25) ? 1 : 0; i >= 0; --i) {
      plates_.draw(plate, {{x + 5 * i, -kBeyond}, {x + 5 * i, view_.max.y + kBeyond}}, width,
                   std::min(0.7, strength * random_.uniform(1, 2)));
    }
  }

  void punch(const Side& side) {
    const double size = random_.logUniform(14, 55);
    const double pitch = size * random_.uniform(3, 13);
    const double inward = size * random_.uniform(0.9, 2.2);
    const bool toTable = random_.chance(0.5);
    const double shadowSide = random_.angle();
    for (const double x : steps(random_.uniform(0, std::min(pitch, side.length)), side.length, pitch)) {
      const Circle hole{side({x, inward}), size / 2};
      if (toTable) plates_.fill(Plate::Table, {pathOf(hole)});
      // Over more paper, a hole shows as a crescent of shadow.
      plates_.draw(Plate::Ghost, pathOf(hole), 1.2, random_.uniform(0.05, 0.25));
      plates_.draw(Plate::Ghost, pathOf(arcAround(hole, shadowSide, random_.uniform(2, 4))),
                   size * random_.uniform(0.04, 0.13), random_.uniform(0.3, 0.8), 2);
    }
  }

  void bind(const Side& side) {
    const double pitch = random_.logUniform(14, 55);
    const double inward =
        pitch * random_.uniform(0.7, 1.8) + (random_.chance(0.3) ? random_.uniform(0, 60) : 0);
    const double reach = pitch * random_.uniform(1.2, 3);
    const double lean = pitch * random_.uniform(-0.6, 0.6);
    const double wire = pitch * random_.uniform(0.07, 0.22);
    const int wires = random_.integer(0, 2);
    const Vec2 half = Vec2{1, random_.uniform(0.8, 1.4)} * (pitch * random_.uniform(0.14, 0.3));
    const bool square = random_.chance(0.4);
    const Plate through = random_.chance(0.5) ? Plate::Table : Plate::Object;
    Paths holes;
    for (const double x : steps(-kBeyond, side.length + kBeyond, pitch)) {
      const Vec2 hole{x, inward};
      holes.push_back(square ? boxAround({hole - half, hole + half}) : ellipse(hole, 2 * half.x, 2 * half.y));
      for (int i = 0; i < wires; ++i) {
        const Vec2 foot = hole + Vec2{1.6 * wire * i, 0};
        const Path loop = pathOf(Arc{side(foot), side(foot + Vec2{lean, -reach}), 0.12 * reach});
        plates_.draw(Plate::Object, loop, wire / wires + 0.5);
        plates_.draw(Plate::Ghost, mapped({loop}, [&](Vec2 p) { return p + Vec2{1.5, 1} * wire; }).front(),
                     1.5 * wire, 0.25, 4);
      }
    }
    plates_.fill(through, mapped(std::move(holes), side));
  }

  Vec2 anywhere() { return {random_.uniform(0, view_.max.x), random_.uniform(0, view_.max.y)}; }

  void wear() {
    for (int folds = random_.chance(0.2) ? random_.integer(1, 3) : 0; folds > 0; --folds) {
      const Vec2 middle = anywhere();
      const Vec2 half = heading(random_.chance(0.5) ? random_.angle() : kPi / 2 * random_.integer(0, 1)) *
                        random_.logUniform(60, 1000);
      const double width = random_.logUniform(1.5, 14);
      plates_.draw(Plate::Ghost, freehand({middle - half, middle + half}, 0.5, random_), width,
                   random_.uniform(0.03, 0.16), width);
    }
    for (int smudges = random_.chance(0.25) ? random_.integer(1, 4) : 0; smudges > 0; --smudges) {
      const Vec2 from = anywhere();
      const double width = random_.logUniform(6, 40);
      plates_.draw(Plate::Ghost, {from, from + random_.offset(25)}, width, random_.uniform(0.03, 0.2), width);
    }
    for (int specks = random_.chance(0.4) ? random_.integer(1, 25) : 0; specks > 0; --specks) {
      const Vec2 from = anywhere();
      plates_.draw(Plate::FirstPen, {from, from + random_.offset(0.8)}, random_.uniform(0.7, 2),
                   random_.uniform(0.1, 0.7));
    }
    if (random_.chance(0.03))  // From a cup.
      plates_.draw(Plate::Ghost, pathOf(Circle{anywhere(), random_.uniform(80, 220)}), random_.uniform(4, 12),
                   random_.uniform(0.05, 0.2), 5);
  }

  /// A pen, a finger, a ruler or a phone, or its shadow, from beyond the picture's edge.
  void reachIn(Plate plate, double width, double deepest) {
    const Side side = sideOf(view_, random_.index(4));
    const Vec2 foot{random_.uniform(0, side.length), 0};
    const Vec2 way = heading(kPi / 2 + random_.normal(0.45));
    const Vec2 tip = foot + way * (view_.max.y * random_.uniform(0.05, deepest));
    const Vec2 half = leftOf(way) * (width / 2);
    Path edge = pathOf(Arc{tip - half, tip + half, width * random_.logUniform(0.01, 0.5)});
    const Vec2 root = foot - way * (kBeyond + width);
    edge.insert(edge.end(), {root + half, root - half, edge.front()});
    plates_.fill(plate, mapped({edge}, side));
  }

  Plates& plates_;
  Medium medium_;
  Random& random_;
  Bounds view_;
  Bounds free_;
  Bounds sheet_;
  Paths table_;
};

}  // namespace

Bounds drawStationery(Plates& plates, Medium medium, double inkStrength, Random& random) {
  return Stationer(plates, medium, random).draw(inkStrength);
}

}  // namespace inkcad::pages
