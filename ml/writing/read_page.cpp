#include "ml/writing/read_page.h"

#include "ml/recognise/recogniser.h"

namespace inkcad {

Drawing withInscriptions(const Networks& networks, Drawing drawing, const Page& page, const SortedInk& sorted,
                         const SizingOptions& options) {
  std::vector<Stroke> marks;
  std::vector<Id> ink(page.strokes.size());
  for (size_t i = 0; i < page.strokes.size(); ++i) {
    if (sorted.roles[i] == InkRole::Part) continue;
    if (sorted.roles[i] == InkRole::Mark) marks.push_back(page.strokes[i]);
    ink[i] = drawing.ink.add({std::make_shared<const Stroke>(scaled(page.strokes[i], options.pixel))});
  }
  return withWrittenSizes(networks.writing(), drawing, {sorted.inscriptions, marks, ink}, options).drawing;
}

Drawing readPage(const Networks& networks, const Page& page, const SizingOptions& options,
                 const std::function<bool(double)>& goOn) {
  const SortedInk sorted = sortInk(networks.writing(), page);
  Drawing drawing;
  for (size_t i = 0; i < page.strokes.size(); ++i) {
    if (goOn && !goOn(static_cast<double>(i) / static_cast<double>(page.strokes.size()))) return drawing;
    if (sorted.roles[i] != InkRole::Part) continue;
    drawing =
        addStroke(networks, std::move(drawing), {scaled(page.strokes[i], options.pixel), options.pixel});
  }
  return withInscriptions(networks, std::move(drawing), page, sorted, options);
}

}  // namespace inkcad
