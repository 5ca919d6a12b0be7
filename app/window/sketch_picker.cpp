#include "app/window/sketch_picker.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QVBoxLayout>

#include "widgets/paint/geometry.h"
#include "widgets/paint/numbers.h"

namespace inkcad {
namespace {

constexpr QSize kThumbnailSize(112, 84);

QIcon thumbnailOf(const Sketch& sketch, const QWidget& window) {
  const Theme& theme = Theme::of(window.palette());
  QPixmap picture(kThumbnailSize * window.devicePixelRatio());
  picture.setDevicePixelRatio(window.devicePixelRatio());
  picture.fill(theme.paper);
  Viewport viewport;
  viewport.fit(sketch.bounds(), kThumbnailSize);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Primitive& primitive : sketch.primitives()) {
    painter.setPen(primitive.construction ? dashedPen(theme.construction, 1) : roundPen(theme.defined, 1.2));
    paintShape(painter, viewport, primitive.shape);
  }
  painter.end();
  return picture;
}

}  // namespace

const Input* pickSketch(std::span<const Input> sketches, Unit unit, QWidget* window) {
  QDialog dialog(window);
  dialog.setWindowTitle(QDialog::tr("Open"));
  dialog.resize(420, 480);
  auto* list = new QListWidget;
  list->setIconSize(kThumbnailSize);
  list->setSpacing(2);
  for (const Input& input : sketches) {
    const Sketch& sketch = std::get<SavedDocument>(input.content).drawing.sketch;
    const QString extent = sketch.bounds().empty() ? QDialog::tr("Empty") : extentText(sketch.bounds(), unit);
    list->addItem(new QListWidgetItem(thumbnailOf(sketch, *window),
                                      QString::fromStdString(input.name) + u'\n' + extent));
  }
  list->setCurrentRow(0);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  auto* column = new QVBoxLayout(&dialog);
  column->addWidget(new QLabel(QDialog::tr("This Part Studio has several sketches. Pick one.")));
  column->addWidget(list);
  column->addWidget(buttons);
  QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return dialog.exec() == QDialog::Accepted ? &sketches[list->currentRow()] : nullptr;
}

}  // namespace inkcad
