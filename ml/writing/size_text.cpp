#include "ml/writing/size_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

namespace inkcad {
namespace {

using Text = std::u32string_view;

/// Takes things off the front of a text, and the spaces after them.
class Scanner {
 public:
  explicit Scanner(Text text) : rest_(text) { skipSpaces(); }

  bool done() const { return rest_.empty(); }

  bool take(std::initializer_list<Text> words) {
    const auto* word = std::ranges::find_if(words, [&](Text one) { return rest_.starts_with(one); });
    if (word == words.end()) return false;
    rest_.remove_prefix(word->size());
    skipSpaces();
    return true;
  }

  std::string digits() {
    std::string taken;
    for (; !rest_.empty() && U'0' <= rest_[0] && rest_[0] <= U'9'; rest_.remove_prefix(1)) {
      taken += static_cast<char>(rest_[0]);
    }
    skipSpaces();
    return taken;
  }

  /// What `read` gives, or else nothing is taken.
  template <class Read>
  std::optional<double> attempt(const Read& read) {
    const Text before = rest_;
    const std::optional<double> result = read();
    if (!result) rest_ = before;
    return result;
  }

 private:
  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(U' '), rest_.size())); }

  Text rest_;
};

/// Nobody writes a zero before another digit, but a Ø may be taken for one.
std::optional<double> numberIn(const std::string& text) {
  double value = 0;
  const bool padded = text.size() > 1 && text[0] == '0' && text[1] != '.';
  if (padded || std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) return {};
  return value;
}

std::optional<double> properFraction(Scanner& scanner) {
  return scanner.attempt([&]() -> std::optional<double> {
    const std::optional above = numberIn(scanner.digits());
    const std::optional below = scanner.take({U"/"}) ? numberIn(scanner.digits()) : std::nullopt;
    if (!above || !below || *above >= *below) return {};
    return *above / *below;
  });
}

std::optional<double> number(Scanner& scanner, bool& thousands) {
  if (const std::optional fraction = properFraction(scanner)) return fraction;
  const std::string whole = scanner.digits();
  const bool comma = scanner.take({U","});
  if (comma || scanner.take({U"."})) {
    const std::string decimals = scanner.digits();
    thousands = comma && decimals.size() == 3 && !whole.empty() && whole != "0";
    return decimals.empty() ? std::nullopt : numberIn(whole + "." + decimals);
  }
  const std::optional value = numberIn(whole);
  const std::optional fraction = scanner.attempt([&] {
    scanner.take({U"-"});
    return properFraction(scanner);
  });
  return value ? std::optional(*value + fraction.value_or(0)) : std::nullopt;
}

/// "4×", or "4-" where a sign follows.
std::optional<double> countBefore(Scanner& scanner) {
  return scanner.attempt([&] {
    const std::optional count = numberIn(scanner.digits());
    const bool signFollows = Scanner(scanner).take({U"-Ø", U"-R"});
    return scanner.take({U"X"}) || (signFollows && scanner.take({U"-"})) ? count : std::nullopt;
  });
}

/// "×4" or "(4×)".
std::optional<double> countAfter(Scanner& scanner) {
  return scanner.attempt([&]() -> std::optional<double> {
    if (scanner.take({U"X"})) return numberIn(scanner.digits());
    const std::optional count = scanner.take({U"("}) ? countBefore(scanner) : std::nullopt;
    return scanner.take({U")"}) ? count : std::nullopt;
  });
}

double unit(Scanner& scanner) {
  constexpr std::array<std::pair<Text, double>, 5> kUnits{
      {{U"MM", 1}, {U"CM", 10}, {U"M", 1000}, {U"IN", 25.4}, {U"\"", 25.4}}};
  const auto* found =
      std::ranges::find_if(kUnits, [&](const auto& entry) { return scanner.take({entry.first}); });
  return found == kUnits.end() ? 0 : found->second;
}

}  // namespace

std::optional<SizeText> parseSizeText(Text text) {
  constexpr double kMostCounted = 999;
  Scanner scanner(text);
  SizeText size;
  std::optional count = countBefore(scanner);
  if (scanner.take({U"R=", U"R"})) {
    size.kind = SizeKind::Radius;
  } else if (scanner.take({U"Ø=", U"Ø", U"D=", U"D"})) {
    size.kind = SizeKind::Diameter;
  }
  size.value = number(scanner, size.thousands).value_or(0);
  size.unit = unit(scanner);
  if (size.kind == SizeKind::Plain && size.unit == 0 && scanner.take({U"°"})) size.kind = SizeKind::Angle;
  if (size.kind == SizeKind::Plain && scanner.take({U"Ø", U"DIA"})) size.kind = SizeKind::Diameter;
  if (!count) count = countAfter(scanner);
  scanner.take({U"THRU", U"TYP"});
  // "120×80" is two sizes, and not a hundred and twenty of one.
  const bool countable = size.kind == SizeKind::Radius || size.kind == SizeKind::Diameter;
  if (!scanner.done() || size.value <= 0 || (count && (!countable || *count < 1 || *count > kMostCounted)))
    return {};
  size.count = static_cast<int>(count.value_or(1));
  return size;
}

std::string spelt(Text text) {
  std::u32string proper(text);
  if (parseSizeText(text)) {
    const bool words = text.ends_with(U"THRU") || text.ends_with(U"TYP") || text.find(U"DIA") != Text::npos;
    for (char32_t& letter : proper) {
      if (letter == U'X') letter = U'×';
      if (!words && Text(U"CIMN").find(letter) != Text::npos) letter += U'a' - U'A';
    }
  }
  const std::u8string encoded = std::filesystem::path(proper).u8string();
  return {encoded.begin(), encoded.end()};
}

}  // namespace inkcad
