#pragma once

#include <QWidget>
#include <span>

#include "app/files/input.h"

namespace inkcad {

/// Shows a Part Studio's sketches with their names and sizes. Null if the person picks none.
const Input* pickSketch(std::span<const Input> sketches, Unit unit, QWidget* window);

}  // namespace inkcad
