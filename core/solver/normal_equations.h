#pragma once

#include <Eigen/SparseCholesky>
#include <Eigen/SparseCore>

namespace inkcad {

/// The factorisation of a Jacobian times its transpose, plus damping.
class NormalEquations {
 public:
  using Rows = Eigen::SparseMatrix<double, Eigen::RowMajor>;

  /// The ordering is kept for as long as the same slopes are zero.
  void factorise(const Rows& jacobian, double damping);
  Eigen::VectorXd solve(const Eigen::VectorXd& right) const;

 private:
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors_;
  Rows pattern_;
};

}  // namespace inkcad
