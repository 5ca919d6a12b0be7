#pragma once

#include <QDialog>

#include "core/cut/cut_job.h"
#include "core/ink/drawing.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace inkcad {

class CutView;

struct CutChoice {
  int format = 0;
  CutOptions options;

  /// Without its dot.
  QString ending() const;
};

/// Shows what will be cut, and asks how it is to be written.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(const Drawing& drawing, Unit unit, const CutChoice& last, QWidget* parent);

  CutChoice choice() const;

 private:
  void refresh();

  Unit unit_;
  CutView* view_;
  QLabel* extent_;
  QLabel* findings_;
  QComboBox* format_;
  QDoubleSpinBox* kerf_;
  QCheckBox* construction_;
  QCheckBox* splinesAsArcs_;
  QPushButton* accept_;
};

}  // namespace inkcad
