#include "widgets/canvas/canvas.h"

#include <QCoreApplication>
#include <QPainter>
#include <QWheelEvent>

#include "widgets/paint/colours.h"
#include "widgets/paint/geometry.h"
#include "widgets/paint/glyph.h"
#include "widgets/paint/grid.h"

namespace inkcad {
namespace {

using Phase = PointerEvent::Phase;

constexpr double kInkWidth = 1.6;

/// A pen skids a little as it taps. A dab is as small, but travels further as it fills itself in.
bool isTap(const PenStroke& stroke) {
  return boundsOf(stroke.samples).longSide() < 6 * stroke.pixel &&
         lengthOf(stroke.samples) < 9 * stroke.pixel;
}

}  // namespace

Canvas::Canvas(QWidget* parent) : QWidget(parent) {
  // Qt would merge pointer samples that arrive together, and corners would be lost.
  QCoreApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, false);
  QCoreApplication::setAttribute(Qt::AA_CompressTabletEvents, false);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMouseTracking(true);
  setTabletTracking(true);
  setCursor(Qt::CrossCursor);
  setMinimumSize(320, 240);
}

void Canvas::display(const Sketch& sketch, std::vector<Stroke> unread) {
  unread_ = std::move(unread);
  // The preview stays up until the result replaces it, so that nothing blinks at pen-up.
  if (unread_.empty() && stroke_.samples.empty()) preview_.clear();
  update();
  if (sketch == sketch_) return;
  sketch_ = sketch;
  invalidateBackdrop();
  hover({});
  Selection kept = selection_;
  std::erase_if(kept.primitives, [&](Id id) { return sketch_.findPrimitive(id) == nullptr; });
  std::erase_if(kept.constraints, [&](Id id) { return sketch_.findConstraint(id) == nullptr; });
  select(std::move(kept));
}

void Canvas::setPreview(std::vector<Shape> shapes) {
  if (stroke_.samples.empty()) return;
  preview_ = std::move(shapes);
  update();
}

void Canvas::select(Selection selection) {
  if (selection == selection_) return;
  selection_ = std::move(selection);
  update();
  emit selectionChanged();
}

void Canvas::setViewport(const Viewport& viewport) {
  // A stroke keeps the view that it began in; ink drawn across a zoom would have a jump in it.
  if (viewport == viewport_ || !stroke_.samples.empty()) return;
  viewport_ = viewport;
  invalidateBackdrop();
}

void Canvas::zoomBy(double factor) {
  Viewport zoomed = viewport_;
  zoomed.zoom(factor, QRectF(rect()).center());
  setViewport(zoomed);
}

void Canvas::zoomToFit() {
  Viewport fitted;
  fitted.fit(sketch_.bounds(), size());
  setViewport(fitted);
}

const std::vector<Glyph>& Canvas::glyphs() {
  refreshBackdrop();
  return glyphs_;
}

void Canvas::setGlyphsVisible(bool visible) {
  glyphsVisible_ = visible;
  invalidateBackdrop();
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
      for (const PointerEvent& pointer : pointer_.take(static_cast<QSinglePointEvent&>(*event))) {
        handle(pointer);
      }
      event->accept();  // Or Qt would send the pen's event again as the mouse's.
      return true;
    case QEvent::Leave:
      hover({});
      break;
    case QEvent::DevicePixelRatioChange:
    case QEvent::FontChange:
      invalidateBackdrop();
      break;
    default:
      break;
  }
  return QWidget::event(event);
}

void Canvas::resizeEvent(QResizeEvent* event) {
  const QSize growth = event->size() - event->oldSize().expandedTo({0, 0});
  viewport_.pan(QPoint(growth.width() / 2, growth.height() / 2));
  invalidateBackdrop();
}

void Canvas::wheelEvent(QWheelEvent* event) {
  constexpr double kZoomEachNotch = 1.2;
  Viewport moved = viewport_;
  if (event->deviceType() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull() &&
      event->modifiers() == Qt::NoModifier) {
    moved.pan(event->pixelDelta());
  } else {
    moved.zoom(std::pow(kZoomEachNotch, event->angleDelta().y() / 120.0), event->position());
  }
  setViewport(moved);
}

void Canvas::handle(const PointerEvent& event) {
  if (event.phase == Phase::Press) {
    lastPlace_ = event.at;
    hover({});
  }
  if (event.phase == Phase::Hover) {
    hover(pickAt(sketch_, glyphs(), viewport_, event.at));
    emit pointerMoved(viewport_.toSketch(event.at));
  } else if (event.purpose == PointerEvent::Purpose::Draw) {
    draw(event);
  } else if (event.purpose == PointerEvent::Purpose::Erase) {
    erase(event);
  } else {
    Viewport moved = viewport_;
    moved.pan(event.at - lastPlace_);
    setViewport(moved);
  }
  lastPlace_ = event.at;
}

