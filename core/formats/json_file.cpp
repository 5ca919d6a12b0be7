#include "core/formats/json_file.h"

#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace inkcad {
namespace {

using nlohmann::json;

/// The library's own hook for this makes parsing a long list take quadratic time.
void checkDepth(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\\') ++i;
    if (letter == '"') quoted = !quoted;
    if (quoted) continue;
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    if (depth > kMaxJsonDepth) throw Error(std::format("nested more than {} deep", kMaxJsonDepth));
  }
}

json parse(const std::string& text, JsonLayout layout) {
  if (text.size() > kMaxValueBytes && layout != JsonLayout::Document) {
    throw Error(std::format("one drawing is larger than {} MB", kMaxValueBytes >> 20));
  }
  checkDepth(text);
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

json parseJson(const std::string& text) try {
  return parse(text, JsonLayout::OneValue);
} catch (const json::exception& error) {
  throw Error(causeOf(error, JsonLayout::OneValue));
}

void forEachJsonValue(const std::filesystem::path& file, JsonLayout layout,
                      const std::function<void(const json&)>& use) {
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
      use(parse(text, layout));
      ++values;
    } catch (const json::exception& error) {
      throw Error(std::format("{}: {}", place, causeOf(error, layout)));
    } catch (const Error& error) {
      throw Error(std::format("{}: {}", place, error.what()));
    }
  };
  if (layout != JsonLayout::OnePerLine) {
    take({std::istreambuf_iterator<char>(stream), {}}, file.string());
  } else {
    std::string line;
    for (size_t number = 1; std::getline(stream, line); ++number) {
      take(line, std::format("{}, line {}", file.string(), number));
    }
  }
  if (values == 0) throw Error(std::format("{}: the file is empty", file.string()));
}

const json& member(const json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end()) throw Error(std::format("\"{}\" is missing", key));
  return *found;
}

const json& listMember(const json& object, const char* key) {
  const json& list = member(object, key);
  if (!list.is_array()) throw Error(std::format("\"{}\" must be a list", key));
  return list;
}

bool readFlag(const json& object, const char* key) {
  if (!object.contains(key)) return false;
  if (!object[key].is_boolean()) throw Error(std::format("\"{}\" must be true or false", key));
  return object[key].get<bool>();
}

Vec2 readPoint(const json& object, const char* key) {
  const json& pair = listMember(object, key);
  if (pair.size() != 2) throw Error(std::format("\"{}\" must be [x, y]", key));
  return {coordinate(pair[0], key), coordinate(pair[1], key)};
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
