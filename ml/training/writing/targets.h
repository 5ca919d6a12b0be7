#pragma once

#include <optional>

#include "ml/training/random.h"
#include "ml/writing/sites.h"

namespace inkcad {

/// Something that a designer might give a size to, or nothing if this draw finds none.
std::optional<Target> randomTarget(std::span<const Site> sites, Random& random);

/// The unit vector along which a target between two points is measured.
Vec2 directionOf(const Target& target, std::span<const Site> sites);

/// The site at one end of the target, and those that could stand for it: the far ends of edges that run
/// from it straight across the way of measuring.
std::vector<size_t> equivalentSites(const Target& target, size_t end, std::span<const Site> sites);

}  // namespace inkcad
