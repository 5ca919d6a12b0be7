#pragma once

#include <stdexcept>

namespace inkcad {

/// A failure that is the input's fault, worded for the person who gave it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace inkcad
