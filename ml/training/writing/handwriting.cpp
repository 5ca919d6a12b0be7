#include "ml/training/writing/handwriting.h"

#include <format>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"

namespace inkcad {
namespace {

constexpr std::uint64_t kValidationOneIn = 14;

bool isOneOf(char32_t character, std::u32string_view set) { return set.find(character) != set.npos; }
bool isDigit(char32_t character) { return isOneOf(character, U"0123456789"); }

/// Where a character stands on its line, in digit heights.
struct Extent {
  double bottom = 0;
  double top = 1;
};

Extent extentOf(char32_t character, double lowerCase, Random& random) {
  if (isOneOf(character, U"acemnorsuvwxz")) return {0, lowerCase};
  if (isOneOf(character, U"gpqy")) return {-0.35, lowerCase};
  if (isOneOf(character, U"it")) return {0, 0.3 + lowerCase};
  if (character == U'j') return {-0.35, 0.3 + lowerCase};
  if (isOneOf(character, U"Øφ/()")) return {-random.uniform(-0.03, 0.22), random.uniform(0.9, 1.22)};
  const auto around = [&](double middle, double least, double most) {
    const double half = random.logUniform(least, most) / 2;
    return Extent{middle - half, middle + half};
  };
  if (character == U'.') return around(random.chance(0.06) ? 0.4 : random.uniform(0, 0.16), 0.02, 0.17);
  if (character == U',') return around(random.uniform(-0.12, 0.06), 0.2, 0.5);
  if (isOneOf(character, U"\"'°")) return around(random.uniform(0.8, 1.12), 0.2, 0.45);
  if (isOneOf(character, U"×-=+:")) return around(random.uniform(0.32, 0.55), 0.35, 0.75);
  return {};
}

/// Cuts the corners that a coarse tablet leaves.
Stroke smoothed(Stroke stroke) {
  for (size_t i = 1; i + 1 < stroke.size(); ++i) {
    stroke[i].at = lerp(stroke[i].at, lerp(stroke[i - 1].at, stroke[i + 1].at, 0.5), 0.5);
  }
  return stroke;
}

/// With its box's corner at the origin, and scaled by `unit`.
std::vector<Stroke> normalised(std::vector<Stroke> ink, double unit) {
  constexpr double kCoarse = 45;  // Tablet units; in fewer than these, the grid shows.
  constexpr double kSpacing = 0.06;
  const Bounds box = boundsOf(ink);
  moveInk(ink, [&](Vec2 p) { return (p - box.min) / unit; });
  for (Stroke& stroke : ink) {
    stroke = resampled(stroke, kSpacing);
    if (box.longSide() < kCoarse) stroke = smoothed(std::move(stroke));
  }
  return ink;
}

/// One person's way of setting a line.
struct Style {
  explicit Style(Random& random)
      : width(random.logUniform(0.75, 1.3)),
        spacing(random.chance(0.2) ? random.uniform(-0.06, 0.1) : random.logUniform(0.07, 0.5)),
        lowerCase(random.uniform(0.5, 0.8)),
        unevenness(random.logUniform(0.02, 0.13)),
        joining(random.chance(0.1) ? random.uniform(0.1, 0.9) : 0),
        stacksFractions(random.chance(0.35)) {}

