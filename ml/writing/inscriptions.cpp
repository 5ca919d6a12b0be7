#include "ml/writing/inscriptions.h"

#include <map>

namespace inkcad {
namespace {

constexpr size_t kMostStrokes = 112;  // The role network has seen no more at once.
constexpr double kFurthest = 1500;    // Pixels; nor any that lay further apart.

/// What the role network says of one stroke.
struct Verdict {
  InkRole role = InkRole::Part;
  std::vector<double> directions;
  std::map<size_t, float> links;  ///< For writing, the log-odds that each other stroke goes with it.
};

Verdict verdictOn(size_t token, const LayoutOdds& odds, std::span<const size_t> shown,
                  std::optional<InkRole> known) {
  const std::vector<double> roles = softmax(odds.of(token).first(kInkRoleCount));
  const auto chanceOf = [&](InkRole role) { return roles[static_cast<size_t>(role)]; };
  Verdict verdict{.directions = softmax(odds.of(token).subspan(kInkRoleCount))};
  const InkRole other =
      chanceOf(InkRole::Writing) > chanceOf(InkRole::Mark) ? InkRole::Writing : InkRole::Mark;
  verdict.role = known.value_or(chanceOf(InkRole::Part) >= 0.5 ? InkRole::Part : other);
  if (verdict.role != InkRole::Writing) return verdict;
  for (size_t i = 0; i < shown.size(); ++i) verdict.links[shown[i]] = odds.of(token, i, 0);
  return verdict;
}

/// A large page is shown a neighbourhood at a time, of which only the inner half is judged.
std::vector<Verdict> verdictsOn(const WritingNetworks& networks, const Page& page,
                                std::span<const std::optional<InkRole>> known) {
  std::vector<Bounds> boxes;
  for (const Stroke& stroke : page.strokes) boxes.push_back(boundsOf(stroke));
  std::vector<Verdict> verdicts(boxes.size());
  for (size_t focus = 0; focus < boxes.size(); ++focus) {
    if (!verdicts[focus].directions.empty()) continue;
    const Vec2 start = page.strokes[focus].front().at;
    std::vector<size_t> near = nearestBoxes(boxes, {start, start}, kMostStrokes);
    if (std::ranges::count(near, focus) == 0) near.front() = focus;
    std::erase_if(near, [&](size_t i) { return norm(boxes[i].gapTo(boxes[focus])) > kFurthest; });
    std::vector<size_t> shown = near;
    std::ranges::sort(shown);
    Page part{.ordered = page.ordered};
    for (const size_t i : shown) {
      part.strokes.push_back(page.strokes[i]);
      if (!page.hints.empty()) part.hints.push_back(page.hints[i]);
    }
    const LayoutOdds odds = networks.roles(tokensOf(part));
    for (size_t rank = 0; rank < near.size(); ++rank) {
      const size_t i = near[rank];
      const bool inner = i == focus || near.size() == boxes.size() || rank < kMostStrokes / 2;
      if (!inner || !verdicts[i].directions.empty()) continue;
      verdicts[i] = verdictOn(static_cast<size_t>(std::ranges::lower_bound(shown, i) - shown.begin()), odds,
                              shown, known.empty() ? std::nullopt : known[i]);
    }
  }
  return verdicts;
}

/// Groups strokes by the mean log-odds of their links.
class Grouper {
 public:
  explicit Grouper(const std::vector<Verdict>& verdicts) : verdicts_(verdicts) {}

  /// From the surest link down, two lines become one if their strokes mostly go together.
  std::map<size_t, std::vector<size_t>> lines() const {
    std::map<size_t, std::vector<size_t>> lines;
    std::vector<size_t> lineOf(verdicts_.size());
    std::vector<std::tuple<float, size_t, size_t>> links;
    for (size_t i = 0; i < verdicts_.size(); ++i) {
      if (verdicts_[i].role != InkRole::Writing) continue;
      lines[lineOf[i] = i] = {i};
      for (const auto& [other, odds] : verdicts_[i].links) {
        if (odds > 0 && verdicts_[other].role == InkRole::Writing) links.emplace_back(odds, i, other);
      }
    }
    std::ranges::sort(links, std::greater{});
    for (const auto& [odds, a, b] : links) {
      const auto [kept, gone] = std::minmax({lineOf[a], lineOf[b]});
      if (kept == gone || affinity(lines[kept], lines[gone]) + affinity(lines[gone], lines[kept]) < 0)
        continue;
      for (const size_t i : lines[gone]) lines[lineOf[i] = kept].push_back(i);
      lines.erase(gone);
    }
    return lines;
  }

