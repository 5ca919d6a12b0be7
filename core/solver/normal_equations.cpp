#include "core/solver/normal_equations.h"

#include <algorithm>
#include <vector>

namespace inkcad {
namespace {

using Rows = NormalEquations::Rows;
using Columns = Eigen::SparseMatrix<double>;

constexpr Eigen::Index kLongestColumn = 24;

/// A hole that a thousand others equal would tie all their rows to each other, and make the product dense.
/// Its column becomes several copies that extra rows hold equal, which leaves the first rows' solution as it
/// is.
Columns withLongColumnsSplit(const Columns& given) {
  const auto copiesOf = [&](Eigen::Index column) {
    return 1 + (given.col(column).nonZeros() - 1) / kLongestColumn;
  };
  Eigen::Index extra = 0;
  for (Eigen::Index column = 0; column < given.cols(); ++column) extra += copiesOf(column) - 1;
  if (extra == 0) return given;
  std::vector<Eigen::Triplet<double, Eigen::Index>> entries;
  Eigen::Index first = 0;
  Eigen::Index link = given.rows();
  for (Eigen::Index column = 0; column < given.cols(); first += copiesOf(column++)) {
    const double scale = std::sqrt(static_cast<double>(copiesOf(column)));
    Eigen::Index count = 0;
    for (Columns::InnerIterator entry(given, column); entry; ++entry)
      entries.emplace_back(entry.row(), first + count++ / kLongestColumn, entry.value() * scale);
    for (Eigen::Index copy = 1; copy < copiesOf(column); ++copy, ++link)
      entries.insert(entries.end(), {{link, first + (copy - 1) / 2, scale}, {link, first + copy, -scale}});
  }
  Columns split(link, first);
  split.setFromTriplets(entries.begin(), entries.end());
  return split;
}

bool haveSamePattern(const Rows& a, const Rows& b) {
  return a.rows() == b.rows() && a.nonZeros() == b.nonZeros() &&
         std::equal(a.innerIndexPtr(), a.innerIndexPtr() + a.nonZeros(), b.innerIndexPtr()) &&
         std::equal(a.outerIndexPtr(), a.outerIndexPtr() + a.rows(), b.outerIndexPtr());
}

}  // namespace

void NormalEquations::factorise(const Rows& jacobian, double damping) {
  const Columns split = withLongColumnsSplit(jacobian);
  const Columns normal = split * split.transpose();
  if (!haveSamePattern(jacobian, pattern_)) {
    factors_.analyzePattern(normal);
    pattern_ = jacobian;
  }
  factors_.setShift(damping).factorize(normal);
}

Eigen::VectorXd NormalEquations::solve(const Eigen::VectorXd& right) const {
  Eigen::VectorXd padded = Eigen::VectorXd::Zero(factors_.rows());
  padded.head(right.size()) = right;
  return factors_.solve(padded).eval().head(right.size());
}

}  // namespace inkcad
