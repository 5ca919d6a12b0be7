#include "widgets/panels/notice.h"

#include "widgets/paint/theme.h"

namespace inkcad {

Notice::Notice(QWidget* canvas) : QLabel(canvas) {
  setObjectName("notice");
  setTextFormat(Qt::PlainText);
  setAlignment(Qt::AlignCenter);
  setAttribute(Qt::WA_TransparentForMouseEvents);
  hide();
}

void Notice::say(const QString& text, bool isProblem) {
  setText(text);
  setVisible(!text.isEmpty());
  if (text.isEmpty()) return;
  const Theme& theme = Theme::of(parentWidget()->palette());
  setStyleSheet(QStringLiteral("background: %1; color: %2; border-radius: 6px; padding: 7px 12px")
                    .arg((isProblem ? theme.fault : theme.glyph).name(), theme.paper.name()));
  const QSize room = parentWidget()->size();
  setWordWrap(false);
  const int width = std::min(sizeHint().width(), room.width() - 40);
  setWordWrap(true);
  const int height = heightForWidth(width);
  setGeometry((room.width() - width) / 2, room.height() - height - 26, width, height);
}

}  // namespace inkcad
