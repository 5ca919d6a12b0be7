#include "core/solver/system.h"

#include <utility>

namespace inkcad {
namespace {

constexpr double kLeastDamping = 1e-13;  // Keeps redundant rows from making the matrix singular.
constexpr double kTolerance = 1e-11;     // Of the size.
constexpr double kRoundOff = 1e-14;      // Of the largest coordinate.
constexpr double kPolished = 2e-3;       // Of the tolerance.
constexpr double kHolds = 1e-8;
constexpr int kMostStalled = 10;
constexpr double kQuickGain = 0.15;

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
  for (const Mobile& mobile : mobiles) {
    blockOf_[mobile.id] = blocks_.size();
    blocks_.push_back({mobile.id, columns, parameterCount(sketch.shape(mobile.id))});
    columns += static_cast<int>(blocks_.back().count);
  }
  values_.resize(columns);
  mobilities_.resize(columns);
  for (size_t i = 0; i < blocks_.size(); ++i) {
    const Block& block = blocks_[i];
    const Shape& given = sketch.shape(block.id);
    std::copy_n(parametersOf(given).begin(), block.count, &values_[block.column]);
    std::fill_n(&mobilities_[block.column], block.count, mobiles[i].mobility);
    // Turning a spline's end moves it about as far as a tenth of its length would swing.
    if (isSpline(given) && hasEnds(given)) mobilities_.segment(block.column + 4, 2) *= 10 / lengthOf(given);
  }
  const Bounds bounds = boundsOf(sketch, mobiles);
  size_ = bounds.longSide() > 0 ? bounds.longSide() : 1;
  tolerance_ = kTolerance * size_ + kRoundOff * values_.lpNorm<Eigen::Infinity>();

