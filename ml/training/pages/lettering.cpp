#include "ml/training/pages/lettering.h"

#include <map>
#include <ranges>

#include "ml/training/pages/motif.h"
#include "ml/training/writing/texts.h"

namespace inkcad::pages {
namespace {

/// A plotter's capitals. Each pair of digits is a point, on a grid 4 wide and 8 high; a space lifts the pen.
Paths printedLetter(char32_t letter) {
  static const std::map<char32_t, std::string_view> kStrokes{{'0', "100206183846423010"},
                                                             {'1', "162820"},
                                                             {'2', "0718384745010040"},
                                                             {'3', "071838473524434130100001"},
                                                             {'4', "30380242"},
                                                             {'5', "480804254441301001"},
                                                             {'6', "47381806011030414324140302"},
                                                             {'7', "084810"},
                                                             {'8', "1507183847351503011030414335"},
                                                             {'9', "01103042473818070514344546"},
                                                             {'A', "002840 1333"},
                                                             {'B', "00083847350535434130100000"},
                                                             {'C', "4738180602103041"},
                                                             {'D', "00082846422000"},
                                                             {'E', "48080040 0434"},
                                                             {'F', "480800 0434"},
                                                             {'G', "47381806021030414424"},
                                                             {'H', "0008 4048 0444"},
                                                             {'I', "2028"},
                                                             {'K', "0008 480340"},
                                                             {'L', "080040"},
                                                             {'M', "0008224840"},
                                                             {'N', "00084048"},
                                                             {'O', "100206183846423010"},
                                                             {'P', "00083847453404"},
                                                             {'R', "00083847453404 2440"},
                                                             {'S', "473818070514344341301001"},
                                                             {'T', "0848 2820"},
                                                             {'U', "080210304248"},
                                                             {'V', "082048"},
                                                             {'W', "0810263048"},
                                                             {'X', "0048 0840"},
                                                             {'Y', "082448 2420"},
                                                             {'.', "2021"},
                                                             {'-', "1434"}};
  const bool small = letter >= 'a' && letter <= 'z';
  const auto found = kStrokes.find(small ? letter - 'a' + 'A' : letter);
  Paths paths;
  if (found == kStrokes.end()) return paths;
  for (const auto digits : std::views::split(found->second, ' ')) {
    Path& path = paths.emplace_back();
    for (size_t i = 0; i + 1 < digits.size(); i += 2)
      path.push_back({(digits[i] - '0') / 7.5, (digits[i + 1] - '0') / (small ? -11.0 : -8.0)});
  }
  return paths;
}

/// Each stroke runs on into the next, unless that is a dot, a bar or far away.
Paths joinedUp(const Paths& strokes) {
  Paths joined;
  for (const Path& stroke : strokes) {
    const Vec2 gap = joined.empty() ? Vec2{} : stroke.front() - joined.back().back();
    if (gap.x <= 0 || norm(gap) > 1.1) {
      joined.push_back(stroke);
      continue;
    }
    const Vec2 from = joined.back().back();
    for (const double t : {0.25, 0.5, 0.75})
      joined.back().push_back(from + gap * t + Vec2{0, 0.5 * t * (1 - t)});
    joined.back().insert(joined.back().end(), stroke.begin(), stroke.end());
  }
  return joined;
}

}  // namespace

Lettering::Lettering(const Handwriting& handwriting, bool printed, Random& random)
    : handwriting_(&handwriting),
      writer_(handwriting.randomWriter(random)),
      printed_(printed),
      joined_(random.chance(0.35)),
      slant_(printed ? 0 : random.normal(0.15)),
      stretch_(random.logUniform(0.75, 1.35)) {}

Paths Lettering::written(std::u32string_view word, Random& random) const {
  Paths paths;
  if (printed_) {
    double x = 0;
    for (const char32_t letter : word) {
      append(paths, mapped(printedLetter(letter), [&](Vec2 p) { return p + Vec2{x, 0}; }));
      x += 0.74;
    }
    return paths;
  }
  for (const Stroke& stroke : handwriting_->write(word, writer_, random)) paths.push_back(pointsOf(stroke));
  paths = mapped(std::move(paths), [](Vec2 p) { return Vec2{p.x, -p.y}; });
  return joined_ && word.back() >= 'a' ? joinedUp(paths) : paths;
}

Paths Lettering::operator()(std::u32string_view text, Random& random) const {
  Paths paths;
  double x = 0;
  for (const auto word : std::views::split(text, U' ')) {
    if (word.empty()) continue;
    const Paths letters = written({word.begin(), word.end()}, random);
    append(paths, mapped(letters, [&](Vec2 p) { return Vec2{(x + p.x) * stretch_ - slant_ * p.y, p.y}; }));
    x += boundsOfAll(letters).size().x + random.uniform(0.5, 1.1);
  }
  return paths;
}

std::u32string Lettering::randomWords(Random& random) const {
  if (random.chance(0.5)) return inkcad::randomNote(random);
  constexpr std::u32string_view kLetters = U"eeeetttaaaooooiiinnnssshhrrrddllcumwfgypbvk";
  const bool capitals = random.chance(0.2);
  std::u32string words;
  for (int word = random.integer(1, 3); word > 0; --word) {
    for (int count = random.integer(2, 8), i = 0; i < count; ++i) {
      const bool capital = capitals || (i == 0 && random.chance(0.3));
      const char32_t letter = kLetters[random.index(kLetters.size())];
      words += capital ? static_cast<char32_t>(letter - U'a' + U'A') : letter;
    }
    if (word > 1) words += U' ';
  }
  return words;
}

std::u32string Lettering::randomSize(Random& random) {
  if (random.chance(0.5)) {
    const std::string digits = std::to_string(static_cast<int>(random.logUniform(1, 400)));
    return {digits.begin(), digits.end()};
  }
  return inkcad::randomSize(random.chance(0.75)
                                ? SizeKind::Plain
                                : random.oneOf({SizeKind::Radius, SizeKind::Diameter, SizeKind::Angle}),
                            random);
}

}  // namespace inkcad::pages
