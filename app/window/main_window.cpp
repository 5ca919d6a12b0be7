#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

#include "app/window/file_actions.h"
#include "app/window/icons.h"

namespace inkcad {

MainWindow::MainWindow(const std::filesystem::path& weights)
    : document_(weights), canvas_(new Canvas(this)), files_(new FileActions(document_, *canvas_, this)) {
  setWindowIcon(appIcon());
  setCentralWidget(canvas_);
  resize(1200, 800);
  connectCanvas();
  addMenus();
  addStatusBar();
  emit document_.changed();
}

void MainWindow::connectCanvas() {
  connect(canvas_, &Canvas::strokeGrew, &document_, &Document::requestPreview);
  connect(canvas_, &Canvas::strokeFinished, &document_, &Document::addStroke);
  connect(canvas_, &Canvas::erased, this, &MainWindow::remove);
  connect(&document_, &Document::previewed, canvas_, &Canvas::setPreview);
  connect(&document_, &Document::changed, this,
          [this] { canvas_->display(document_.sketch(), document_.unreadInk()); });
  connect(&document_, &Document::failed, this,
          [this](const QString& cause) { showProblem(this, tr("InkCAD cannot read ink"), cause); });
}

void MainWindow::addMenus() {
  QToolBar* tools = addToolBar(tr("Tools"));
  tools->setMovable(false);
  tools->toggleViewAction()->setVisible(false);
  tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  QMenu* menu = nullptr;
  // An action that has an icon is also on the toolbar, so that a pen alone reaches it.
  const auto add = [&](const char* name, const QString& text, const QList<QKeySequence>& keys,
                       const auto& run) {
    QAction* action = menu->addAction(actionIcon(name, palette()), text, this, run);
    action->setObjectName(name);
    action->setShortcuts(keys);
    if (!action->icon().isNull()) tools->addAction(action);
    return action;
  };

  menu = menuBar()->addMenu(tr("&File"));
  add("new", tr("&New"), {QKeySequence::New}, [this] { files_->startNew(); });
  add("open", tr("&Open…"), {QKeySequence::Open}, [this] { files_->askToOpen(); });
  add("save", tr("&Save"), {QKeySequence::Save}, [this] { files_->save(); });
  add("save-as", tr("Save &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { files_->askToSave(); });
  QAction* exporting =
      add("export", tr("&Export…"), {Qt::CTRL | Qt::Key_E}, [this] { files_->askToExport(); });
  menu->addSeparator();
  add("quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { close(); });

  tools->addSeparator();
  menu = menuBar()->addMenu(tr("&Edit"));
  QAction* undo = add("undo", tr("&Undo"), {QKeySequence::Undo}, [this] { document_.undo(); });
  QAction* redo = add("redo", tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                      [this] { document_.redo(); });
  menu->addSeparator();
  QAction* deleting = add("delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace},
                          [this] { remove(canvas_->selection()); });
  add("select-all", tr("Select &All"), {QKeySequence::SelectAll}, [this] { selectAll(); });
  add("select-none", tr("Select &None"), {Qt::Key_Escape}, [this] { canvas_->select({}); });

  tools->addSeparator();
  menu = menuBar()->addMenu(tr("&View"));
  add("zoom-in", tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn},
      [this] { canvas_->zoomBy(1.5); });
  add("zoom-out", tr("Zoom &Out"), {Qt::Key_Minus, QKeySequence::ZoomOut},
      [this] { canvas_->zoomBy(1 / 1.5); });
  add("fit", tr("&Fit"), {Qt::Key_F}, [this] { canvas_->zoomToFit(); });
  QAction* glyphs = add("glyphs", tr("&Constraints"), {Qt::Key_G},
                        [this](bool shown) { canvas_->setGlyphsVisible(shown); });
  glyphs->setCheckable(true);
  glyphs->setChecked(true);

  const auto refresh = [=, this] {
    exporting->setEnabled(document_.busy() || document_.sketch().primitiveCount() > 0);
    undo->setEnabled(document_.canUndo());
    redo->setEnabled(document_.canRedo());
    deleting->setEnabled(!canvas_->selection().empty());
    setWindowTitle(QStringLiteral("%1[*] – InkCAD").arg(files_->sketchName()));
    setWindowModified(files_->hasUnsavedWork());
  };
  connect(&document_, &Document::changed, this, refresh);
  connect(canvas_, &Canvas::selectionChanged, this, refresh);
  connect(files_, &FileActions::written, this, refresh);
}

void MainWindow::addStatusBar() {
  auto* place = new QLabel(this);
  auto* extent = new QLabel(this);
  statusBar()->addPermanentWidget(place);
  statusBar()->addPermanentWidget(extent);
  const auto number = [](double value) { return QLocale().toString(value, 'f', 1); };
  connect(canvas_, &Canvas::pointerMoved, this,
          [=](Vec2 at) { place->setText(tr("x %1   y %2   ").arg(number(at.x), number(at.y))); });
  connect(canvas_, &Canvas::hintChanged, this,
          [this](const QString& hint) { statusBar()->showMessage(hint); });
  connect(files_, &FileActions::written, this,
          [this](const QString& report) { statusBar()->showMessage(report); });
  connect(&document_, &Document::changed, this, [=, this] {
    const Bounds bounds = document_.sketch().bounds();
    extent->setText(bounds.empty()
                        ? QString()
                        : tr("Overall %1 × %2 mm").arg(number(bounds.size().x), number(bounds.size().y)));
  });
}

void MainWindow::remove(const Selection& items) {
  document_.edit([items](Sketch sketch) {
    for (const Id id : items.constraints) sketch.removeConstraint(id);
    sketch.removePrimitives(std::vector(items.primitives.begin(), items.primitives.end()));
    return sketch;
  });
}

void MainWindow::selectAll() {
  Selection all;
  for (const Primitive& primitive : document_.sketch().primitives()) all.primitives.insert(primitive.id);
  canvas_->select(std::move(all));
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_->mayDiscard()); }

}  // namespace inkcad
