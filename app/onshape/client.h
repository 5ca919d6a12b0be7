#pragma once

#include <QString>
#include <chrono>
#include <stop_token>

#include "app/onshape/studio.h"
#include "core/formats/onshape.h"

namespace inkcad {

struct OnshapeKeys {
  QString access;
  QString secret;

  /// From `ONSHAPE_ACCESS_KEY` and `ONSHAPE_SECRET_KEY`; empty where those are not set.
  static OnshapeKeys fromEnvironment();
};

struct Delivery {
  Studio studio;
  OnshapeKeys keys;
  Plane plane = Plane::Top;
  std::chrono::milliseconds patience = std::chrono::seconds(60);
};

struct Receipt {
  bool fine = false;  ///< The sketch is there, and Onshape has no complaint.
  QString report;     ///< In plain words.
  bool needsOtherKeys = false;
};

/// Adds the sketch to the Part Studio in one request, which is never repeated and follows no redirect.
/// Blocks until it has an answer, the patience runs out, or a stop is requested.
Receipt sendToOnshape(const Sketch& sketch, const Delivery& delivery, const std::stop_token& stop = {});

}  // namespace inkcad
