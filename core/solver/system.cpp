#include "core/solver/system.h"

namespace inkcad {
namespace {

constexpr double kLeastDamping = 1e-13;  // Keeps redundant rows from making the matrix singular.
constexpr double kTolerance = 1e-11;     // Of the size.
constexpr double kRoundOff = 1e-14;      // Of the largest coordinate.
constexpr double kPolished = 2e-3;       // Of the tolerance.
constexpr double kHolds = 1e-8;
constexpr int kMostStalled = 10;

/// For each constraint, what brings its longest row to unit length. Its rows share one scale, or a row
/// that has next to no slope of its own would be blown up until it ruled the step.
Eigen::VectorXd unitScales(const System::Rows& rows, std::span<const int> firstRows) {
  Eigen::VectorXd scales(rows.rows());
  for (size_t i = 1; i < firstRows.size(); ++i) {
    double longest = 0;
    for (int row = firstRows[i - 1]; row < firstRows[i] && rows.cols() > 0; ++row) {
      longest = std::max(longest, rows.row(row).norm());
    }
    scales.segment(firstRows[i - 1], firstRows[i] - firstRows[i - 1])
        .setConstant(longest > 1e-12 ? 1 / longest : 1);
  }
  return scales;
}

void scaleRows(System::Rows& rows, const Eigen::VectorXd& scales) {
  for (Eigen::Index row = 0; row < rows.rows(); ++row) {
    for (System::Rows::InnerIterator entry(rows, row); entry; ++entry) entry.valueRef() *= scales[row];
  }
}

}  // namespace

System::System(const Sketch& sketch, std::span<const Mobile> mobiles, std::span<const Constraint> constraints)
    : sketch_(sketch), joints_(sketch, constraints) {
  int columns = 0;
  Bounds bounds;
  for (const Mobile& mobile : mobiles) {
    const Shape& shape = sketch.shape(mobile.id);
    blockOf_[mobile.id] = blocks_.size();
    blocks_.push_back({mobile.id, kindOf(shape), columns, mobile.mobility});
    columns += static_cast<int>(parameterCount(kindOf(shape)));
    bounds.add(boundsOf(shape));
  }
  values_.resize(columns);
  mobilities_.resize(columns);
  for (const Block& block : blocks_) {
    const auto count = static_cast<Eigen::Index>(parameterCount(block.kind));
    std::copy_n(parametersOf(sketch.shape(block.id)).begin(), count, &values_[block.column]);
    mobilities_.segment(block.column, count).setConstant(block.mobility);
  }
  size_ = bounds.longSide() > 0 ? bounds.longSide() : 1;
  tolerance_ = kTolerance * size_ + kRoundOff * values_.lpNorm<Eigen::Infinity>();

  firstRows_.push_back(0);
  equations_.reserve(constraints.size());
  for (const Constraint& constraint : constraints) {
    equations_.push_back(equationsOf(sketch, constraint));
    firstRows_.push_back(firstRows_.back() + static_cast<int>(equations_.back().residuals().count));
  }
  linearise();
}

Equations System::equationsOf(const Sketch& sketch, const Constraint& constraint) const {
  if (constraint.type != ConstraintType::Tangent) return {sketch, constraint};
  return {sketch, constraint, joints_.contact(constraint.refs[0].primitive, constraint.refs[1].primitive)};
}

Parameters<double> System::parameters(const Block& block) const {
  Parameters<double> result{};
  std::copy_n(&values_[block.column], parameterCount(block.kind), result.begin());
  return result;
}

void System::appendRows(const Equations& equations, Rows& rows, std::vector<double>& residuals,
                        int& row) const {
  // Operands on one primitive share its slopes.
  std::array<Parameters<Differentiated>, kMaxOperands> seeded;
  std::array<std::pair<const Block*, size_t>, kMaxOperands> moving{};
  size_t movingCount = 0;
  const auto operands = equations.operands();
  for (size_t i = 0; i < operands.size(); ++i) {
    const Id id = operands[i].primitive;
    const auto first =
        static_cast<size_t>(std::ranges::find(operands, id, &Ref::primitive) - operands.begin());
    const auto found = blockOf_.find(id);
    const Block* block = found == blockOf_.end() ? nullptr : &blocks_[found->second];
    const Parameters<double> values = block != nullptr ? parameters(*block) : parametersOf(sketch_.shape(id));
    for (size_t k = 0; k < kMaxParameters; ++k) {
      seeded[i][k].value = values[k];
      seeded[i][k].slopes[first * kMaxParameters + k] = 1;
    }
    if (block == nullptr || first != i) continue;
    size_t place = movingCount++;
    for (; place > 0 && moving[place - 1].first > block; --place) moving[place] = moving[place - 1];
    moving[place] = {block, i};
  }

  const Residuals<Differentiated> result = equations(seeded);
  for (const Differentiated& residual : std::span(result.rows).first(result.count)) {
    rows.startVec(row);
    for (const auto& [block, operand] : std::span(moving).first(movingCount)) {
      for (size_t k = 0; k < parameterCount(block->kind); ++k) {
        const double slope = residual.slopes[operand * kMaxParameters + k];
        if (slope != 0) rows.insertBack(row, block->column + static_cast<int>(k)) = slope * block->mobility;
      }
    }
    residuals.push_back(residual.value);
    ++row;
  }
}

void System::linearise() {
  Rows rows(firstRows_.back(), values_.size());
  rows.reserve(std::max<Eigen::Index>(jacobian_.nonZeros(), 6 * rows.rows()));
  std::vector<double> residuals;
  int row = 0;
  for (const Equations& equations : equations_) appendRows(equations, rows, residuals, row);
  rows.finalize();
  // The ordering can be kept for as long as the same slopes are zero.
  analysed_ =
      analysed_ && rows.nonZeros() == jacobian_.nonZeros() &&
      std::equal(rows.innerIndexPtr(), rows.innerIndexPtr() + rows.nonZeros(), jacobian_.innerIndexPtr()) &&
      std::equal(rows.outerIndexPtr(), rows.outerIndexPtr() + row, jacobian_.outerIndexPtr());
  jacobian_.swap(rows);
  if (rowScales_.size() != row) rowScales_ = unitScales(jacobian_, firstRows_);
  scaleRows(jacobian_, rowScales_);
  residuals_ = Eigen::Map<Eigen::VectorXd>(residuals.data(), row).cwiseProduct(rowScales_);
  factorised_ = false;
}

void System::factorise(double damping) {
  const Eigen::SparseMatrix<double> normal = jacobian_ * jacobian_.transpose();
  if (!analysed_) factorisation_.analyzePattern(normal);
  analysed_ = true;
  factorisation_.setShift(damping).factorize(normal);
}

const System::Factorisation& System::factorisation() {
  if (!factorised_) factorise(kLeastDamping);
  factorised_ = true;
  return factorisation_;
}

bool System::solve(int iterations, double caution) {
  // Levenberg-Marquardt on least-norm steps. Damping that shrinks with the residual keeps Newton's
  // speed even where rows are redundant.
  const auto solved = [&](double share = 1) {
    return residuals_.allFinite() && residuals_.lpNorm<Eigen::Infinity>() <= share * tolerance_;
  };

  int stalled = 0;
  for (int iteration = 0; iteration < iterations && stalled < kMostStalled && !solved(kPolished);
       ++iteration) {
    // A short line's angle or a flat arc's radius is far further off than its row, so one more step is taken.
    if (solved()) iteration = iterations;
    const double error = residuals_.norm();
    factorise(kLeastDamping + caution * std::min(1.0, std::pow(error / size_, 2)));
    const Eigen::VectorXd before = values_;
    const Eigen::VectorXd step = jacobian_.transpose() * factorisation_.solve(residuals_);
    values_ -= mobilities_.cwiseProduct(step);
    linearise();
    stalled = residuals_.norm() < (1 - 1e-8) * error ? 0 : stalled + 1;
    if (residuals_.norm() < error) {
      caution /= 3;
    } else {
      values_ = before;
      linearise();
      caution *= 30;
    }
  }
  return solved();
}

Sketch System::sketch() const {
  Sketch moved = sketch_;
  for (const Block& block : blocks_) moved.setShape(block.id, shapeOf(block.kind, parameters(block)));
  return moved;
}

void System::turn(size_t constraint, double angle) {
  equations_[constraint].turn(angle);
  linearise();
}

std::vector<System::TrialRow> System::trialRows(const Constraint& constraint) const {
  Sketch now = sketch_;
  for (const Ref ref : constraint.refs) {
    const auto found = blockOf_.find(ref.primitive);
    if (found != blockOf_.end()) {
      now.setShape(ref.primitive, shapeOf(blocks_[found->second].kind, parameters(blocks_[found->second])));
    }
  }
  const Equations equations = equationsOf(now, constraint);
  Rows rows(static_cast<Eigen::Index>(equations.residuals().count), values_.size());
  std::vector<double> residuals;
  int count = 0;
  appendRows(equations, rows, residuals, count);
  rows.finalize();
  const Eigen::VectorXd scales = unitScales(rows, std::array{0, count});
  std::vector<TrialRow> trials;
  for (int row = 0; row < count; ++row) {
    trials.push_back({rows.row(row).transpose() * scales[row],
                      std::abs(residuals[static_cast<size_t>(row)]) * scales[row]});
  }
  return trials;
}

System::Probe System::probe(const Constraint& constraint) {
  Probe result{.holds = true};
  for (auto& [own, gap] : trialRows(constraint)) {
    if (jacobian_.rows() > 0) own -= jacobian_.transpose() * factorisation().solve(jacobian_ * own).eval();
    const bool holds = gap < kHolds * size_;
    result.holds = result.holds && holds;
    if (own.norm() < kLeastIndependence) {
      result.clashes = result.clashes || !holds;
      continue;
    }
    result.independent = true;
    result.movement = std::max(
        result.movement, own.cwiseProduct(mobilities_).lpNorm<Eigen::Infinity>() * gap / own.squaredNorm());
  }
  return result;
}

std::vector<size_t> System::supportsOf(const Constraint& constraint) {
  if (jacobian_.rows() == 0) return {};
  // With less damping, rounding would give weight to rows that only cancel each other.
  factorise(1e-10);
  factorised_ = false;
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(jacobian_.rows());
  for (const TrialRow& row : trialRows(constraint)) {
    const Eigen::VectorXd shares = factorisation_.solve(jacobian_ * row.slopes);
    if ((row.slopes - jacobian_.transpose() * shares).norm() < 10 * kLeastIndependence)
      weights += shares.cwiseAbs();
  }
  std::vector<size_t> supports;
  for (size_t i = 0; i < equations_.size(); ++i) {
    if (weights.segment(firstRow(i), firstRow(i + 1) - firstRow(i)).sum() > 1e-3) supports.push_back(i);
  }
  return supports;
}

}  // namespace inkcad
