#pragma once

#include "core/ink/stroke.h"
#include "ml/recognise/networks.h"
#include "ml/training/generator/figure.h"

namespace inkcad::testing {

/// The weights in `assets`.
std::filesystem::path weightsFolder();
const Networks& shippedNetworks();

/// One wobbly stroke in whole pixels along the figure's shapes, which must run end to start.
/// It is written apart from the simulated hand, so that these tests do not share its habits.
Stroke strokeAlong(const Figure& path);
Stroke strokeThrough(const Outline& outline, Closure closure = Closure::Open);
Stroke strokeAround(Vec2 center, double radius);
std::vector<Stroke> dashesAlong(const Shape& shape, int count);
Stroke dabAt(Vec2 place);

/// To and fro about the path from one place to another, `swing` to each side, with this many legs.
Stroke zigzag(Vec2 from, Vec2 to, Vec2 swing, int legs);

/// An L-bracket with an inner fillet and two holes, about 500 pixels across, centred on the origin.
std::vector<Stroke> bracketStrokes();

}  // namespace inkcad::testing
