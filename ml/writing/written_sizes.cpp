#include "ml/writing/written_sizes.h"

#include <format>

#include "core/edit/impose.h"
#include "core/geometry/curves.h"
#include "core/sketch/dimension.h"
#include "ml/writing/meanings.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr double kSure = 0.93;
constexpr double kMostMisfit = 3;
constexpr double kLikelyNote =
    0.9;  // A size that is left as a note is only missed, but that too must be rare.

bool isNote(std::span<const LineReading> readings) {
  return !readings.front().size && readings.front().chance > kLikelyNote;
}

const LineReading& likeliestSize(std::span<const LineReading> readings) {
  return isNote(readings) || readings.front().size || readings.size() == 1 ? readings[0] : readings[1];
}

/// The edge of a round gets a point of its own to be measured to.
Ref pointAt(const Site& site, Sketch& sketch) {
  if (site.kind != SiteKind::Extreme) return site.ref;
  const Ref point{sketch.add(Primitive{site.shape, true})};
  sketch.add(Constraint{Quadrant, {point, site.ref}});
  return point;
}

Constraint betweenPoints(const Meaning& meaning, Sketch& sketch) {
  const auto& [from, to] = meaning.pointing.sites;
  const Line span{from.place(), to.place()};
  for (const Primitive& edge : sketch.primitives()) {
    const double tolerance = 1e-6 * meaning.drawn;
    if (isLine(edge.shape) && std::abs(lengthOf(edge.shape) - meaning.drawn) < tolerance &&
        shapeGap(edge.shape, span) < tolerance) {
      return {Length, {{edge.id}}};
    }
  }
  const Measure measure = meaning.pointing.measure;
  return {.type = Distance,
          .refs = {pointAt(from, sketch), pointAt(to, sketch)},
          .direction = measure == Measure::Aligned
                           ? Direction::Direct
                           : (measure == Measure::Horizontal ? Direction::Horizontal : Direction::Vertical)};
}

/// Labelled where it was written. It replaces a size that the same thing already has.
Constraint dimensionFor(const Meaning& meaning, Vec2 written, Sketch& sketch) {
  const auto& sites = meaning.pointing.sites;
  Constraint dimension =
      meaning.type == Distance ? betweenPoints(meaning, sketch) : Constraint{meaning.type, {sites[0].ref}};
  if (meaning.type == Angle) dimension.refs.push_back(sites[1].ref);
  dimension.value = meaning.value;
  dimension.label = written - anchorOf(sketch, dimension);
  if (const Constraint* same = findSameSize(sketch, dimension)) dimension.id = same->id;
  return dimension;
}

/// Makes as many rounds equal as the size counts: those of its kind that are nearest to it in radius.
/// Returns a doubt, if there are too few.
std::string applyCount(const Meaning& meaning, int count, Sketch& sketch) {
  constexpr double kMostUnlike = 0.6;  // The logarithm of the ratio of two radii.
  const Site& site = meaning.pointing.sites[0];
  if (count == 1 || !isRound(site.shape)) return {};
  std::vector<std::pair<double, Id>> fellows;
  for (const Primitive& other : sketch.primitives()) {
    if (kindOf(other.shape) != kindOf(site.shape) || other.construction != site.construction ||
        other.id == site.ref.primitive)
      continue;
    const double unlike = std::abs(std::log(circleOf(other.shape).radius / circleOf(site.shape).radius));
    if (unlike < kMostUnlike) fellows.emplace_back(unlike, other.id);
  }
  std::ranges::sort(fellows);
  std::vector<Constraint> equal;
  for (const auto& [unlike, id] : fellows | std::views::take(count - 1))
    equal.push_back({Equal, {site.ref, {id}}});
  try {
    sketch = impose(sketch, equal).sketch;
  } catch (const Conflict&) {
    return "the others cannot be made equal to it";
  }
  return std::ssize(fellows) + 1 < count ? std::format("only {} like it were found", fellows.size() + 1) : "";
}

std::string doubtAbout(std::span<const Meaning> meanings, std::span<const LineReading> readings) {
  const Meaning& best = meanings.front();
  if (best.chance < kSure) {
    const Meaning& other = meanings[1];
    if (other.reading.size != best.reading.size) return "it may be " + other.reading.text;
    return other.value == best.value ? "it may measure something else" : "it may be in another unit";
  }
  if (best.misfit > kMostMisfit) return "it is far out of proportion with the drawing";
  if (best.reading.size && best.reading.size->thousands) return "its comma was taken as a decimal point";
  const bool mayBeNote =
      std::ranges::any_of(readings, [](const LineReading& r) { return !r.size && r.chance > 1 - kSure; });
  return mayBeNote ? "it is hard to read" : "";
}

