#include "ml/recognise/reader.h"

#include <ranges>

#include "core/ink/fit.h"
#include "ml/recognise/closer_look.h"
#include "ml/recognise/plainer.h"

namespace inkcad {
namespace {

constexpr size_t kMostRuns = 13;  // In one window; beyond this the network starts to miss some.
constexpr size_t kShortRun = 9;   // Samples, which are about a raster pixel apart.
constexpr int kDeepestSplit = 5;
constexpr double kLongestTangle = 100;  // Times its size; the halves of such a stroke are no clearer.

/// Consecutive samples with one owner.
struct Run {
  int owner;
  size_t begin;
  size_t end;

  size_t size() const { return end - begin; }
};

std::vector<Run> runsOf(const OwnedInk& ink) {
  std::vector<Run> runs;
  for (size_t i = 0; i < ink.owners.size(); ++i) {
    if (ink.owners[i] == kStray) continue;
    if (runs.empty() || runs.back().owner != ink.owners[i]) runs.push_back({ink.owners[i], i, i});
    runs.back().end = i + 1;
  }
  return runs;
}

/// Too many primitives, or several so small that a closer look would show more.
bool isTooRich(const std::vector<Run>& runs, const Window& window) {
  const auto small = std::ranges::count_if(runs, [](const Run& run) { return run.size() < kShortRun; });
  return runs.size() > kMostRuns || (runs.size() > 5 && small >= 3 && window.pixel() > 2.5);
}

/// The sample at which to cut: the clearest joint in the middle half of the runs.
size_t cutOf(const std::vector<Run>& runs) {
  const auto joints = std::views::iota(runs.size() / 4 + 1, runs.size() - runs.size() / 4);
  return runs[std::ranges::max(joints, {},
                               [&](size_t i) { return std::min(runs[i - 1].size(), runs[i].size()); })]
      .begin;
}

/// The stroke's own samples before and after a place on it, given as the distance travelled.
std::pair<Stroke, Stroke> cutAt(const Stroke& stroke, const InkSample& cut, double travelled) {
  auto next = stroke.begin() + 1;
  for (; next + 1 < stroke.end() && (travelled -= distance(next[-1].at, next->at)) > 0;) ++next;
  std::pair<Stroke, Stroke> parts{{stroke.begin(), next}, {next, stroke.end()}};
  parts.first.push_back(cut);
  parts.second.insert(parts.second.begin(), cut);
  return parts;
}

/// Returns where the rest begins among the samples.
size_t append(Reading& reading, const Reading& rest) {
  OwnedInk& ink = reading.strokes.front();
  // What looked like hooks at the cut is the pen going on.
  for (; ink.owners.size() > 1 && ink.owners.back() == kStray; ink.owners.pop_back()) ink.samples.pop_back();
  const size_t seam = ink.owners.size();
  const OwnedInk& more = rest.strokes.front();
  for (size_t i = 0; i < more.samples.size(); ++i) {
    if (more.owners[i] == kStray) continue;
    ink.samples.push_back(more.samples[i]);
    ink.owners.push_back(more.owners[i] + static_cast<int>(reading.kinds.size()));
  }
  reading.kinds.insert(reading.kinds.end(), rest.kinds.begin(), rest.kinds.end());
  reading.construction.resize(reading.kinds.size());
  return seam;
}

/// A cut can fall inside a primitive, and so can the start of a loop. Two primitives that were read in
/// different windows are one if a single fit is about as good as theirs.
void uniteIfOne(Reading& reading, int first, int second) {
  if (first == kStray || second == kStray || reading.kinds[first] != reading.kinds[second]) return;
  const std::vector<Piece> pieces = reading.pieces();
  std::vector<Vec2> both = pointsOf(pieces[first].ink);
  std::ranges::copy(pointsOf(pieces[second].ink), std::back_inserter(both));
  const double apart = roughnessOf(std::array{pieces[first], pieces[second]});
  if (mayContinue(pieces[first], pieces[second]) &&
      fitError(fitShape(reading.kinds[first], both), both) < 1.5 * apart + 1) {
    std::ranges::replace(reading.strokes.front().owners, second, first);
  }
}

Reading readInParts(const Networks& networks, const Stroke& stroke, int depth, Care care = Care::Quick) {
  Reading whole = readWindow(networks, {stroke}, care);
  const Stroke& samples = whole.strokes.front().samples;
  const std::vector<Run> runs = runsOf(whole.strokes.front());
  const bool blot = lengthOf(stroke) > kLongestTangle * boundsOf(stroke).longSide();
  if (depth == kDeepestSplit || blot || !isTooRich(runs, Window(boundsOf(stroke)))) return whole;

  const size_t cut = cutOf(runs);
  const auto [before, after] =
      cutAt(stroke, samples[cut],
            lengthOf(stroke) * static_cast<double>(cut) / static_cast<double>(samples.size() - 1));
  Reading parts = readInParts(networks, before, depth + 1);
  const std::vector<int>& owners = parts.strokes.front().owners;
  const size_t firstAfter = append(parts, readInParts(networks, after, depth + 1));
  if (firstAfter < owners.size()) uniteIfOne(parts, owners[firstAfter - 1], owners[firstAfter]);
  if (runs.front().owner == runs.back().owner) {
    uniteIfOne(parts, runsOf(parts.strokes.front()).front().owner, owners.back());
  }
  return parts;
}

}  // namespace

Reading readWindow(const Networks& networks, const std::vector<Stroke>& strokes, Care care) {
  const Window window(boundsOf(strokes));
  return refit(
      care == Care::Thorough ? lookAt(networks, strokes, window) : Looks{networks.guess(strokes, window)},
      strokes, window);
}

std::vector<Piece> readStroke(const Networks& networks, const Stroke& stroke, Care care) {
  Reading reading = readInParts(networks, stroke, 0, care);
  makePlainer(reading);
  if (care == Care::Thorough) lookCloser(networks, stroke, reading);
  std::vector<Piece> pieces = reading.pieces();
  std::erase_if(pieces, [](const Piece& piece) { return piece.ink.empty() || isDegenerate(piece.shape); });
  if (pieces.size() == 1) pieces.front().wholeStroke = true;
  return pieces;
}

}  // namespace inkcad
