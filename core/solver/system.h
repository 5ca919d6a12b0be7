#pragma once

#include <unordered_map>

#include "core/sketch/joints.h"
#include "core/solver/equations.h"
#include "core/solver/mobile.h"
#include "core/solver/normal_equations.h"

namespace inkcad {

/// Constraints as sparse equations in the parameters of the mobile primitives; all others stand still.
/// Columns are scaled by mobility and rows to unit length, so a residual is the distance to go.
class System {
 public:
  using Rows = NormalEquations::Rows;

  /// Below this, a row of unit length has nothing of its own beside other rows.
  static constexpr double kLeastIndependence = 2e-5;

  System(const Sketch& sketch, std::span<const Mobile> mobiles, std::span<const Constraint> constraints);

  /// Moves as little as it can until the constraints hold. If they cannot, it ends at their
  /// least-squares compromise, or wherever the iterations ran out, and returns false. `caution` damps the
  /// first steps.
  bool solve(int iterations, double caution = 1e-3);

  /// The sketch with the mobile primitives where they now are.
  Sketch sketch() const;

  struct Probe {
    bool holds = false;
    bool independent = false;  ///< It would raise the rank.
    bool clashes = false;      ///< One of its rows is settled already, and does not hold.
    double movement = 0;       ///< To first order, how far the parameters would have to move.
  };

  /// What one more constraint would do. All probes share one factorisation.
  Probe probe(const Constraint& constraint);

  /// The constraints that settle those of its rows that are settled, by their index.
  std::vector<size_t> supportsOf(const Constraint& constraint);

  /// Puts a mobile point somewhere else.
  void place(Id point, Vec2 at);

  /// Where everything is, so that a failed solve can be taken back.
  const Eigen::VectorXd& values() const { return values_; }
  void restore(const Eigen::VectorXd& values);

  /// Puts the mobile primitives where this sketch has them. The equations keep their sides and fixed places.
  void startFrom(const Sketch& sketch);

  /// A solve may leave it as it was some steps ago.
  const Rows& jacobian() const { return jacobian_; }
  const Eigen::VectorXd& residuals() const { return residuals_; }
  double size() const { return size_; }

  /// The rows of constraint i run from `firstRow(i)` to `firstRow(i + 1)`.
  Eigen::Index firstRow(size_t constraint) const { return firstRows_[constraint]; }

 private:
  struct Block {
    Id id;
    int column;
    size_t count;
    HeldEnds held{};
  };

  /// For each operand its block, or null if it stands still.
  using Columns = std::array<const Block*, kMaxOperands>;

  struct TrialRow {
    Eigen::VectorXd slopes;
    double gap;
  };

  std::vector<TrialRow> trialRows(const Constraint& constraint) const;

  const NormalEquations& factorisation();
  Equations equationsOf(const Sketch& sketch, const Constraint& constraint) const;
  Parameters<double> parameters(const Block& block) const;
  Shape shape(const Block& block) const {
    return shapeOf(sketch_.shape(block.id), parameters(block), block.held);
  }
  Columns columnsOf(const Equations& equations) const;
  void appendRows(const Equations& equations, const Columns& columns, Rows& rows,
                  std::vector<double>& residuals, int& row) const;
  void linearise();
  void evaluate();
  bool step(double share);

  Sketch sketch_;
  Joints joints_;
  std::vector<Block> blocks_;
  std::unordered_map<Id, size_t> blockOf_;
  std::vector<Columns> columns_;  ///< For each constraint.
  std::vector<Equations> equations_;
  std::vector<int> firstRows_;
  double size_ = 0;
  double tolerance_ = 0;

  Eigen::VectorXd values_;
  Eigen::VectorXd mobilities_;
  Eigen::VectorXd rowScales_;
  Rows jacobian_;
  Eigen::VectorXd residuals_;
  NormalEquations factorisation_;
  bool factorised_ = false;  ///< At these values, and without damping.
  bool linearised_ = false;  ///< At these values.
  bool evaluated_ = true;
  bool reusable_ = false;  ///< The last factorisation is of the Jacobian, and steps by it do well.
};

}  // namespace inkcad
