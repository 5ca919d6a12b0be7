#include "ml/training/pages/drafter.h"

namespace inkcad::pages {

Drafter::Drafter(const Handwriting& handwriting, double textHeight, double shake, Random& random)
    : random_(random),
      lettering_(handwriting, random.chance(shake == 0 ? 0.6 : 0.02), random),
      textHeight_(textHeight),
      shake_(shake),
      head_(random.oneOf({Head::Open, Head::Open, Head::Open, Head::Open, Head::Hollow, Head::Filled,
                          Head::Filled, Head::Tick, Head::Tick, Head::Slash})),
      headLength_(std::max(5.0, textHeight * random.uniform(0.4, 1.1))),
      headSpread_(random.uniform(0.22, 0.7)),
      gapShare_(random.oneOf({0.0, 0.5, 1.0})),
      extends_(random.chance(0.55)) {}

void Drafter::line(Paths& paths, const Path& corners) {
  if (corners.size() > 12 || random_.chance(0.5)) {
    paths.push_back(freehand(corners, shake_, random_));
    return;
  }
  for (size_t i = 1; i < corners.size(); ++i)
    paths.push_back(freehand({corners[i - 1], corners[i]}, shake_, random_));
}

Bounds Drafter::write(Motif& motif, std::u32string_view text, Vec2 place, Vec2 side, double angle) {
  const double height = textHeight_ * (1 + std::min(shake_, 1.0) * random_.uniform(-0.2, 0.2));
  const double turn = angle + random_.normal(0.04 * shake_);
  Paths paths = mapped(lettering_(text, random_), [&](Vec2 p) { return rotated(p * height, turn); });
  const Bounds bounds = boundsOfAll(paths);
  const double reach = norm(side) > 0 ? std::min(bounds.size().x / (std::abs(side.x) + 1e-9),
                                                 bounds.size().y / (std::abs(side.y) + 1e-9)) /
                                            2
                                      : 0;
  const double clear = angle == 0 ? reach : height / 2;
  const Vec2 shift = place - bounds.center() + side * (clear + height * random_.uniform(0.05, 0.6));
  append(motif.writing, mapped(std::move(paths), [&](Vec2 p) { return p + shift; }));
  return {bounds.min + shift, bounds.max + shift};
}

void Drafter::head(Motif& motif, Vec2 tip, Vec2 way, Head kind) {
  const auto barb = [&](double side) {
    return tip - rotated(way, side * headSpread_ + random_.normal(0.1 * shake_)) *
                     (headLength_ * (1 + random_.normal(0.12 * shake_)));
  };
  const Vec2 left = barb(1);
  const Vec2 right = barb(-1);
  if (kind == Head::Tick || kind == Head::Slash) {
    const Vec2 half = rotated(way, kind == Head::Tick ? kPi / 2 : kPi / 4) * (0.6 * headLength_);
    line(motif.marks, {tip - half, tip + half});
    return;
  }
  motif.marks.push_back(freehand(kind == Head::Hollow ? Path{left, tip, right, left} : Path{left, tip, right},
                                 shake_ / 2, random_));
  if (kind != Head::Filled) return;
  const int strokes = 1 + static_cast<int>(distance(left, right));
  for (int i = 0; i <= strokes; ++i) motif.shading.push_back({tip, lerp(left, right, 1.0 * i / strokes)});
}

void Drafter::arrow(Motif& motif, const Path& shaft) {
  motif.marks.push_back(freehand(shaft, shake_, random_));
  head(motif, motif.marks.back().back(), unit(shaft.back() - shaft[shaft.size() - 2]),
       head_ > Head::Filled ? Head::Open : head_);
}

void Drafter::leader(Motif& motif, Vec2 tip, Vec2 away) {
  Path shaft{tip + away, tip};
  Vec2 side = unit(away);
  if (random_.chance(0.3)) {
    side = {std::copysign(1.0, away.x), 0};
    shaft.insert(shaft.begin(), shaft.front() + side * (textHeight_ * random_.uniform(0.7, 2.5)));
  } else if (random_.chance(0.4)) {
    shaft = pathOf(Arc{tip + away, tip, norm(away) * random_.uniform(0.05, 0.25) * random_.sign()});
  }
  if (random_.chance(0.75)) {
    arrow(motif, shaft);
  } else {
    line(motif.marks, shaft);
  }
  write(motif, random_.chance(0.6) ? Lettering::randomSize(random_) : words(), shaft.front(), side);
}

void Drafter::dimension(Motif& motif, Vec2 from, Vec2 to, Vec2 aside, bool mayReach) {
  const Vec2 way = unit(to - from);
  const Vec2 out = norm(aside) > 0 ? unit(aside) : leftOf(way) * random_.sign();
  const std::array ends{from + aside, to + aside};
  const Vec2 middle = lerp(ends[0], ends[1], 0.5 + random_.normal(0.05));
  const double length = distance(from, to);
  const std::u32string size = Lettering::randomSize(random_);
  const double angle = random_.chance(0.3) ? std::atan(way.y / (way.x + 1e-9)) : 0;
  const bool cramped = length < 3 * headLength_ && head_ <= Head::Filled;
  if (cramped) {
    for (const int end : {0, 1})
      arrow(motif, {ends.at(end) + way * (headLength_ * (end * 5 - 2.5)), ends.at(end)});
    write(motif, size, ends[1] + way * (2.5 * headLength_), way);
  } else if (length > 6 * textHeight_ && random_.chance(gapShare_)) {
    const Vec2 box = write(motif, size, middle, {}, angle).size();
    const double half =
        (std::abs(box.x * way.x) + std::abs(box.y * way.y)) / 2 + textHeight_ * random_.uniform(0.05, 0.6);
    line(motif.marks, {middle - way * half, ends[0]});
    line(motif.marks, {middle + way * half, ends[1]});
  } else {
    line(motif.marks, {ends[0], ends[1]});
    write(motif, size, middle, random_.chance(0.8) ? out : -out, angle);
  }
  const bool barred = random_.chance(0.65);
  for (const int end : {0, 1}) {
    const Vec2 tip = ends.at(end);
    if (!cramped) head(motif, tip, end == 0 ? -way : way, head_);
    if (extends_ && mayReach && norm(aside) > 0) {
      line(motif.marks,
           {tip - aside * random_.uniform(0.7, 1), tip + out * (headLength_ * random_.uniform(0.1, 0.9))});
    } else if (barred && head_ != Head::Tick && (norm(aside) > 0 || !mayReach)) {
      head(motif, tip, way, Head::Tick);
    }
  }
}

void Drafter::turn(Motif& motif, const Circle& circle) {
  const bool tight = circle.radius < 2 * textHeight_;
  const Arc arc = arcAround(circle, random_.angle(),
                            random_.sign() * (tight ? random_.uniform(2, 5) : random_.uniform(0.5, 2)));
  arrow(motif, pathOf(arc));
  if (!tight) head(motif, arc.start, -tangentAt(arc, 0), Head::Open);
  write(motif, Lettering::randomSize(random_), arc.middle(), unit(arc.middle() - circle.center));
}

}  // namespace inkcad::pages