void Canvas::draw(const PointerEvent& event) {
  if (event.phase == Phase::Press) {
    stroke_.pixel = viewport_.pixel();
    preview_.clear();
    update();
  }
  const InkSample sample{viewport_.toSketch(event.at), event.timeMs};
  if (event.phase != Phase::Release || sample.at != stroke_.samples.back().at) {
    stroke_.samples.push_back(sample);
  }
  update(QRectF(lastPlace_, event.at).normalized().adjusted(-3, -3, 3, 3).toAlignedRect());
  if (event.phase != Phase::Release) {
    if (!isTap(stroke_)) emit strokeGrew(stroke_);
    return;
  }
  const PenStroke finished = std::exchange(stroke_, {});
  update();
  if (isTap(finished)) {
    tap(event.at);
  } else {
    select({});
    emit strokeFinished(finished);
  }
}

void Canvas::erase(const PointerEvent& event) {
  erasing_.primitives.merge(primitivesCrossed(sketch_, viewport_, lastPlace_, event.at));
  update();
  if (event.phase == Phase::Release && !erasing_.empty()) emit erased(std::exchange(erasing_, {}));
}

void Canvas::tap(QPointF at) {
  const Selection picked = pickAt(sketch_, glyphs(), viewport_, at);
  Selection next = picked.empty() ? Selection{} : selection_;
  for (const auto items : {&Selection::primitives, &Selection::constraints}) {
    for (const Id id : picked.*items) {
      if ((next.*items).erase(id) == 0) (next.*items).insert(id);
    }
  }
  select(std::move(next));
}

void Canvas::hover(Selection hovered) {
  if (hovered == hovered_) return;
  hovered_ = std::move(hovered);
  update();
  const Constraint* constraint =
      hovered_.constraints.empty() ? nullptr : sketch_.findConstraint(*hovered_.constraints.begin());
  emit hintChanged(constraint == nullptr ? QString() : QString::fromLatin1(nameOf(constraint->type)));
}

void Canvas::invalidateBackdrop() {
  backdrop_ = {};
  update();
}

void Canvas::refreshBackdrop() {
  if (!backdrop_.isNull()) return;
  backdrop_ = QPixmap(size() * devicePixelRatioF());
  backdrop_.setDevicePixelRatio(devicePixelRatioF());
  QPainter painter(&backdrop_);
  painter.setFont(font());
  paintGrid(painter, viewport_, size());
  painter.setRenderHint(QPainter::Antialiasing);
  paintSketch(painter, viewport_, size(), sketch_);
  glyphs_ =
      glyphsVisible_ ? layOutGlyphs(sketch_, viewport_, size(), QFontMetricsF(font())) : std::vector<Glyph>{};
  for (const Glyph& glyph : glyphs_) {
    paintGlyph(painter, glyph.box, *sketch_.findConstraint(glyph.constraint), colours::kGlyphBackground);
  }
}

void Canvas::paintHighlight(QPainter& painter, const Selection& items, const QColor& colour, double width) {
  painter.setPen(roundPen(colour, width));
  for (const Id id : items.primitives) {
    if (const Primitive* primitive = sketch_.findPrimitive(id)) {
      paintShape(painter, viewport_, primitive->shape);
    }
  }
  for (const Glyph& glyph : glyphs_) {
    if (!items.constraints.contains(glyph.constraint)) continue;
    const Constraint& constraint = *sketch_.findConstraint(glyph.constraint);
    painter.setPen(roundPen(colours::kHovered, 6));
    for (const Ref ref : constraint.refs) {
      paintShape(
          painter, viewport_,
          sketch_.role(ref) == Role::Point ? Point{sketch_.position(ref)} : sketch_.shape(ref.primitive));
    }
    paintGlyph(painter, glyph.box, constraint, colour);
  }
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
  refreshBackdrop();
  QPainter painter(this);
  painter.drawPixmap(0, 0, backdrop_);
  painter.setRenderHint(QPainter::Antialiasing);
  if (sketch_.primitiveCount() == 0 && unread_.empty() && stroke_.samples.empty()) {
    painter.setPen(colours::kQuietText);
    painter.drawText(rect().adjusted(0, 0, 0, -height() / 4), Qt::AlignCenter,
                     tr("Draw with a pen or the mouse.\nDashes make construction lines. Tap to select.\nThe "
                        "wheel zooms, and the right button pans."));
  }
  paintHighlight(painter, hovered_, colours::kHovered, 6);
  paintHighlight(painter, selection_, colours::kSelected, 3);
  paintHighlight(painter, erasing_, colours::kOpenEnd, 3);
  painter.setPen(roundPen(colours::kPreview, 3));
  for (const Shape& shape : preview_) paintShape(painter, viewport_, shape);
  painter.setPen(roundPen(colours::kInk, kInkWidth));
  for (const Stroke& ink : unread_) paintInk(painter, viewport_, ink);
  if (!stroke_.samples.empty()) paintInk(painter, viewport_, stroke_.samples);
}

}  // namespace inkcad
