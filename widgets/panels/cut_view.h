#pragma once

#include <QWidget>

#include "core/cut/cut_job.h"
#include "core/cut/faults.h"
#include "core/ink/drawing.h"

namespace inkcad {

/// A picture of what will be cut, with the faults marked and what is left out in grey.
class CutView : public QWidget {
 public:
  enum class Mark : std::uint8_t { OpenEnd, Overlap, Crossing, Unsized, LeftOut };

  explicit CutView(const Drawing& drawing, QWidget* parent = nullptr);

  /// Nothing if the options allow no cut.
  void setJob(std::optional<CutJob> job);

  size_t count(Mark mark) const;
  QColor colourOf(Mark mark) const;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Sketch sketch_;
  std::vector<Stroke> looseInk_;
  Faults faults_;
  std::vector<Id> unsized_;
  std::optional<CutJob> job_;
};

}  // namespace inkcad
