#pragma once

#include "core/solver/component.h"
#include "core/solver/freedom.h"
#include "core/solver/system.h"

namespace inkcad {

/// What some of a system's constraints settle, to first order. Sparse elimination takes them one at a
/// time, so the caller's order says which of several that mean the same counts as the redundant one.
class RowSpace {
 public:
  explicit RowSpace(const System& system, double least = kClearlyIndependent);

  /// Takes in the system's constraint with this index. Returns whether that raised the rank.
  bool add(size_t constraint);
  Eigen::Index rank() const { return std::ssize(rows_); }

  /// For each parameter, whether it can still change.
  std::vector<bool> looseColumns() const;

 private:
  struct Entry {
    Eigen::Index column;
    double value;
  };

  /// Scaled so that its pivot, which is its largest entry and is left out, is 1.
  struct Row {
    Eigen::Index pivot;
    std::vector<Entry> rest;
  };

  std::vector<Entry> reduced(Eigen::Index row);

  const System& system_;
  double least_;
  std::vector<Row> rows_;
  std::vector<int> rowWithPivot_;
  std::vector<double> work_;
  std::vector<bool> inWork_;
};

/// The component's constraints after the first `given` that each add to the ones before. All must hold.
std::vector<Constraint> independentAfter(size_t given, const Sketch& sketch, Component component,
                                         double least = kClearlyIndependent);

}  // namespace inkcad