  firstRows_.push_back(0);
  equations_.reserve(constraints.size());
  for (const Constraint& constraint : constraints) {
    columns_.push_back(columnsOf(equations_.emplace_back(equationsOf(sketch, constraint))));
    for (const Ref ref : constraint.refs) {
      if (constraint.type == ConstraintType::Tangent && isEnd(ref) && blockOf_.contains(ref.primitive))
        blocks_[blockOf_[ref.primitive]].held.at(ref.part == Part::Start ? 0 : 1) = true;
    }
    firstRows_.push_back(firstRows_.back() + static_cast<int>(equations_.back().residuals().count));
  }
  linearise();
}

Equations System::equationsOf(const Sketch& sketch, const Constraint& constraint) const {
  if (constraint.type != ConstraintType::Tangent || std::ranges::any_of(constraint.refs, isEnd))
    return {sketch, constraint};
  return {sketch, constraint, joints_.contact(constraint.refs[0].primitive, constraint.refs[1].primitive)};
}

Parameters<double> System::parameters(const Block& block) const {
  Parameters<double> result{};
  std::copy_n(&values_[block.column], block.count, result.begin());
  return result;
}

System::Columns System::columnsOf(const Equations& equations) const {
  Columns columns{};
  std::ranges::transform(equations.operands(), columns.begin(), [this](Ref ref) {
    const auto found = blockOf_.find(ref.primitive);
    return found == blockOf_.end() ? nullptr : &blocks_[found->second];
  });
  return columns;
}

void System::appendRows(const Equations& equations, const Columns& columns, Rows& rows,
                        std::vector<double>& residuals, int& row) const {
  // Operands on one primitive share its slopes.
  std::array<Parameters<Differentiated>, kMaxOperands> seeded;
  std::array<std::pair<const Block*, size_t>, kMaxOperands> moving{};
  size_t movingCount = 0;
  const auto operands = equations.operands();
  for (size_t i = 0; i < operands.size(); ++i) {
    const Id id = operands[i].primitive;
    const auto first =
        static_cast<size_t>(std::ranges::find(operands, id, &Ref::primitive) - operands.begin());
    const Block* block = columns[i];
    const Parameters<double> values = block != nullptr ? parameters(*block) : equations.given(i);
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
      for (size_t k = 0; k < block->count; ++k) {
        const double slope = residual.slopes[operand * kMaxParameters + k];
        const int column = block->column + static_cast<int>(k);
        if (slope != 0) rows.insertBack(row, column) = slope * mobilities_[column];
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
  for (size_t i = 0; i < equations_.size(); ++i) appendRows(equations_[i], columns_[i], rows, residuals, row);
  rows.finalize();

  jacobian_.swap(rows);
  if (rowScales_.size() != row) rowScales_ = unitScales(jacobian_, firstRows_);
  scaleRows(jacobian_, rowScales_);
  residuals_ = Eigen::Map<Eigen::VectorXd>(residuals.data(), row).cwiseProduct(rowScales_);
  factorised_ = reusable_ = false;
  linearised_ = true;
}

/// The residuals alone.
void System::evaluate() {
  for (size_t i = 0; i < equations_.size(); ++i) {
    std::array<Parameters<double>, kMaxOperands> now{};
    for (size_t k = 0; k < equations_[i].operands().size(); ++k)
      now[k] = columns_[i][k] != nullptr ? parameters(*columns_[i][k]) : equations_[i].given(k);
    const Residuals<double> result = equations_[i](now);
    std::copy_n(result.rows.begin(), result.count, &residuals_[firstRow(i)]);
  }
  residuals_.array() *= rowScales_.array();
  factorised_ = linearised_ = false;
}

const NormalEquations& System::factorisation() {
  if (!factorised_) factorisation_.factorise(jacobian_, kLeastDamping);
  factorised_ = true;
  return factorisation_;
}

/// Taken back unless it leaves less than this share of the error.
bool System::step(double share) {
  const Eigen::VectorXd values = values_;
  const Eigen::VectorXd residuals = residuals_;
  const bool linearised = linearised_;
  values_ -= mobilities_.cwiseProduct(jacobian_.transpose() * factorisation_.solve(residuals_));
  evaluate();
  if (residuals_.norm() < share * residuals.norm()) return true;
  values_ = values;
  residuals_ = residuals;
  linearised_ = linearised;
  return false;
}

bool System::solve(int iterations, double caution) {
  // Levenberg-Marquardt on least-norm steps. Damping that shrinks with the residual keeps Newton's
  // speed even where rows are redundant.
  const auto solved = [&](double share = 1) {
    return residuals_.allFinite() && residuals_.lpNorm<Eigen::Infinity>() <= share * tolerance_;
  };

  if (!std::exchange(evaluated_, true)) evaluate();
  // A large system that crawls is given up sooner, or a conflict would take long to report.
  const double leastGain = residuals_.size() > 1000 ? 0.02 : 1e-8;
  int stalled = 0;
  for (int iteration = 0; iteration < iterations && stalled < kMostStalled && !solved(kPolished);
       ++iteration) {
    // A short line's angle or a flat arc's radius is far further off than its row, so one more step is taken.
    if (solved()) iteration = iterations;
    if (!reusable_) {
      const double error = residuals_.norm();
      if (!linearised_) linearise();
      factorisation_.factorise(jacobian_,
                               kLeastDamping + caution * std::min(1.0, std::pow(error / size_, 2)));
      const bool gained = step(1);
      stalled = residuals_.norm() < (1 - leastGain) * error ? 0 : stalled + 1;
      caution *= gained ? 1.0 / 3 : 30;
      reusable_ = residuals_.norm() < kQuickGain * error;
    }
    // A step by the old factorisation costs a tenth of a new one, and near the solution gains nearly as much.
    while (reusable_ && !solved(kPolished)) reusable_ = step(kQuickGain);
  }
  return solved();
}

Sketch System::sketch() const {
  std::vector<Primitive> shapes;
  shapes.reserve(blocks_.size());
  for (const Block& block : blocks_) shapes.push_back({.shape = shape(block), .id = block.id});
  Sketch moved = sketch_;
  moved.setShapes(std::move(shapes));
  return moved;
}

void System::place(Id point, Vec2 at) {
  values_.segment(blocks_[blockOf_.at(point)].column, 2) << at.x, at.y;
  evaluated_ = false;
}

void System::restore(const Eigen::VectorXd& values) {
  values_ = values;
  evaluated_ = reusable_ = false;
}

void System::startFrom(const Sketch& sketch) {
  sketch_ = sketch;
  for (const Block& block : blocks_)
    std::copy_n(parametersOf(sketch.shape(block.id)).begin(), block.count, &values_[block.column]);
  linearise();
}

std::vector<System::TrialRow> System::trialRows(const Constraint& constraint) const {
  Sketch now = sketch_;
  for (const Ref ref : constraint.refs) {
    const auto found = blockOf_.find(ref.primitive);
    if (found != blockOf_.end()) now.setShape(ref.primitive, shape(blocks_[found->second]));
  }
  const Equations equations = equationsOf(now, constraint);
  Rows rows(static_cast<Eigen::Index>(equations.residuals().count), values_.size());
  std::vector<double> residuals;
  int count = 0;
  appendRows(equations, columnsOf(equations), rows, residuals, count);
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
  if (!linearised_) linearise();
  Probe result{.holds = true};
  for (auto& [own, gap] : trialRows(constraint)) {
    if (jacobian_.rows() > 0) own -= jacobian_.transpose() * factorisation().solve(jacobian_ * own);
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
  if (!linearised_) linearise();
  // With less damping, rounding would give weight to rows that only cancel each other.
  factorisation_.factorise(jacobian_, 1e-10);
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
