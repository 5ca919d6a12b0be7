#pragma once

#include "ml/training/generator/figure_source.h"
#include "ml/training/pages/drafter.h"

/// The drawings on a page. Each is about `size` across.
namespace inkcad::pages {

/// A part with the sizes that belong to it.
Motif dimensionedPart(const FigureSource& source, const Handwriting& handwriting, double size,
                      Random& random);

/// A part by hand or by ruler, perhaps hatched, coloured or with depth, and any number of marks.
Motif sketchedPart(const FigureSource& source, double size, bool annotated, Drafter& drafter, Random& random);

/// A part that is filled, as one laid on a scanner is.
Motif silhouette(const FigureSource& source, double size, Random& random);

/// Plain shapes in rows or inside a frame, some joined by lines.
Motif diagram(double size, Drafter& drafter, Random& random);

/// A long bar with arrows and supports along it, and its sizes in rows or in a chain.
Motif loadedBar(double size, Drafter& drafter, Random& random);

}  // namespace inkcad::pages
