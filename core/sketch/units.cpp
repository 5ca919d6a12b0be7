#include "core/sketch/units.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <span>
#include <string>
#include <utility>

#include "core/error.h"

namespace inkcad {
namespace {

constexpr size_t kLongestText = 200;

struct Suffix {
  std::string_view name;
  double size;
};

// Where one name begins another, the longer comes first.
constexpr std::array<Suffix, 8> kLengths{{{"mm", 1},
                                          {"cm", 10},
                                          {"m", 1000},
                                          {"inches", 25.4},
                                          {"inch", 25.4},
                                          {"in", 25.4},
                                          {"\"", 25.4},
                                          {"ft", 304.8}}};
constexpr std::array<Suffix, 2> kAngles{{{"deg", 1}, {"°", 1}}};

constexpr std::string_view kDigits = "0123456789";

std::string_view digitsAtStartOf(std::string_view text) {
  return text.substr(0, text.find_first_not_of(kDigits));
}

/// 1,200 is a thousand times more in one country than in the next.
void questionGroupedDigits(std::string_view text) {
  for (size_t comma = text.find(','); comma != std::string_view::npos; comma = text.find(',', comma + 1)) {
    const std::string_view head = text.substr(0, comma);
    const std::string_view before = head.substr(head.find_last_not_of(kDigits) + 1);
    const std::string_view after = digitsAtStartOf(text.substr(comma + 1));
    if (before.empty() || before.size() > 3 || before.starts_with('0') || after.size() != 3) continue;
    throw Error(std::format("Does {0},{1} mean {0}{1} or {0}.{1}? Type one of those.", before, after));
  }
}

/// Every value is in the default unit, so a bare number serves both as a size and as a factor.
class Parser {
 public:
  Parser(std::string_view text, std::span<const Suffix> suffixes, double unit)
      : text_(text), suffixes_(suffixes), unit_(unit) {
    if (text_.size() > kLongestText) fail();
    questionGroupedDigits(text);
    for (char& letter : text_) {
      if (letter == ',') letter = '.';
      if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    rest_ = text_;
  }

  double whole() {
    const double value = sum();
    skipSpaces();
    if (!rest_.empty()) fail();
    return value * unit_;
  }

 private:
  [[noreturn]] static void fail() {
    throw Error("That is not a size. Type a number such as 12.5, 40/3 or 1/2 in.");
  }

  void skipSpaces() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t"))); }

  bool take(std::string_view word) {
    skipSpaces();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  bool atNumber() {
    skipSpaces();
    return !rest_.empty() && rest_.find_first_of(".0123456789") == 0;
  }

  double number() {
    if (!atNumber()) fail();
    double value = 0;
    const auto [end, failure] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, std::chars_format::fixed);
    rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
    if (failure != std::errc{} || rest_.starts_with('.')) fail();
    return value;
  }

  /// Inches are written 1-1/2 for one and a half. With spaces, or in other units, that is a subtraction.
  bool atHyphenatedInches() {
    skipSpaces();
    std::string_view text = rest_;
    for (const std::string_view mark : {"-", "/", ""}) {
      const size_t digits = digitsAtStartOf(text).size();
      if (digits == 0 || !text.substr(digits).starts_with(mark)) return false;
      text.remove_prefix(digits + mark.size());
    }
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
    const auto suffix =
        std::ranges::find_if(suffixes_, [&](const Suffix& s) { return text.starts_with(s.name); });
    return (suffix == suffixes_.end() ? unit_ : suffix->size) == millimetresIn(Unit::Inch);
  }

  double factor() {
    if (take("(")) {
      const double value = sum();
      if (!take(")")) fail();
      return value;
    }
    const bool hyphenated = atHyphenatedInches();
    const double value = number();
    if (hyphenated) take("-");
    if (!atNumber()) return value;
    const double numerator = number();  // A mixed number, as in 1 1/2.
    if (!take("/")) fail();
    return value + numerator / number();
  }

  /// A unit applies to all of the product before it, so that 1/2 in is half an inch.
  double product() {
    double value = factor();
    for (bool hasUnit = false;;) {
      if (take("*") || take("x") || take("×")) {
        value *= factor();
      } else if (take("/") || take("÷")) {
        value /= factor();
      } else {
        const auto suffix = std::ranges::find_if(suffixes_, [&](const Suffix& s) { return take(s.name); });
        if (suffix == suffixes_.end()) return value;
        if (std::exchange(hasUnit, true)) fail();
        value *= suffix->size / unit_;
      }
    }
  }

  double sum() {
    double value = take("-") ? -product() : product();
    while (true) {
      if (take("+")) {
        value += product();
      } else if (take("-") || take("−")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  std::string text_;
  std::string_view rest_;
  std::span<const Suffix> suffixes_;
  double unit_;
};

}  // namespace

double parseLength(std::string_view text, Unit unit) {
  const double length = Parser(text, kLengths, millimetresIn(unit)).whole();
  if (length >= kSmallestSize && length <= kLargestSize) return length;
  throw Error(std::format("A size must be between {:.4f} and {:.0f} mm.", kSmallestSize, kLargestSize));
}

double parseAngle(std::string_view text) {
  const double angle = Parser(text, kAngles, 1).whole();
  if (angle > 0 && angle < 180) return angle;
  throw Error("An angle must be between 0 and 180 degrees.");
}

}  // namespace inkcad
