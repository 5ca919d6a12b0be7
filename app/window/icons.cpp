#include "app/window/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPalette>

#include "widgets/marks/glyph.h"
#include "widgets/paint/geometry.h"

namespace inkcad {
namespace {

class TintedEngine : public QIconEngine {
 public:
  /// Paints in any colour on a square of this side.
  using Shape = std::function<void(QPainter&, int)>;

  explicit TintedEngine(Shape shape) : shape_(std::move(shape)) {}

  QIconEngine* clone() const override { return new TintedEngine(shape_); }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    shape_(painter, std::min(size.width(), size.height()));
    painter.resetTransform();
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), QGuiApplication::palette().color(
                                        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                        QPalette::ButtonText));
    painter.end();
    return pixmap;
  }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
  }

 private:
  Shape shape_;
};

}  // namespace

QIcon appIcon() { return QIcon(QStringLiteral(":/icons/inkcad.svg")); }

QIcon actionIcon(const QString& name) {
  const QString file = QStringLiteral(":/icons/%1.svg").arg(name);
  if (!QFile::exists(file)) return {};
  return QIcon(new TintedEngine(
      [source = QIcon(file)](QPainter& painter, int side) { source.paint(&painter, 0, 0, side, side); }));
}

QIcon constraintIcon(ConstraintType type) {
  return QIcon(new TintedEngine([type](QPainter& painter, int side) {
    painter.translate(side / 2.0, side / 2.0);
    painter.scale(side / 15.0, side / 15.0);
    painter.strokePath(symbolOf(type), roundPen(Qt::black, 1.1));
  }));
}

}  // namespace inkcad
