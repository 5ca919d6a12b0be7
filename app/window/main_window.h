#pragma once

#include <QMainWindow>

#include "app/document/document.h"
#include "app/window/actions.h"
#include "app/window/file_actions.h"
#include "widgets/canvas/canvas.h"

namespace inkcad {

class Notice;
class SelectionBar;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(const std::filesystem::path& weights);
  ~MainWindow() override;

  Document& document() { return document_; }
  Canvas& canvas() { return *canvas_; }
  FileActions& files() { return files_; }

  /// Shows an empty window, which deletes itself when it is closed.
  MainWindow& another() const;

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void connectCanvas();
  void addToolBarOfActions();
  void refresh();

  std::filesystem::path weights_;
  Document document_;
  Canvas* canvas_;
  FileActions files_;
  Actions* actions_;
  Notice* notice_;
  SelectionBar* selectionBar_ = nullptr;
};

}  // namespace inkcad
