#include "app/window/status_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "app/document/document.h"
#include "widgets/canvas/canvas.h"
#include "widgets/paint/numbers.h"

namespace inkcad {
namespace {

QString hintFor(Canvas& canvas) {
  const Stage& stage = canvas.stage();
  const std::set<Id>& hovered = stage.hovered().constraints;
  if (const Constraint* constraint =
          hovered.empty() ? nullptr : stage.sketch().findConstraint(*hovered.begin())) {
    const QString name = QString::fromLatin1(nameOf(constraint->type));
    if (constraint->driven) return StatusBar::tr("%1, only measured").arg(name);
    return constraint->inferred ? StatusBar::tr("%1, inferred").arg(name) : name;
  }
  switch (canvas.tool()) {
    case Tool::Draw:
      return canvas.sizing().offered() ? StatusBar::tr("Type a size, or tap its label. Drag to move.")
                                       : StatusBar::tr("Draw. Scribble to erase. Tap to select.");
    case Tool::Select:
      return StatusBar::tr("Tap or box to select. Drag to move.");
    case Tool::Size:
      return StatusBar::tr("Tap one or two things and type the size. Tap empty canvas to place the label.");
    case Tool::Trim:
      break;
  }
  return StatusBar::tr("Tap or stroke through what is to go.");
}

QString freedomText(const Sketch& sketch, int degrees) {
  if (sketch.primitiveCount() == 0) return {};
  if (degrees == 0) return StatusBar::tr("Fully defined");
  return degrees == 1 ? StatusBar::tr("1 degree of freedom")
                      : StatusBar::tr("%1 degrees of freedom").arg(degrees);
}

/// Shows only during long work.
QWidget* progressOf(Document& document) {
  auto* both = new QWidget;
  auto* bar = new QProgressBar;
  auto* cancel = new QToolButton;
  cancel->setObjectName("cancel");
  cancel->setText(StatusBar::tr("Cancel"));
  bar->setFixedSize(200, 14);
  bar->setTextVisible(false);
  auto* row = new QHBoxLayout(both);
  row->setContentsMargins({});
  row->addWidget(bar);
  row->addWidget(cancel);
  both->hide();
  QObject::connect(cancel, &QToolButton::clicked, &document, &Document::cancel);
  QObject::connect(&document, &Document::progressed, both, [=](double share) {
    bar->setValue(static_cast<int>(100 * share));
    both->show();
  });
  QObject::connect(&document, &Document::changed, both, [both, &document] {
    if (!document.hasLongWork()) both->hide();
  });
  return both;
}

}  // namespace

StatusBar::StatusBar(Document& document, Canvas& canvas, QWidget* parent) : QStatusBar(parent) {
  const auto addLabel = [this](const char* name, int stretch) {
    auto* label = new QLabel(this);
    label->setObjectName(name);
    label->setContentsMargins(8, 0, 8, 0);
    label->setMinimumWidth(1);  // Or its text would set the window's least width.
    addPermanentWidget(label, stretch);
    return label;
  };
  QLabel* hint = addLabel("hint", 1);
  addPermanentWidget(progressOf(document));
  QLabel* place = addLabel("place", 0);
  QLabel* extent = addLabel("extent", 0);
  QLabel* freedom = addLabel("freedom", 0);
  Stage& stage = canvas.stage();

  const auto showHint = [hint, &canvas] { hint->setText(hintFor(canvas)); };
  connect(&stage, &Stage::hoverChanged, this, showHint);
  connect(&canvas.sizing(), &Sizing::changed, this, showHint);
  connect(&canvas, &Canvas::toolChanged, this, showHint);
  showHint();
  connect(&canvas, &Canvas::pointerMoved, this, [place, &stage](Vec2 at) {
    const auto text = [&](double v) {
      return QLocale().toString(v / millimetresIn(stage.frame().unit), 'f',
                                stage.frame().unit == Unit::Inch ? 2 : 1);
    };
    place->setText(tr("x %1   y %2").arg(text(at.x), text(at.y)));
  });
  const auto showExtent = [extent, &stage] {
    const Bounds bounds = stage.sketch().bounds();
    extent->setText(bounds.empty() ? QString() : extentText(bounds, stage.frame().unit));
  };
  connect(&stage, &Stage::sketchChanged, this, showExtent);
  connect(&stage, &Stage::frameChanged, this, showExtent);
  connect(&document, &Document::analysed, this, [freedom, &document] {
    if (const auto& found = document.freedom())
      freedom->setText(freedomText(document.sketch(), found->degrees));
  });
}

}  // namespace inkcad
