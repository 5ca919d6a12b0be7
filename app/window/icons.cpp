#include "app/window/icons.h"

#include <QFile>
#include <QPainter>

namespace inkcad {

QIcon appIcon() { return QIcon(QStringLiteral(":/icons/inkcad.svg")); }

QIcon actionIcon(const QString& name, const QPalette& palette) {
  const QString file = QStringLiteral(":/icons/%1.svg").arg(name);
  QIcon icon;
  if (!QFile::exists(file)) return icon;
  for (const int side : {24, 48, 72}) {
    QPixmap pixmap = QIcon(file).pixmap(QSize(side, side), 1);
    QPainter painter(&pixmap);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), palette.buttonText());
    painter.end();
    icon.addPixmap(pixmap);
  }
  return icon;
}

}  // namespace inkcad
