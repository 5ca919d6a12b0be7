#include "core/formats/json_file.h"

#include <format>
#include <fstream>
#include <locale>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace inkcad {
namespace {

using nlohmann::json;

/// Before parsing, so that a refusal is quick and needs no memory. Each thing counts by what it would take.
void checkSize(std::string_view text) {
  constexpr size_t kAllocation = 2;
  constexpr size_t kLettersInValue = 12;
  int depth = 0;
  size_t values = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    const bool opens = letter == '[' || letter == '{';
    if (letter == '"') {
      const size_t start = i;
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
      values += (i - start) / kLettersInValue;
    }
    values += opens || letter == '"' ? kAllocation : (letter == ',' ? 1 : 0);
    depth += opens ? 1 : (letter == ']' || letter == '}' ? -1 : 0);
    if (depth > kMaxJsonDepth) throw Error(std::format("nested more than {} deep", kMaxJsonDepth));
    if (values > kMaxJsonValues)
      throw Error(std::format("one drawing has more than {} million values", kMaxJsonValues / 1'000'000));
  }
}

json parse(const std::string& text) {
  checkSize(text);
  return json::parse(text);
}

/// The library's message without its error code, and without its "line 1" where lines are ours to count.
std::string causeOf(const json::exception& error, JsonLayout layout) {
  std::string cause = error.what();
  cause.erase(0, cause.find("] ") + 2);
  constexpr std::string_view kOwnLine = "line 1, ";
  const size_t line = cause.find(kOwnLine);
  if (layout == JsonLayout::OnePerLine && line != std::string::npos) cause.erase(line, kOwnLine.size());
  constexpr size_t kLongest = 240;  // It quotes the input, which may be one huge token.
  return cause.substr(0, kLongest);
}

}  // namespace

json parseJson(const std::string& text) try { return parse(text); } catch (const json::exception& error) {
  throw Error(causeOf(error, JsonLayout::OneValue));
}

void forEachJsonValue(const std::filesystem::path& file, JsonLayout layout,
                      const std::function<void(const json&, const std::string&)>& use) {
  std::error_code failure;
  const auto bytes = std::filesystem::file_size(file, failure);
  if (failure) throw Error(std::format("{}: {}", file.string(), failure.message()));
  if (bytes > kMaxFileBytes) {
    throw Error(std::format("{}: larger than {} MB", file.string(), kMaxFileBytes >> 20));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error(std::format("{}: cannot be read", file.string()));

  size_t values = 0;
  const auto take = [&](const std::string& text, const std::string& place) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
      throw Error(std::format("{}: is UTF-16; save it as UTF-8", file.string()));
    }
    if (text.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == std::string::npos) return;
    try {
      use(parse(text), place);
      ++values;
    } catch (const json::exception& error) {
      throw Error(std::format("{}: {}", place, causeOf(error, layout)));
    } catch (const Error& error) {
      throw Error(std::format("{}: {}", place, error.what()));
    }
  };
  if (layout == JsonLayout::OneValue) {
    std::string text(bytes, ' ');
    stream.read(text.data(), std::ssize(text));
    take(text, file.string());
  } else {
    std::string line;
    for (size_t number = 1; std::getline(stream, line); ++number) {
      take(line, std::format("{}, line {}", file.string(), number));
    }
  }
  if (values == 0) throw Error(std::format("{}: the file is empty", file.string()));
}

bool hasMember(const json& object, const char* key) {
  if (object.contains(key)) return true;
  if (!object.is_object()) return false;
  const auto lower = [](char letter) { return std::tolower(letter, std::locale::classic()); };
  for (const auto& item : object.items()) {
    if (std::ranges::equal(item.key(), std::string_view(key), {}, lower, lower))
      throw Error(std::format(R"("{}" must be written "{}")", item.key(), key));
  }
  return false;
}

const json& member(const json& object, const char* key) {
  if (!hasMember(object, key)) throw Error(std::format("\"{}\" is missing", key));
  return object[key];
}

const json& listMember(const json& object, const char* key) {
  const json& list = member(object, key);
  if (!list.is_array()) throw Error(std::format("\"{}\" must be a list", key));
  return list;
}

bool readFlag(const json& object, const char* key) {
  if (!hasMember(object, key)) return false;
  if (!object[key].is_boolean()) throw Error(std::format("\"{}\" must be true or false", key));
  return object[key].get<bool>();
}

Vec2 readPoint(const json& object, const char* key) { return pointFrom(member(object, key), key); }

Vec2 pointFrom(const json& pair, std::string_view what) {
  if (!pair.is_array() || pair.size() != 2) throw Error(std::format("\"{}\" must be [x, y]", what));
  return {coordinate(pair[0], what), coordinate(pair[1], what)};
}

std::string readText(const json& object, const char* key) {
  const json& text = member(object, key);
  if (!text.is_string()) throw Error(std::format("\"{}\" must be text", key));
  return text.get<std::string>();
}

void readList(const json& list, std::string_view noun, size_t limit,
              const std::function<void(const json&)>& read) {
  if (list.size() > limit) throw Error(std::format("more than {} {}s", limit, noun));
  for (size_t index = 0; index < list.size(); ++index) {
    try {
      read(list[index]);
    } catch (const Error& error) {
      throw Error(std::format("{} {}: {}", noun, index, error.what()));
    }
  }
}

double coordinate(const json& value, std::string_view what) {
  if (!value.is_number()) throw Error(std::format("{} must be a number, not {}", what, value.type_name()));
  const auto number = value.get<double>();
  if (std::abs(number) > kMaxCoordinate) throw Error(std::format("{} is beyond {:g}", what, kMaxCoordinate));
  return number;
}

}  // namespace inkcad
