#pragma once

namespace inkcad {

void addEditingBenchmarks();

}  // namespace inkcad