  double affinity(std::span<const size_t> writing, std::span<const size_t> others) const {
    constexpr float kSurest = 6;
    double sum = 0;
    for (const size_t i : writing) {
      for (const size_t other : others) {
        const auto link = verdicts_[i].links.find(other);
        sum += link == verdicts_[i].links.end() ? -kSurest : std::clamp(link->second, -kSurest, kSurest);
      }
    }
    return sum / static_cast<double>(writing.size() * others.size());
  }

 private:
  const std::vector<Verdict>& verdicts_;
};

/// Dabs, dashes and rows of small holes look like points, strokes and noughts, which spell no size and no
/// word.
bool saysSomething(const Inscription& inscription) {
  constexpr double kLargestDab = 9;  // Pixels.
  const LineReading& reading = inscription.readings.front();
  return boundsOf(inscription.text).longSide() > kLargestDab &&
         (reading.size || reading.text.find_first_not_of("08O1I.,-?() ") != std::string::npos);
}

}  // namespace

std::vector<size_t> nearestBoxes(std::span<const Bounds> boxes, const Bounds& focus, size_t count) {
  std::vector<std::pair<double, size_t>> gaps;
  for (const Bounds& box : boxes) gaps.emplace_back(norm(focus.gapTo(box)), gaps.size());
  count = std::min(count, gaps.size());
  std::ranges::partial_sort(gaps, gaps.begin() + static_cast<std::ptrdiff_t>(count));
  std::vector<size_t> nearest;
  for (size_t i = 0; i < count; ++i) nearest.push_back(gaps[i].second);
  return nearest;
}

SortedInk sortInk(const WritingNetworks& networks, const Page& page,
                  std::span<const std::optional<InkRole>> known) {
  std::vector<Verdict> verdicts = verdictsOn(networks, page, known);
  const Grouper grouper(verdicts);
  SortedInk sorted;
  std::vector<std::pair<double, std::optional<size_t>>> owners(verdicts.size());
  for (auto& [first, line] : grouper.lines()) {
    std::ranges::sort(line);
    Inscription inscription{.strokes = line};
    std::vector<double> directions(kTextDirections);
    for (const size_t i : line) {
      inscription.text.push_back(page.strokes[i]);
      for (int k = 0; k < kTextDirections; ++k)
        directions[k] += verdicts[i].directions[k] / static_cast<double>(line.size());
    }
    inscription.readings = readLine(networks, inscription.text, directions, page.ordered);
    if (!saysSomething(inscription) && (known.empty() || !known[first])) {
      for (const size_t i : line) verdicts[i].role = InkRole::Part;
      continue;
    }
    for (const auto& [other, odds] : verdicts[first].links) {
      if (verdicts[other].role != InkRole::Mark) continue;
      const double affinity = grouper.affinity(line, std::array{other});
      if (affinity > owners[other].first) owners[other] = {affinity, sorted.inscriptions.size()};
    }
    sorted.inscriptions.push_back(std::move(inscription));
  }
  for (size_t i = 0; i < verdicts.size(); ++i) {
    sorted.roles.push_back(sorted.inscriptions.empty() ? InkRole::Part : verdicts[i].role);
    if (const std::optional owner = owners[i].second) {
      Inscription& inscription = sorted.inscriptions[*owner];
      inscription.marks.push_back(page.strokes[i]);
      inscription.strokes.insert(std::ranges::lower_bound(inscription.strokes, i), i);
    }
  }
  return sorted;
}

}  // namespace inkcad
