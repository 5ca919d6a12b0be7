#include "widgets/panels/value_entry.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>

#include "core/sketch/dimension.h"
#include "core/sketch/typed_size.h"
#include "widgets/paint/numbers.h"

namespace inkcad {
namespace {

QString signOf(ConstraintType type) { return QChar(type == ConstraintType::Radius ? u'R' : u'Ø'); }

bool isPlainD(const QKeyEvent& key) { return key.key() == Qt::Key_D && key.modifiers() == Qt::NoModifier; }

}  // namespace

ValueEntry::ValueEntry(Stage& stage, Sizing& sizing, QWidget* canvas)
    : QLineEdit(canvas),
      stage_(stage),
      sizing_(sizing),
      keypad_(new QFrame(canvas)),
      sign_(new QLabel(this)) {
  sign_->setObjectName("sign");
  canvas->installEventFilter(this);
  setAlignment(Qt::AlignCenter);
  setAccessibleName(tr("Size"));
  setAttribute(Qt::WA_NoMousePropagation);
  buildKeypad();
  connect(this, &QLineEdit::returnPressed, this, &ValueEntry::submit);
  connect(this, &QLineEdit::textEdited, this, &ValueEntry::takeSign);
  connect(&sizing, &Sizing::declined, this, &ValueEntry::rejected);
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
    return key;
  };
  const QStringList keys{"7", "8", "9", "/", "4", "5", "6", "×", "1", "2", "3", "-", "0", ".", "in", "+"};
  for (int i = 0; i < keys.size(); ++i)
    add(keys[i], i / 4, i % 4, 1, [this, text = keys[i]] { insert(text); });
  add(QStringLiteral("←"), 4, 0, 1, [this] { backspace(); });
  add(QStringLiteral("mm"), 4, 1, 1, [this] { insert(QStringLiteral("mm")); });
  add(tr("Esc"), 4, 2, 1, [this] { stage_.select({}); });
  add(tr("OK"), 4, 3, 1, [this] { submit(); });
  for (const ConstraintType type : {ConstraintType::Radius, ConstraintType::Diameter}) {
    signKeys_ << add(signOf(type), 5, type == ConstraintType::Radius ? 0 : 2, 2,
                     [this, type] { sizing_.measureAs(type); });
  }
}

bool ValueEntry::submit() try {
  sizing_.answer(text(), isModified());
  return true;
} catch (const Error& error) {
  emit rejected(QString::fromUtf8(error.what()));
  return false;
}

bool ValueEntry::isBegunBy(const QString& text) {
  const std::string letters = text.toStdString();
  std::string_view rest = letters;
  return text.size() == 1 &&
         (text[0].isDigit() || QStringLiteral(".,(").contains(text) || takeRoundSign(rest));
}

/// Until something is typed, Delete and the tools' letters keep their meaning, except for a round's D.
bool ValueEntry::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && !isModified()) {
    const auto& key = *static_cast<QKeyEvent*>(event);
    const bool isCommand = key.key() == Qt::Key_Delete || (key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z);
    afterToolKey_ = afterToolKey_ && isBegunBy(key.text());
    if (isCommand && (key.key() != Qt::Key_D || !isRound())) return false;
  }
  return QLineEdit::event(event);
}

/// D takes the Size tool, and also begins `d12`. Only what follows it says which was meant.
bool ValueEntry::eventFilter(QObject* /*canvas*/, QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto& key = *static_cast<QKeyEvent*>(event);
    afterToolKey_ = isPlainD(key) || (afterToolKey_ && isBegunBy(key.text()));
  } else if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::TabletPress) {
    afterToolKey_ = false;
  }
  return false;
}

bool ValueEntry::isRound() const { return sizing_.offered() && isRadial(sizing_.offered()->type); }

/// A sign that is typed moves out of the text, to stand in front of it.
void ValueEntry::takeSign() {
  const std::string typed = text().toStdString();
  std::string_view rest = typed;
  const bool followsD = std::exchange(afterToolKey_, false);
  if (const std::optional type = isRound() ? takeRoundSign(rest) : std::nullopt) {
    setText(QString::fromUtf8(rest));
    setModified(!rest.empty());
    sizing_.measureAs(*type);
  } else if (followsD && isRound()) {
    sizing_.measureAs(ConstraintType::Diameter);
    emit toolKeyWasSign();
  }
  refresh();
}

void ValueEntry::showSign() {
  constexpr int kInset = 6;
  sign_->setText(isRound() ? signOf(sizing_.offered().value_or(Constraint{}).type) : QString());
  sign_->setGeometry(kInset, 0, sign_->sizeHint().width(), height());
  sign_->setVisible(isRound());
  setTextMargins(isRound() ? sign_->width() : 0, 0, 0, 0);
  for (QWidget* key : std::as_const(signKeys_)) key->setVisible(isRound());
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
  setGeometry(boxAround(label->box.center(),
                        QSizeF(std::max(64, fontMetrics().horizontalAdvance(text()) + (isRound() ? 36 : 24)),
                               sizeHint().height() + 2))
                  .toRect());
  showSign();
  const QSize before = keypad_->size();
  keypad_->layout()->activate();
  keypad_->adjustSize();
  if (isHidden() || keypad_->size() != before) placeKeypad();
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
