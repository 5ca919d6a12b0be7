#pragma once

#include <string>

#include "ml/training/random.h"
#include "ml/writing/size_kind.h"

namespace inkcad {

/// A size as people write it, with signs, a unit or a count. Any number is about as likely as any other of
/// its length, so that the reader learns to look and not to guess.
std::u32string randomSize(SizeKind kind, Random& random);

/// A few words, some with numbers in them.
std::u32string randomNote(Random& random);

}  // namespace inkcad
