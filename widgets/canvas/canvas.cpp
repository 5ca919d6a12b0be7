#include "widgets/canvas/canvas.h"

#include <QCoreApplication>
#include <QKeyEvent>

#include "widgets/paint/geometry.h"
#include "widgets/paint/welcome.h"
#include "widgets/panels/value_entry.h"

namespace inkcad {
namespace {

using Phase = PointerEvent::Phase;
using Purpose = PointerEvent::Purpose;

/// A pen skids a little as it taps. A dab is as small, but travels further as it fills itself in.
/// A resting pen trembles, so steps of less than a pixel do not add up.
bool isTap(const std::vector<PointerEvent>& events) {
  Stroke path;
  for (const PointerEvent& event : events) {
    const Vec2 at{event.at.x(), event.at.y()};
    if (path.empty() || distance(at, path.back().at) > 1.5) path.push_back({at});
  }
  return boundsOf(path).longSide() < 6 && lengthOf(path) < 9;
}

Qt::CursorShape cursorFor(Tool tool) { return tool == Tool::Select ? Qt::ArrowCursor : Qt::CrossCursor; }

}  // namespace

Canvas::Canvas(QWidget* parent) : QWidget(parent), entry_(new ValueEntry(stage_, sizing_, this)) {
  connect(&stage_, &Stage::strokeFinished, this,
          [this](const PenStroke& stroke) { lastStroke_ = stroke.samples; });
  // Qt would merge pointer samples that arrive together, and corners would be lost.
  QCoreApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, false);
  QCoreApplication::setAttribute(Qt::AA_CompressTabletEvents, false);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAttribute(Qt::WA_AcceptTouchEvents);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setTabletTracking(true);
  setCursor(Qt::CrossCursor);
  setMinimumSize(320, 320);
  connect(&stage_, &Stage::looksChanged, this, qOverload<>(&QWidget::update));
  connect(&stage_, &Stage::looksChangedIn, this, qOverload<const QRect&>(&QWidget::update));
  connect(&sizing_, &Sizing::changed, this, qOverload<>(&QWidget::update));
  connect(&stage_, &Stage::sketchChanged, this, [this] { hover({}); });
  connect(entry_, &ValueEntry::rejected, this, &Canvas::rejected);
  connect(entry_, &ValueEntry::toolKeyWasSign, this, [this] {
    tools_.goBack();
    setCursor(cursorFor(tool()));
    emit toolChanged();
  });
}

// The entry refers to members, which go before a widget's children do.
Canvas::~Canvas() { delete entry_; }

void Canvas::setTool(Tool tool) {
  submitTyping();
  tools_.choose(tool);
  hover({});
  setCursor(cursorFor(tool));
  emit toolChanged();
}

void Canvas::setPreview(std::vector<Shape> shapes) {
  if (gesture_ && gesture_->isInk()) stage_.setPreview(std::move(shapes));
}

void Canvas::zoomBy(double factor) {
  Viewport zoomed = stage_.viewport();
  zoomed.zoom(factor, QRectF(rect()).center());
  if (!gesture_) stage_.setViewport(zoomed);
}

void Canvas::zoomToFit() {
  if (!gesture_) stage_.zoomToFit();
}

void Canvas::submitTyping() {
  if (entry_->hasTyping()) entry_->submit();
}

void Canvas::escape() {
  if (gesture_) {
    gesture_.reset();
  } else if (stage_.selection().empty()) {
    setTool(Tool::Draw);
  } else {
    stage_.select({});
  }
  stage_.dismissChips();
}

bool Canvas::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
      takePointer(static_cast<QSinglePointEvent&>(*event));
      return true;
    case QEvent::Wheel:
    case QEvent::NativeGesture:
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd: {
      // A stroke keeps the view that it began in, and the hand that holds a pen rests on the screen.
      const bool palm =
          event->type() == QEvent::TouchUpdate &&
          pointer_.isPenNear(static_cast<double>(static_cast<QInputEvent*>(event)->timestamp()));
      const Viewport moved = navigation_.follow(stage_.viewport(), *event);
      if (!gesture_ && undecided_.empty() && !palm) stage_.setViewport(moved);
      event->accept();
      return true;
    }
    case QEvent::Leave:
      hover({});
      break;
    default:
      break;
  }
  return QWidget::event(event);
}

