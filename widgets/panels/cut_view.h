#pragma once

#include <QWidget>

#include "core/cut/report.h"

namespace inkcad {

/// A picture of what will be cut, with the findings marked and what is left out in grey.
class CutView : public QWidget {
 public:
  explicit CutView(const Drawing& drawing, QWidget* parent = nullptr);

  void setOptions(const CutOptions& options);

  const CutReport& report() const { return report_; }
  QColor colourOf(Finding::Topic topic) const;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  CutReport report_;
  std::vector<Stroke> looseInk_;
};

}  // namespace inkcad
