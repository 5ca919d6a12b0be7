#pragma once

#include <QMainWindow>

#include "app/document/document.h"
#include "widgets/canvas/canvas.h"

namespace inkcad {

class FileActions;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(const std::filesystem::path& weights);

  Document& document() { return document_; }
  Canvas& canvas() { return *canvas_; }
  FileActions& files() { return *files_; }

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void connectCanvas();
  void addMenus();
  void addStatusBar();
  void remove(const Selection& items);
  void selectAll();

  Document document_;
  Canvas* canvas_;
  FileActions* files_;
};

}  // namespace inkcad
