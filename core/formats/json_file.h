#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "core/geometry/vec2.h"

namespace inkcad {

/// Limits of what is read, far above real use.
inline constexpr size_t kMaxFileBytes = size_t{256} << 20;
inline constexpr size_t kMaxJsonValues =
    10'000'000;  ///< In one drawing, where a text, a list or an object counts as several.
inline constexpr int kMaxJsonDepth = 32;
inline constexpr double kMaxCoordinate = 1e9;

enum class JsonLayout : std::uint8_t { OneValue, OnePerLine };

/// Within the same limits as a file; any failure is an `Error`.
nlohmann::json parseJson(const std::string& text);

/// Calls `use` for each value in the file, skipping blank lines, with its place: the file and the line.
/// Any failure, also one thrown by `use`, becomes an `Error` that names that place.
void forEachJsonValue(const std::filesystem::path& file, JsonLayout layout,
                      const std::function<void(const nlohmann::json&, const std::string&)>& use);

/// Throws an `Error` if the key is there only in another case. Taking it for an unknown key would, for one,
/// cut a line marked "Construction".
bool hasMember(const nlohmann::json& object, const char* key);

/// The member with this key, or an `Error` that names it.
const nlohmann::json& member(const nlohmann::json& object, const char* key);
const nlohmann::json& listMember(const nlohmann::json& object, const char* key);

/// False if it is missing.
bool readFlag(const nlohmann::json& object, const char* key);
Vec2 readPoint(const nlohmann::json& object, const char* key);
Vec2 pointFrom(const nlohmann::json& pair, std::string_view what);
std::string readText(const nlohmann::json& object, const char* key);

/// Reads each item. An `Error` from `read` comes out with the noun and the item's index before it.
void readList(const nlohmann::json& list, std::string_view noun, size_t limit,
              const std::function<void(const nlohmann::json&)>& read);

/// A number within `kMaxCoordinate`, or an `Error` that names `what`.
double coordinate(const nlohmann::json& value, std::string_view what);

}  // namespace inkcad