/// The document's unit, and those that the other sizes name.
std::vector<double> unitsAmong(std::span<const std::vector<LineReading>> lines, Unit own) {
  std::vector units{millimetresIn(own)};
  for (const std::vector<LineReading>& readings : lines) {
    const double unit = readings.front().size.value_or(SizeText{}).unit;
    if (unit > 0 && std::ranges::count(units, unit) == 0) units.push_back(unit);
  }
  return units;
}

Writing listed(const LineReading& reading, const Inscription& inscription, double pixel) {
  return {reading.text, reading.size ? std::optional(reading.size->value) : std::nullopt,
          boundsOf(inscription.text).center() * pixel};
}

/// Fills in each writing's dimension, or else the reason.
Drawing withSizesApplied(Drawing drawing, std::span<const std::vector<Meaning>> meanings,
                         std::span<Writing> writings, std::string& remark) {
  const Sketch unsized = drawing.sketch;
  std::vector<size_t> sized;
  std::vector<Constraint> dimensions;
  for (size_t i = 0; i < meanings.size(); ++i) {
    if (meanings[i].empty()) continue;
    sized.push_back(i);
    dimensions.push_back(dimensionFor(meanings[i].front(), writings[i].at, drawing.sketch));
  }
  if (sized.empty()) return drawing;
  try {
    for (const size_t i : sized) {
      const Meaning& meaning = meanings[i].front();
      const std::string doubt =
          applyCount(meaning, meaning.reading.size.value_or(SizeText{}).count, drawing.sketch);
      if (!doubt.empty()) writings[i].doubt = doubt;
    }
    const Sized result = driveSizes(drawing, dimensions);
    drawing = applied(drawing, result.edited);
    remark = result.edited.remark;
    for (size_t k = 0; k < sized.size(); ++k) {
      Writing& writing = writings[sized[k]];
      const Constraint* dimension = drawing.sketch.findConstraint(result.ids[k]);
      const bool holds = dimension != nullptr && std::abs(dimension->value / dimensions[k].value - 1) < 1e-6;
      writing.dimension = holds ? result.ids[k] : 0;
      if (!holds) writing.doubt = "it conflicts with other sizes, and was not applied";
    }
  } catch (const Error& error) {
    drawing.sketch = unsized;
    for (const size_t i : sized) writings[i].doubt = std::format("it was not applied ({})", error.what());
  }
  return drawing;
}

}  // namespace

Writing writingOf(const Inscription& inscription, double pixel) {
  return listed(likeliestSize(inscription.readings), inscription, pixel);
}

Inscribed withWrittenSizes(const WritingNetworks& networks, const Drawing& drawing, const WrittenInk& written,
                           const SizingOptions& options) {
  const auto& [inscriptions, marks, ink] = written;
  std::vector<std::vector<LineReading>> lines;
  std::vector<TextLine> texts;
  for (const Inscription& inscription : inscriptions) {
    const LineReading& reading = likeliestSize(lines.emplace_back(inscription.readings));
    texts.push_back(
        {inscription.text, reading.direction, reading.size ? reading.size->kind : SizeKind::Note});
  }
  const auto pointings = pointingsOf(networks, drawing.sketch, options.pixel, texts, marks);
  const std::vector<double> units = unitsAmong(lines, options.unit);
  std::vector<std::vector<Meaning>> meanings(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!isNote(lines[i])) meanings[i] = meaningsOf(lines[i], pointings[i], units);
  }
  weighByProportion(meanings, drawing.trueSize);

  std::vector<Writing> writings;
  for (size_t i = 0; i < lines.size(); ++i) {
    const LineReading& reading = meanings[i].empty() ? likeliestSize(lines[i]) : meanings[i].front().reading;
    Writing& writing = writings.emplace_back(listed(reading, inscriptions[i], options.pixel));
    if (!reading.size) continue;
    writing.doubt =
        meanings[i].empty() ? "nothing near it can have this size" : doubtAbout(meanings[i], lines[i]);
  }
  Inscribed result{drawing};
  if (!options.asDrawn) result.drawing = withSizesApplied(drawing, meanings, writings, result.remark);
  for (size_t i = 0; i < writings.size(); ++i) {
    writings[i].at = writings[i].at * (result.drawing.scale / drawing.scale);
    for (const size_t stroke : inscriptions[i].strokes) {
      writings[i].dimension == 0 ? writings[i].ink.push_back(ink[stroke])
                                 : result.drawing.ink.remove(ink[stroke]);
    }
    result.writings.push_back(result.drawing.writing.add(writings[i]));
  }
  return result;
}

}  // namespace inkcad
