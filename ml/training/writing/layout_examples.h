#pragma once

#include "ml/training/writing/annotated.h"
#include "ml/writing/tokens.h"

namespace inkcad {

struct RoleExample {
  struct Label {
    InkRole role = InkRole::Part;
    int annotation = kNoAnnotation;
    int direction = 0;  ///< Of `kTextDirections`.
  };

  Tokens tokens;
  std::vector<Label> labels;
};

/// The drawing whole, unfinished, or a neighbourhood of it; as a pen made it, or as if traced from a picture.
RoleExample roleExample(AnnotatedDrawing drawing, Random& random);

struct TargetExample {
  struct Label {
    Measure measure = Measure::Nothing;
    std::array<std::vector<size_t>, 2> ends;  ///< For each, the tokens that would do.
  };

  Tokens tokens;
  std::vector<Label> labels;  ///< One for each text.
};

TargetExample targetExample(AnnotatedDrawing drawing, Random& random);

}  // namespace inkcad