/// A digit begins the size that is on offer, or that of a curve just drawn. F1 and up pick other readings.
void Canvas::keyPressEvent(QKeyEvent* event) {
  const QString text = event->text();
  const bool beginsNumber = ValueEntry::isBegunBy(text);
  if (beginsNumber && !gesture_ && stage_.selection().empty()) selectLatestCurve();
  if (sizing_.offered() &&
      (beginsNumber || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
    sizing_.ask();
    if (beginsNumber) entry_->insert(text);
  } else if (beginsNumber && !gesture_) {
    sizing_.decline(stage_.selection().refs);
  } else if (const auto chip = std::ranges::find(stage_.chips(), event->key() - Qt::Key_F1 + 1,
                                                 [](const Chip& any) { return any.alternative.key; });
             chip != stage_.chips().end()) {
    const Edit edit = chip->alternative.edit;
    emit stage_.editRequested(edit);
  } else {
    QWidget::keyPressEvent(event);
  }
}

/// Keys that follow stay in the window system's queue while the stroke is read.
void Canvas::selectLatestCurve() {
  if (!stage_.unread().empty()) emit needsStrokesRead();
  const KeptStroke* latest = stage_.drawing().ink.find(stage_.drawing().latest);
  if (latest != nullptr && latest->primitives.size() == 1) stage_.select(Selection::of(latest->primitives));
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
  Frame frame = stage_.frame();
  const QSize growth = size() - frame.size.toSize().expandedTo({0, 0});
  frame.viewport.pan(QPoint(growth.width() / 2, growth.height() / 2));
  frame.size = size();
  frame.font = font();
  stage_.setFrame(frame);
  emit resized();
}

/// Qt sends a pen's event again as the mouse's unless it is accepted. A hover needs that, because Qt works
/// out Enter and Leave, and so the cursor and the tooltips, from mouse events alone.
void Canvas::takePointer(QSinglePointEvent& event) {
  const std::vector<PointerEvent> taken = pointer_.take(event);
  for (const PointerEvent& pointer : taken) handle(pointer);
  const bool penHovers =
      event.type() == QEvent::TabletMove && event.buttons() == Qt::NoButton && !taken.empty();
  event.setAccepted(!penHovers);
}

void Canvas::handle(const PointerEvent& event) {
  const QRect swept = QRectF(std::exchange(lastPlace_, event.at), event.at)
                          .normalized()
                          .adjusted(-3, -3, 3, 3)
                          .toAlignedRect();
  if (event.phase == Phase::Hover) {
    hover(event.at);
    emit pointerMoved(stage_.viewport().toSketch(event.at));
    return;
  }
  if (event.phase == Phase::Press) {
    hover({});
    emit contactChanged(true);
    if (event.purpose != Purpose::Pan) emit pressed();
  }
  if (gesture_) {
    gesture_->move(event);
    update(gesture_->isInk() ? swept : rect());
  } else if (event.phase == Phase::Press || !undecided_.empty()) {
    undecided_.push_back(event);
    if (event.purpose == Purpose::Pan || event.purpose == Purpose::Erase || !isTap(undecided_)) beginStroke();
  }
  if (event.phase != Phase::Release) return;
  if (!undecided_.empty() && isDecimalPoint(undecided_.front())) beginStroke();
  if (!undecided_.empty()) tap(std::exchange(undecided_, {}).front());
  if (const std::unique_ptr finished = std::move(gesture_)) finished->finish();
  emit contactChanged(false);
  update();
}

/// A tap is ink if it comes just after and just beside a stroke of a digit's size, and means nothing else.
bool Canvas::isDecimalPoint(const PointerEvent& press) const {
  constexpr double kLargestDigit = 70;  // Pixels.
  constexpr double kLongestPauseMs = 1500;
  if (tool() != Tool::Draw || press.purpose != Purpose::UseTool || lastStroke_.empty()) return false;
  const QRectF digit = stage_.frame().toScreen(boundsOf(lastStroke_));
  const double size = std::max({digit.width(), digit.height(), 16.0});
  const bool follows = press.timeMs < lastStroke_.back().timeMs + kLongestPauseMs && size < kLargestDigit &&
                       digit.adjusted(-0.8 * size, -0.8 * size, 0.8 * size, 0.8 * size).contains(press.at);
  return follows && (std::ranges::any_of(stage_.drawing().writing.all(), &Writing::unfinished) ||
                     (stage_.pick(press.at).empty() && stage_.chipAt(press.at) == nullptr));
}

void Canvas::beginStroke() {
  const std::vector<PointerEvent> events = std::exchange(undecided_, {});
  const PointerEvent& press = events.front();
  if (press.purpose == Purpose::Pan) {
    gesture_ = panGesture(stage_, press.at);
  } else {
    submitTyping();
    gesture_ = press.purpose == Purpose::Erase ? eraseGesture(stage_, press.at) : tools_.stroke(press);
  }
  if (!gesture_) return;
  for (const PointerEvent& event : events) gesture_->move(event);
  update();
}

void Canvas::tap(const PointerEvent& press) try {
  if (!entry_->hasTyping()) {
    tools_.tap(press);
    return;
  }
  // The value may move everything, so this tap can mean no more than "done".
  if (tool() == Tool::Size && sizing_.isNew() && !sizing_.isPlaced() && stage_.pick(press.at).empty()) {
    sizing_.place(stage_.viewport().toSketch(press.at));
  }
  entry_->submit();
} catch (const Error& error) {
  emit rejected(QString::fromUtf8(error.what()));
}

void Canvas::hover(std::optional<QPointF> at) {
  const Chip* chip = at ? stage_.chipAt(*at) : nullptr;
  const std::optional snip = at && tool() == Tool::Trim ? tools_.snipAt(*at) : std::nullopt;
  const std::optional stretch = snip ? std::optional(stretchAt(stage_.sketch(), *snip)) : std::nullopt;
  const std::optional box = chip != nullptr ? std::optional(chip->box) : std::nullopt;
  if (stretch != hoveredStretch_ || box != hoveredChip_) update();
  hoveredStretch_ = stretch;
  hoveredChip_ = box;
  stage_.hover(at && chip == nullptr && tool() != Tool::Trim ? stage_.pick(*at) : Selection{});
}

void Canvas::paintOffers(QPainter& painter, const Theme& theme) {
  if (const std::optional label = sizing_.label()) {
    paintLabel(painter, *label, stage_.viewport(), theme.selected, theme.paper);
    painter.drawRoundedRect(label->box.adjusted(-0.5, -0.5, 0.5, 0.5), 4, 4);
  }
  for (const Chip& chip : stage_.chips())
    paintChip(painter, chip, chip.box == hoveredChip_, stage_.viewport(), theme);
  painter.setPen(roundPen(theme.fault, 4));
  if (hoveredStretch_) paintShape(painter, stage_.viewport(), *hoveredStretch_);
}

void Canvas::paintEvent(QPaintEvent* event) {
  const Theme& theme = Theme::of(palette());
  QPainter painter(this);
  painter.setClipRect(event->rect());
  painter_.paint(painter, stage_, theme);
  const bool blank = stage_.drawing().sameWork({}) && stage_.unread().empty();
  if (blank && !(gesture_ && gesture_->isInk())) paintWelcome(painter, rect(), theme);
  if (&stage_.sketch() == &stage_.drawing().sketch) paintOffers(painter, theme);
  if (gesture_) gesture_->paint(painter, theme);
}

}  // namespace inkcad
