#include "ml/recognise/closer_look.h"

#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

// Lengths are screen pixels.
constexpr double kSpacing = 2;
constexpr double kSmallestStroke = 260;
constexpr double kMostSamples = 6000;
constexpr double kReach = 90;
constexpr double kLeastStraying = 3;
constexpr double kSteadiest = 0.45;  // The median straying of a careful hand.
constexpr double kLeastGain = 0.6;   // Of the squared error, that a new reading may keep.
constexpr int kMostLooks = 6;

/// Each of the finer samples takes the owner of the nearest of the reading's own, going along with them.
OwnedInk refined(const OwnedInk& coarse, Stroke samples) {
  OwnedInk fine{std::move(samples)};
  size_t at = 0;
  for (const InkSample& sample : fine.samples) {
    while (at + 1 < coarse.samples.size() &&
           distance(coarse.samples[at + 1].at, sample.at) <= distance(coarse.samples[at].at, sample.at))
      ++at;
    fine.owners.push_back(coarse.owners[at]);
  }
  return fine;
}

std::vector<double> gapsOf(const Reading& reading) {
  const std::vector<Piece> pieces = reading.pieces();
  const OwnedInk& ink = reading.strokes.front();
  std::vector<double> gaps;
  for (size_t i = 0; i < ink.samples.size(); ++i) {
    gaps.push_back(ink.owners[i] == kStray ? 0 : distanceTo(pieces[ink.owners[i]].shape, ink.samples[i].at));
  }
  return gaps;
}

double squaresOf(std::span<const double> gaps) {
  double sum = 0;
  for (const double gap : gaps) sum += gap * gap;
  return sum;
}

/// How sharply the gap changes around each sample. A long side may bow far out, but only slowly.
std::vector<double> strayingOf(const std::vector<double>& gaps) {
  constexpr size_t kAround = 8;
  std::vector<double> straying(gaps.size());
  for (size_t i = 0; i < gaps.size(); ++i) {
    const auto around = std::span(gaps)
                            .subspan(i - std::min(i, kAround))
                            .first(std::min(gaps.size() - i, kAround) + std::min(i, kAround));
    straying[i] = gaps[i] - std::ranges::min(around);
  }
  return straying;
}

size_t changesIn(std::span<const int> owners) {
  size_t changes = 0;
  for (size_t i = 1; i < owners.size(); ++i)
    changes += owners[i] != owners[i - 1] && owners[i] != kStray && owners[i - 1] != kStray ? 1 : 0;
  return changes;
}

/// The reading with a stretch read afresh, if that finds more there. Its outer pieces carry on the old ones.
std::optional<Reading> withStretchReread(const Networks& networks, Reading reading, size_t from, size_t to) {
  OwnedInk& ink = reading.strokes.front();
  const Stroke stretch(ink.samples.begin() + static_cast<std::ptrdiff_t>(from),
                       ink.samples.begin() + static_cast<std::ptrdiff_t>(to));
  const Reading close = readWindow(networks, {stretch});
  const std::vector<int> seen = refined(close.strokes.front(), stretch).owners;
  const std::span owners = std::span(ink.owners).subspan(from, to - from);
  if (changesIn(seen) <= changesIn(owners) || seen.front() == kStray || seen.back() == kStray ||
      std::ranges::count(close.kinds, Kind::Spline) > 0)
    return {};
  std::vector<int> renamed(close.kinds.size(), kStray);
  if (to < ink.owners.size()) renamed[seen.back()] = owners.back();
  if (from > 0) renamed[seen.front()] = owners.front();
  // What goes on past the stretch on both sides is two pieces now.
  if (from > 0 && to < ink.owners.size() && owners.front() == owners.back() && owners.back() != kStray &&
      seen.front() != seen.back()) {
    const int whole = owners.back();
    renamed[seen.back()] = static_cast<int>(reading.kinds.size());
    if (reading.kinds[whole] == Kind::Circle) return {};
    reading.kinds.push_back(reading.kinds[whole]);
    for (size_t i = to; i < ink.owners.size() && ink.owners[i] == whole; ++i)
      ink.owners[i] = renamed[seen.back()];
  }
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i] == kStray) continue;
    if (renamed[seen[i]] == kStray) {
      renamed[seen[i]] = static_cast<int>(reading.kinds.size());
      reading.kinds.push_back(close.kinds[seen[i]]);
    }
    owners[i] = renamed[seen[i]];
  }
  reading.construction.resize(reading.kinds.size());
  return reading;
}

}  // namespace

void lookCloser(const Networks& networks, const Stroke& stroke, Reading& reading) {
  const double size = boundsOf(stroke).longSide();
  if (size < kSmallestStroke || reading.kinds.size() < 2 ||
      std::ranges::count(reading.kinds, Kind::Spline) > 0 || lengthOf(stroke) > kMostSamples * kSpacing)
    return;
  Reading fine = reading;
  fine.strokes.front() = refined(reading.strokes.front(), resampled(stroke, kSpacing));
  std::vector<double> gaps = gapsOf(fine);
  std::vector<double> straying = strayingOf(gaps);
  std::vector<double> sorted = straying;
  std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 2);
  if (sorted[sorted.size() / 2] > kSteadiest) return;

  const auto reach = static_cast<size_t>(kReach / kSpacing);
  for (int look = 0; look < kMostLooks; ++look) {
    const auto worst = static_cast<size_t>(std::ranges::max_element(straying) - straying.begin());
    if (straying[worst] < kLeastStraying) return;
    const size_t from = worst - std::min(worst, reach);
    const size_t to = std::min(gaps.size(), worst + reach);
    std::ranges::fill(std::span(straying).subspan(from + (worst - from) / 2, (to - from) / 2), 0);
    const std::optional closer = withStretchReread(networks, fine, from, to);
    if (!closer) continue;
    const std::vector<double> after = gapsOf(*closer);
    if (squaresOf(std::span(after).subspan(from, to - from)) <
        kLeastGain * squaresOf(std::span(gaps).subspan(from, to - from))) {
      reading = fine = *closer;
      gaps = after;
    }
  }
}

}  // namespace inkcad
