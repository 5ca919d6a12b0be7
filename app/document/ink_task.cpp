#include "app/document/ink_task.h"

#include "ml/writing/read_page.h"

namespace inkcad {

Document::Task inkTask(std::vector<Stroke> strokes, Unit unit) {
  return [page = Page{std::move(strokes)}, unit](const Networks& networks,
                                                 const std::function<bool(double)>& goOn) -> Edit {
    auto read = std::make_shared<const Drawing>(readPage(networks, page, {.unit = unit}, goOn));
    return [read](const Drawing&) { return Edited{.opened = read}; };
  };
}

}  // namespace inkcad
