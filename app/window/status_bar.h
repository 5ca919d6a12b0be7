#pragma once

#include <QStatusBar>

namespace inkcad {

class Canvas;
class Document;

/// What the tool does or the pointer is on, the freedom left, and the overall size.
class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  StatusBar(Document& document, Canvas& canvas, QWidget* parent);
};

}  // namespace inkcad
