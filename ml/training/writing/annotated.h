#pragma once

#include "ml/training/writing/handwriting.h"
#include "ml/training/writing/texts.h"
#include "ml/writing/ink_role.h"
#include "ml/writing/sites.h"

namespace inkcad {

inline constexpr int kNoAnnotation = -1;

struct AnnotatedStroke {
  Stroke ink;
  InkRole role = InkRole::Part;
  int annotation = kNoAnnotation;
};

/// A size or a note, with its marks.
struct Annotation {
  std::u32string text;
  SizeKind kind = SizeKind::Note;
  double direction = 0;  ///< Of its baseline.
  Target target;
};

/// A part as a person would draw it and write its sizes on it. In screen pixels.
struct AnnotatedDrawing {
  Figure figure;
  std::vector<Site> sites;
  std::vector<AnnotatedStroke> strokes;  ///< In the order drawn.
  std::vector<Annotation> annotations;
};

/// The numbers have nothing to do with the figure's proportions.
AnnotatedDrawing annotatedDrawing(const FigureSource& source, const Handwriting& handwriting, Random& random);

}  // namespace inkcad
