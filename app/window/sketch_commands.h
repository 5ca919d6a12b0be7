#pragma once

#include "app/window/actions.h"

namespace inkcad {

class Canvas;
class Document;

/// The commands that change the sketch.
class SketchCommands : public QObject {
  Q_OBJECT

 public:
  SketchCommands(Document& document, Canvas& canvas, Actions& actions);

  void fillEditMenu(QMenu* menu);
  void fillSketchMenu(QMenu* menu);
  void fillConstrainMenu(QMenu* menu);

  /// Those that act on the selection, in the order to offer them.
  QList<QAction*> forSelection() const;

 private:
  void addReshaping(QMenu* menu);
  void copy();
  void paste();
  void roundCorners();

  Document& document_;
  Canvas& canvas_;
  Actions& actions_;
  QList<QAction*> constraints_;
  QPointF pointer_;
};

}  // namespace inkcad
