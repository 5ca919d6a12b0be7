#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QToolBar>

#include "app/document/picture_task.h"
#include "app/files/endings.h"
#include "app/window/icons.h"
#include "app/window/menus.h"
#include "app/window/settings.h"
#include "app/window/sketch_commands.h"
#include "app/window/status_bar.h"
#include "widgets/panels/notice.h"
#include "widgets/panels/selection_bar.h"

namespace inkcad {

MainWindow::MainWindow(const std::filesystem::path& weights)
    : weights_(weights),
      document_(weights),
      canvas_(new Canvas(this)),
      files_(document_, *canvas_, this),
      actions_(new Actions(this)),
      notice_(new Notice(canvas_)) {
  setWindowIcon(appIcon());
  setCentralWidget(canvas_);
  setAcceptDrops(true);
  resize(1200, 800);
  connectCanvas();

  auto* commands = new SketchCommands(document_, *canvas_, *actions_);
  fillFileMenu(menuBar()->addMenu(tr("&File")), *actions_, *this);
  commands->fillEditMenu(menuBar()->addMenu(tr("&Edit")));
  QMenu* sketchMenu = menuBar()->addMenu(tr("&Sketch"));
  fillToolMenu(sketchMenu, *actions_, *canvas_);
  commands->fillSketchMenu(sketchMenu);
  commands->fillConstrainMenu(menuBar()->addMenu(tr("&Constrain")));
  fillViewMenu(menuBar()->addMenu(tr("&View")), *actions_, *canvas_);
  addToolBarOfActions();
  selectionBar_ = new SelectionBar(commands->forSelection(), canvas_);
  setStatusBar(new StatusBar(document_, *canvas_, this));

  connect(&document_, &Document::changed, this, &MainWindow::refresh);
  connect(&canvas_->stage(), &Stage::selectionChanged, this, &MainWindow::refresh);
  connect(canvas_, &Canvas::toolChanged, this, &MainWindow::refresh);
  connect(canvas_, &Canvas::resized, this, &MainWindow::refresh);
  connect(&files_, &FileActions::stateChanged, this, &MainWindow::refresh);
  connect(menuBar(), &QMenuBar::triggered, this, &MainWindow::refresh);
  files_.startNew();
  canvas_->setFocus();
}

// A gesture that is dropped tells the stage so, and by then the members that listen would be gone.
MainWindow::~MainWindow() { canvas_->stage().disconnect(); }

MainWindow& MainWindow::another() const {
  auto* window = new MainWindow(weights_);
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->show();
  return *window;
}

void MainWindow::connectCanvas() {
  Stage* stage = &canvas_->stage();
  connect(stage, &Stage::strokeGrew, &document_, &Document::requestPreview);
  connect(stage, &Stage::strokeFinished, &document_, &Document::addStroke);
  connect(stage, &Stage::editRequested, &document_, &Document::edit);
  connect(canvas_, &Canvas::needsStrokesRead, &document_, &Document::finishWaiting);
  connect(stage, &Stage::frameChanged, this, [=, this] { document_.setUnit(stage->frame().unit); });
  connect(canvas_, &Canvas::contactChanged, &document_, &Document::setPenDown);
  connect(&document_, &Document::previewed, canvas_, &Canvas::setPreview);
  connect(&document_, &Document::changed, this, [=, this] {
    if (!stage->drawing().sameWork(document_.drawing())) notice_->say({});
    stage->display(document_.drawing(), document_.unreadInk());
  });
  connect(&document_, &Document::analysed, this,
          [=, this] { stage->setDefined(document_.freedom().value_or(Freedom{}).defined); });
  connect(&document_, &Document::edited, this, [=, this](const Edited& outcome) {
    notice_->say(QString::fromStdString(outcome.remark));
    stage->showDropped(outcome.dropped);
    if (outcome.opened) stage->zoomToFit();
    if (!outcome.made.empty()) stage->select(Selection::of(outcome.made));
  });
  connect(&document_, &Document::refused, this,
          [=, this](const QString& cause, const std::vector<Id>& culprits) {
            notice_->say(cause, true);
            stage->blame(culprits);
          });
  connect(canvas_, &Canvas::rejected, this, [this](const QString& cause) { notice_->say(cause, true); });
  connect(canvas_, &Canvas::pressed, this, [=, this] {
    notice_->say({});
    stage->blame({});
    stage->showDropped({});
  });
  connect(&files_, &FileActions::reported, notice_, &Notice::say);
  connect(&document_, &Document::failed, this,
          [this](const QString& cause) { showProblem(this, tr("InkCAD"), cause); });
}

void MainWindow::addToolBarOfActions() {
  QToolBar* bar = addToolBar(tr("Tools"));
  bar->setMovable(false);
  bar->toggleViewAction()->setVisible(false);
  bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  bar->setIconSize({22, 22});
  const std::initializer_list<QStringList> groups{
      {"open", "save", "export"}, {"undo", "redo", "paste"},      {"draw", "select", "size", "trim"},
      {"define", "infer"},        {"zoom-in", "zoom-out", "fit"}, {"glyphs", "ink"}};
  for (const QStringList& group : groups) {
    if (!bar->actions().empty()) bar->addSeparator();
    for (const QString& name : group) {
      bar->addAction((*actions_)[name]);
      bar->widgetForAction((*actions_)[name])->setMinimumWidth(52);
    }
  }
}

void MainWindow::refresh() {
  actions_->refresh();
  selectionBar_->refresh(!canvas_->stage().selection().empty() &&
                         (canvas_->tool() != Tool::Size || canvas_->stage().selection().refs.empty()));
  setWindowTitle(QStringLiteral("%1[*] – InkCAD").arg(files_.documentName()));
  setWindowModified(files_.hasUnsavedWork());
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_.mayClose()); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile) || event->mimeData()->hasImage())
    event->acceptProposedAction();
}

/// Dialogs wait until the drop is over, or they would hold up the program that it came from.
void MainWindow::dropEvent(QDropEvent* event) {
  QList<QUrl> urls = event->mimeData()->urls();
  urls.removeIf([](const QUrl& url) { return !url.isLocalFile(); });
  event->acceptProposedAction();
  if (urls.empty() && event->mimeData()->hasImage()) {
    const Frame& frame = canvas_->stage().frame();
    document_.addTask(pictureTask({qvariant_cast<QImage>(event->mimeData()->imageData())},
                                  frame.viewport.visible(frame.size)));
  }
  QTimer::singleShot(0, this, [this, urls] {
    if (urls.empty() || !files_.mayDiscard()) return;
    files_.open(toPath(urls.front().toLocalFile()));
    for (const QUrl& url : urls.mid(1)) another().files().open(toPath(url.toLocalFile()));
  });
}

}  // namespace inkcad