  double width;
  double spacing;
  double lowerCase;
  double unevenness;
  double joining;  ///< The chance that the pen stays down from one character to the next.
  bool stacksFractions;
};

void append(std::vector<Stroke>& line, std::vector<Stroke> more, Vec2 corner, double scale = 1) {
  moveInk(more, [&](Vec2 p) { return corner + p * scale; });
  std::ranges::move(more, std::back_inserter(line));
}

/// One number over the other, with a bar between.
std::vector<Stroke> stacked(const std::vector<Stroke>& above, const std::vector<Stroke>& below,
                            Random& random) {
  const double scale = random.uniform(0.5, 0.85);
  const double width = scale * std::max(boundsOf(above).max.x, boundsOf(below).max.x) + 0.2;
  const auto indent = [&](const std::vector<Stroke>& ink) {
    return (width - scale * boundsOf(ink).max.x) / 2;
  };
  std::vector<Stroke> all;
  append(all, above, {indent(above), 0.5 + random.uniform(0.06, 0.2)}, scale);
  all.push_back(resampled({{{0, 0.5 + random.normal(0.04)}}, {{width, 0.5 + random.normal(0.04)}}}, 0.1));
  append(all, below, {indent(below), 0.5 - random.uniform(0.06, 0.2) - scale}, scale);
  return all;
}

}  // namespace

Handwriting::Handwriting(const std::filesystem::path& file, Split split) {
  std::map<std::string, size_t> places;
  forEachJsonValue(file, JsonLayout::OnePerLine, [&](const nlohmann::json& value, const std::string&) {
    const std::string label = readText(value, "label");
    const std::u32string text = std::filesystem::path(std::u8string(label.begin(), label.end())).u32string();
    const nlohmann::json& writer = member(value, "writer");
    // Samples without a writer are symbols that nobody else gave, so both sides need them.
    const bool heldOut =
        writer.is_number() && Random(writer.get<std::uint64_t>()).index(kValidationOneIn) == 0;
    if (writer.is_number() && heldOut != (split == Split::Validation)) return;
    const std::vector<Stroke> ink = inkFromJson(value);
    if (ink.empty() || text.empty()) return;
    const Bounds box = boundsOf(ink);
    if (text.size() > 1) {
      if (box.size().y > 0) wholeNumbers_.push_back({text, normalised(ink, box.size().y)});
      return;
    }
    const bool flat = isOneOf(text[0], U".-=°\"");
    const double unit = flat ? box.longSide() : std::max(box.size().y, box.size().x / 2.2);
    const auto [place, isNew] = places.try_emplace(writer.dump(), writers_.size());
    if (isNew) writers_.emplace_back();
    writers_[place->second][text[0]].push_back(glyphs_.size());
    everyone_[text[0]].push_back(glyphs_.size());
    glyphs_.push_back(normalised(ink, std::max(unit, 1.0)));
  });
  for (size_t writer = 0; writer < writers_.size(); ++writer) {
    double digits = 0;
    for (const auto& [character, own] : writers_[writer]) {
      digits += isDigit(character) ? static_cast<double>(own.size()) : 0;
    }
    tickets_.insert(tickets_.end(), static_cast<size_t>(std::pow(digits, 0.6)), writer);
  }
  if (tickets_.empty()) throw Error(std::format("{}: nobody wrote digits", file.string()));
}

const Handwriting::Glyph& Handwriting::glyphOf(char32_t character, size_t writer, Random& random) const {
  const Glyphs& from = writers_[writer].contains(character) ? writers_[writer] : everyone_;
  const auto found = from.find(character);
  if (found == from.end()) {
    throw Error(std::format("the handwriting has no sample of U+{:04X}", static_cast<unsigned>(character)));
  }
  return glyphs_[found->second[random.index(found->second.size())]];
}

std::vector<Stroke> Handwriting::write(std::u32string_view text, size_t writer, Random& random) const {
  const Style style(random);
  std::vector<Stroke> line;
  double cursor = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t bar = text.find_first_not_of(U"0123456789", i);
    if (style.stacksFractions && bar > i && bar < text.size() - 1 && text[bar] == U'/' &&
        isDigit(text[bar + 1])) {
      const size_t end = std::min(text.size(), text.find_first_not_of(U"0123456789", bar + 1));
      const std::vector<Stroke> above = write(text.substr(i, bar - i), writer, random);
      append(line, stacked(above, write(text.substr(bar + 1, end - bar - 1), writer, random), random),
             {cursor, 0});
      cursor = boundsOf(line).max.x + style.spacing + 0.1;
      i = end - 1;
      continue;
    }
    if (text[i] == U' ') {
      cursor += random.uniform(0.3, 0.8);
      continue;
    }
    Glyph glyph = glyphOf(text[i], writer, random);
    distort(glyph, 0.6, random);
    const Extent extent = extentOf(text[i], style.lowerCase, random);
    const double height = (extent.top - extent.bottom) * std::exp(random.normal(style.unevenness));
    const Bounds box = boundsOf(glyph);
    const double middle = (extent.top + extent.bottom) / 2 + random.normal(0.6 * style.unevenness);
    // A point tucked under a digit's foot could not be seen by anyone.
    const double margin = isOneOf(text[i], U".,1") ? std::max(0.0, 0.1 - style.spacing) : 0;
    moveInk(glyph, [&](Vec2 p) {
      return Vec2{cursor + margin + (p.x - box.min.x) * height * style.width,
                  middle + (p.y - box.center().y) * height};
    });
    cursor = boundsOf(glyph).max.x + margin + style.spacing + random.normal(0.04 + 0.25 * style.spacing);
    const auto isJoinable = [](char32_t c) { return isOneOf(c, U"025") || (U'a' <= c && c <= U'z'); };
    if (i > 0 && isJoinable(text[i - 1]) && isJoinable(text[i]) && random.chance(style.joining)) {
      std::ranges::copy(glyph.front(), std::back_inserter(line.back()));
      glyph.erase(glyph.begin());
    }
    std::ranges::move(glyph, std::back_inserter(line));
  }
  const double slant = random.normal(0.13);
  moveInk(line, [&](Vec2 p) { return Vec2{p.x + slant * p.y, p.y}; });
  return line;
}

void distort(std::vector<Stroke>& ink, double strength, Random& random) {
  const double slant = random.normal(0.12 * strength);
  const double width = std::exp(random.normal(0.15 * strength));
  const double turn = random.normal(0.07 * strength) / std::max(1.0, boundsOf(ink).size().x);
  const Vec2 wave = heading(random.angle()) * random.uniform(2, 6);
  const Vec2 swing = random.offset(0.06 * strength);
  const double phase = random.angle();
  moveInk(ink, [&](Vec2 p) {
    return Vec2{width * p.x + slant * p.y, p.y + turn * p.x} + swing * std::sin(phase + dot(wave, p));
  });
}

}  // namespace inkcad
