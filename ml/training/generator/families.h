#pragma once

#include "ml/training/generator/figure.h"
#include "ml/training/random.h"

/// Kinds of sketch, each about one unit across.
namespace inkcad::families {

// Machine parts.
Figure plate(Random& random);
Figure bracket(Random& random);
Figure turnedProfile(Random& random);
Figure linkage(Random& random);
Figure flange(Random& random);
Figure spanner(Random& random);
Figure comb(int mostTeeth, Random& random);
Figure gear(int mostTeeth, Random& random);

// Layouts that are sometimes regular and sometimes plainly not.
Figure nested(Random& random);
Figure boltCircle(Random& random);
Figure rowOfCutouts(Random& random);
Figure junctions(Random& random);
Figure steppedBlock(Random& random);

// Plain shapes, as in quick sketches and unfinished work.
Figure single(Random& random);
Figure polygon(Random& random);
Figure star(Random& random);
Figure zigzag(Random& random);
Figure chain(Random& random);
Figure arches(Random& random);
Figure frame(Random& random);

/// A spline, alone or with lines and arcs.
Figure freeForm(Random& random);
Shape freeCurve(bool closed, Random& random);

}  // namespace inkcad::families
