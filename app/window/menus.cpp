#include "app/window/menus.h"

#include <QDir>

#include "app/files/resources.h"
#include "app/window/settings.h"

namespace inkcad {
namespace {

QString tr(const char* text) { return MainWindow::tr(text); }

/// A submenu whose files are listed anew each time that it opens.
void addFileList(QMenu* menu, const char* name, const QString& title, FileActions& files,
                 const std::function<QStringList()>& list, bool examples) {
  QMenu* submenu = menu->addMenu(title);
  submenu->setObjectName(name);
  QObject::connect(menu, &QMenu::aboutToShow, submenu, [=, &files] {
    submenu->clear();
    for (const QString& file : list()) {
      QString text = examples ? QFileInfo(file).completeBaseName() : QDir::toNativeSeparators(file);
      submenu->addAction(text.replace(u'&', QStringLiteral("&&")), submenu, [=, &files] {
        if (!files.mayDiscard()) return;
        if (examples) {
          files.openExample(toPath(file));
        } else {
          files.open(toPath(file));
        }
      });
    }
    submenu->setEnabled(!submenu->isEmpty());
  });
}

QStringList exampleFiles() {
  QStringList files;
  for (const QFileInfo& file : QDir(shippedExamples()).entryInfoList({QStringLiteral("*.inkcad")}))
    files << file.filePath();
  return files;
}

}  // namespace

void fillFileMenu(QMenu* menu, Actions& actions, MainWindow& window) {
  FileActions& files = window.files();
  const auto hasWork = [&window] {
    return window.document().busy() || window.document().sketch().primitiveCount() > 0;
  };
  actions.add(menu, {"new", tr("&New"), {QKeySequence::New}, [&files] { files.startNew(); }});
  actions.add(menu, {"new-window", tr("New &Window"), {Qt::CTRL | Qt::SHIFT | Qt::Key_N}, [&window] {
                       window.another();
                     }});
  actions.add(menu, {"open", tr("&Open…"), {QKeySequence::Open}, [&files] { files.askToOpen(); }});
  addFileList(menu, "recent", tr("Open &Recent"), files, settings::recentFiles, false);
  addFileList(menu, "examples", tr("E&xamples"), files, exampleFiles, true);
  menu->addSeparator();
  actions.add(menu, {"save", tr("&Save"), {QKeySequence::Save}, [&files] { files.save(); }});
  actions.add(menu, {"save-as", tr("Save &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [&files] {
                       files.askToSave();
                     }});
  menu->addSeparator();
  actions
      .add(menu, {"export",
                  tr("&Export for Cutting…"),
                  {Qt::CTRL | Qt::Key_E},
                  [&files] { files.askToExportCut(); },
                  hasWork})
      ->setIconText(tr("Export"));
  actions.add(menu, {"send",
                     tr("Sen&d to Onshape…"),
                     {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
                     [&files] { files.askToSend(); },
                     hasWork});
  actions.add(menu, {"export-onshape",
                     tr("Export for Ons&hape…"),
                     {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                     [&files] { files.askToExportAs(tr("Onshape feature"), QStringLiteral("onshape.json")); },
                     hasWork});
  actions.add(menu, {"export-json",
                     tr("Export Sketch &JSON…"),
                     {Qt::CTRL | Qt::SHIFT | Qt::Key_J},
                     [&files] { files.askToExportAs(tr("Sketch"), QStringLiteral("json")); },
                     hasWork});
  menu->addSeparator();
  actions.add(menu, {"close", tr("&Close Window"), {Qt::CTRL | Qt::Key_W}, [&window] { window.close(); }});
  actions.add(menu, {"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [] { QCoreApplication::quit(); }});
}

void fillToolMenu(QMenu* menu, Actions& actions, Canvas& canvas) {
  const auto addTool = [&](const char* name, const QString& text, const QList<QKeySequence>& keys,
                           Tool tool) {
    actions.add(menu, {name,
                       text,
                       keys,
                       [&canvas, tool] { canvas.setTool(tool); },
                       {},
                       [&canvas, tool] { return canvas.tool() == tool; }});
  };
  addTool("draw", tr("&Draw"), {Qt::Key_L, Qt::Key_P}, Tool::Draw);
  addTool("select", tr("&Select"), {Qt::Key_S}, Tool::Select);
  addTool("size", tr("Si&ze"), {Qt::Key_D}, Tool::Size);
  addTool("trim", tr("&Trim"), {Qt::Key_M}, Tool::Trim);
  menu->addSeparator();
  actions
      .add(menu, {"infer",
                  tr("&Infer Constraints"),
                  {Qt::Key_N},
                  [&canvas] { canvas.setInferring(!canvas.isInferring()); },
                  {},
                  [&canvas] { return canvas.isInferring(); }})
      ->setIconText(tr("Infer"));
}

void fillViewMenu(QMenu* menu, Actions& actions, Canvas& canvas) {
  Stage& stage = canvas.stage();
  actions.add(menu,
              {"zoom-in", tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn}, [&canvas] {
                 canvas.zoomBy(1.5);
               }});
  actions.add(menu, {"zoom-out", tr("Zoom &Out"), {Qt::Key_Minus, QKeySequence::ZoomOut}, [&canvas] {
                       canvas.zoomBy(1 / 1.5);
                     }});
  actions.add(menu, {"fit", tr("&Fit"), {Qt::Key_F}, [&canvas] { canvas.zoomToFit(); }});
  menu->addSeparator();
  const auto addLayer = [&](const char* name, const QString& text, Qt::Key key, bool Stage::Layers::* layer) {
    const auto isShown = [&stage, layer] { return stage.layers().*layer; };
    actions.add(menu, {name, text, {key}, [=, &stage] { stage.setLayer(layer, !isShown()); }, {}, isShown});
  };
  addLayer("glyphs", tr("&Constraints"), Qt::Key_G, &Stage::Layers::glyphs);
  addLayer("picture", tr("&Picture"), Qt::Key_J, &Stage::Layers::picture);
  addLayer("ink", tr("In&k"), Qt::Key_K, &Stage::Layers::ink);
  menu->addSeparator();
  const auto addUnit = [&](const char* name, const QString& text, QKeyCombination key, Unit unit) {
    actions.add(menu, {name,
                       text,
                       {key},
                       [&stage, unit] {
                         Frame frame = stage.frame();
                         frame.unit = unit;
                         stage.setFrame(frame);
                         settings::setUnit(unit);
                       },
                       {},
                       [&stage, unit] { return stage.frame().unit == unit; }});
  };
  addUnit("millimetres", tr("&Millimetres"), Qt::CTRL | Qt::SHIFT | Qt::Key_M, Unit::Millimetre);
  addUnit("inches", tr("Inc&hes"), Qt::CTRL | Qt::SHIFT | Qt::Key_I, Unit::Inch);
  menu->addSeparator();
  const auto addTheme = [&](const char* name, const QString& text, Qt::Key key, Qt::ColorScheme theme) {
    actions.add(menu, {name,
                       text,
                       {Qt::CTRL | Qt::SHIFT | key},
                       [theme] { settings::setTheme(theme); },
                       {},
                       [theme] { return settings::theme() == theme; }});
  };
  addTheme("light", tr("&Light"), Qt::Key_L, Qt::ColorScheme::Light);
  addTheme("dark", tr("&Dark"), Qt::Key_D, Qt::ColorScheme::Dark);
  addTheme("desktop-theme", tr("&As the Desktop"), Qt::Key_T, Qt::ColorScheme::Unknown);
}

}  // namespace inkcad
