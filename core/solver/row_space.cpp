#include "core/solver/row_space.h"

#include <queue>
#include <utility>

namespace inkcad {
namespace {

constexpr double kNoise = 1e-9;
constexpr int kNoRow = -1;

}  // namespace

RowSpace::RowSpace(const System& system, double least)
    : system_(system),
      least_(least),
      rowWithPivot_(system.jacobian().cols(), kNoRow),
      work_(rowWithPivot_.size()),
      inWork_(work_.size()) {}

std::vector<RowSpace::Entry> RowSpace::reduced(Eigen::Index row) {
  // A row is clear of all earlier pivots, so taking the earliest first visits each only once.
  std::priority_queue<int, std::vector<int>, std::greater<>> pending;
  std::vector<Eigen::Index> columns;
  const auto put = [&](Eigen::Index column, double value) {
    work_[column] += value;
    if (inWork_[column]) return;
    inWork_[column] = true;
    columns.push_back(column);
    if (rowWithPivot_[column] != kNoRow) pending.push(rowWithPivot_[column]);
  };
  for (System::Rows::InnerIterator entry(system_.jacobian(), row); entry; ++entry)
    put(entry.col(), entry.value());
  while (!pending.empty()) {
    const Row& earlier = rows_[pending.top()];
    pending.pop();
    const double share = std::exchange(work_[earlier.pivot], 0);
    if (std::abs(share) < kNoise) continue;
    for (const Entry& entry : earlier.rest) put(entry.column, -share * entry.value);
  }
  std::vector<Entry> left;
  for (const Eigen::Index column : columns) {
    inWork_[column] = false;
    if (const double value = std::exchange(work_[column], 0); std::abs(value) >= kNoise)
      left.push_back({column, value});
  }
  return left;
}

bool RowSpace::add(size_t constraint) {
  const Eigen::Index before = rank();
  for (Eigen::Index row = system_.firstRow(constraint); row < system_.firstRow(constraint + 1); ++row) {
    std::vector<Entry> entries = reduced(row);
    // Among equals the latest column wins, so that a long chain refers to its start and not link to link.
    const auto largest = std::ranges::max_element(entries, {}, [](const Entry& entry) {
      return std::abs(entry.value) * (1 + 1e-7 * static_cast<double>(entry.column));
    });
    if (largest == entries.end() || std::abs(largest->value) < least_) continue;
    const Entry pivot = *largest;
    entries.erase(largest);
    for (Entry& entry : entries) entry.value /= pivot.value;
    rowWithPivot_[pivot.column] = static_cast<int>(rows_.size());
    rows_.push_back({pivot.column, std::move(entries)});
  }
  return rank() > before;
}

std::vector<bool> RowSpace::looseColumns() const {
  // One arbitrary motion that the rows allow moves whatever can move at all.
  std::vector<double> motion(work_.size());
  for (size_t column = 0; column < motion.size(); ++column) {
    motion[column] = 2 + std::sin(static_cast<double>(column * column + column));
  }
  for (const Row& row : rows_ | std::views::reverse) {
    motion[row.pivot] = 0;
    for (const Entry& entry : row.rest) motion[row.pivot] -= entry.value * motion[entry.column];
  }
  std::vector<bool> loose;
  for (const double moved : motion) loose.push_back(std::abs(moved) > 1e-6);
  return loose;
}

std::vector<Constraint> independentAfter(size_t given, const Sketch& sketch, Component component,
                                         double least) {
  for (Mobile& mobile : component.mobiles) mobile.mobility = 1;
  const System system(sketch, component.mobiles, component.constraints);
  RowSpace space(system, least);
  std::vector<Constraint> chosen;
  for (size_t i = 0; i < component.constraints.size(); ++i) {
    if (space.add(i) && i >= given) chosen.push_back(component.constraints[i]);
  }
  return chosen;
}

}  // namespace inkcad
