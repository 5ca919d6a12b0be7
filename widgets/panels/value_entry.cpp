#include "widgets/panels/value_entry.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>

#include "widgets/paint/numbers.h"

namespace inkcad {

ValueEntry::ValueEntry(Stage& stage, Sizing& sizing, QWidget* canvas)
    : QLineEdit(canvas), stage_(stage), sizing_(sizing), keypad_(new QFrame(canvas)) {
  setAlignment(Qt::AlignCenter);
  setAccessibleName(tr("Size"));
  setAttribute(Qt::WA_NoMousePropagation);
  buildKeypad();
  connect(this, &QLineEdit::returnPressed, this, &ValueEntry::submit);
  connect(this, &QLineEdit::textEdited, this, &ValueEntry::refresh);
  connect(&sizing, &Sizing::changed, this, &ValueEntry::refresh);
  connect(&stage, &Stage::frameChanged, this, &ValueEntry::refresh);
  refresh();
}

void ValueEntry::buildKeypad() {
  constexpr int kKeySide = 40;
  keypad_->setObjectName("keypad");
  keypad_->setFrameShape(QFrame::StyledPanel);
  keypad_->setAutoFillBackground(true);
  // Or a key would give the focus to the canvas, and the measured value would no longer be selected.
  keypad_->setFocusPolicy(Qt::ClickFocus);
  keypad_->setFocusProxy(this);
  keypad_->setCursor(Qt::ArrowCursor);
  keypad_->setAttribute(Qt::WA_NoMousePropagation);
  auto* grid = new QGridLayout(keypad_);
  grid->setSpacing(3);
  grid->setContentsMargins(6, 6, 6, 6);
  const auto add = [&](const QString& text, int row, int column, int width, const auto& press) {
    auto* key = new QPushButton(text, keypad_);
    key->setFocusPolicy(Qt::NoFocus);
    key->setFixedSize(width * (kKeySide + 3) - 3, kKeySide - 4);
    connect(key, &QPushButton::clicked, this, press);
    grid->addWidget(key, row, column, 1, width);
  };
  const QStringList keys{"7", "8", "9", "/", "4", "5", "6", "×", "1", "2", "3", "-", "0", ".", "in", "+"};
  for (int i = 0; i < keys.size(); ++i)
    add(keys[i], i / 4, i % 4, 1, [this, text = keys[i]] { insert(text); });
  add(QStringLiteral("←"), 4, 0, 1, [this] { backspace(); });
  add(QStringLiteral("mm"), 4, 1, 1, [this] { insert(QStringLiteral("mm")); });
  add(tr("Esc"), 4, 2, 1, [this] { stage_.select({}); });
  add(tr("OK"), 4, 3, 1, [this] { submit(); });
  keypad_->adjustSize();
}

bool ValueEntry::submit() try {
  sizing_.answer(text(), isModified());
  return true;
} catch (const Error& error) {
  emit rejected(QString::fromUtf8(error.what()));
  return false;
}

/// Until something is typed, Delete and the tools' letters keep their meaning.
bool ValueEntry::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && !isModified()) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Delete || (key >= Qt::Key_A && key <= Qt::Key_Z)) return false;
  }
  return QLineEdit::event(event);
}

void ValueEntry::refresh() {
  const std::optional label = sizing_.isAsking() ? sizing_.label() : std::nullopt;
  if (!label) {
    if (!isHidden()) parentWidget()->setFocus();
    hide();
    keypad_->hide();
    return;
  }
  if (std::exchange(subject_, stage_.selection()) != stage_.selection() || isHidden() || !isModified()) {
    setText(valueText(label->dimension, stage_.frame().unit));
    selectAll();
  }
  // The next thing to be picked may lie under it.
  setAttribute(Qt::WA_TransparentForMouseEvents, !isModified());
  setGeometry(
      boxAround(label->box.center(),
                QSizeF(std::max(64, fontMetrics().horizontalAdvance(text()) + 24), sizeHint().height() + 2))
          .toRect());
  if (isHidden()) placeKeypad();
  show();
  keypad_->show();
  setFocus();
}

/// In the corner where it hides the least.
void ValueEntry::placeKeypad() {
  const QRect room = parentWidget()->rect().adjusted(8, 56, -8, -24);
  const QRectF drawn = stage_.frame().toScreen(stage_.sketch().bounds());
  const int right = room.right() - keypad_->width();
  const int bottom = room.bottom() - keypad_->height();
  keypad_->move(
      std::ranges::min({QPoint(right, bottom), {room.left(), bottom}, {right, room.top()}, room.topLeft()},
                       {}, [&](QPoint corner) {
                         const QRect box(corner, keypad_->size());
                         const QRectF hidden = drawn & box;
                         return std::pair{box.intersects(geometry()), hidden.width() * hidden.height()};
                       }));
}

}  // namespace inkcad
