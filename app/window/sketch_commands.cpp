#include "app/window/sketch_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <nlohmann/json.hpp>

#include "app/document/document.h"
#include "app/document/picture_task.h"
#include "app/files/input.h"
#include "app/window/icons.h"
#include "core/edit/copies.h"
#include "core/edit/define.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/edit/offers.h"
#include "core/edit/reread.h"
#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "widgets/canvas/canvas.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr QLatin1StringView kClipboardType("application/x-inkcad-sketch");

const Selection& selectionOn(Canvas& canvas) { return canvas.stage().selection(); }
std::vector<Id> selectedOn(Canvas& canvas) { return selectionOn(canvas).primitives(); }

/// Takes the selection as it is now to an edit, and lets go of it.
template <class Change>
std::function<void()> onSelection(Document& document, Canvas& canvas, Change change) {
  return [&document, &canvas, change] {
    document.finishWaiting();
    const Selection selection = selectionOn(canvas);
    canvas.stage().select({});
    if (!selection.empty())
      document.edit([=](const Drawing& drawing) -> Edited { return change(drawing, selection); });
  };
}

}  // namespace

SketchCommands::SketchCommands(Document& document, Canvas& canvas, Actions& actions)
    : QObject(&actions), document_(document), canvas_(canvas), actions_(actions) {
  connect(&canvas, &Canvas::pointerMoved, this,
          [this](Vec2 at) { pointer_ = canvas_.stage().viewport().toScreen(at); });
}

void SketchCommands::fillEditMenu(QMenu* menu) {
  const auto any = [this] { return !selectedOn(canvas_).empty(); };
  const auto remove = onSelection(
      document_, canvas_, [](const Drawing& d, const Selection& items) { return erase(d.sketch, items); });
  actions_.add(menu, {"undo",
                      tr("&Undo"),
                      {QKeySequence::Undo},
                      [this] { document_.undo(); },
                      [this] { return document_.canUndo(); }});
  actions_.add(menu, {"redo",
                      tr("&Redo"),
                      {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                      [this] { document_.redo(); },
                      [this] { return document_.canRedo(); }});
  menu->addSeparator();
  actions_.add(menu, {"cut",
                      tr("Cu&t"),
                      {QKeySequence::Cut},
                      [this, remove] {
                        copy();
                        remove();
                      },
                      any});
  actions_.add(menu, {"copy", tr("&Copy"), {QKeySequence::Copy}, [this] { copy(); }, any});
  actions_.add(menu, {"paste", tr("&Paste"), {QKeySequence::Paste}, [this] { paste(); }});
  actions_.add(menu, {"delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, remove, [this] {
                        return !selectionOn(canvas_).empty();
                      }});
  menu->addSeparator();
  actions_.add(menu, {"select-all", tr("Select &All"), {QKeySequence::SelectAll}, [this] {
                        Selection all;
                        for (const Primitive& primitive : document_.sketch().primitives())
                          all.refs.push_back({primitive.id});
                        canvas_.stage().select(std::move(all));
                      }});
  actions_.add(menu, {"escape", tr("Select &None"), {Qt::Key_Escape}, [this] { canvas_.escape(); }});
}

void SketchCommands::fillSketchMenu(QMenu* menu) {
  actions_
      .add(menu, {"define",
                  tr("De&fine Fully"),
                  {Qt::SHIFT | Qt::Key_D},
                  [this] {
                    canvas_.stage().select({});
                    document_.edit([unit = canvas_.stage().frame().unit](const Drawing& d) {
                      return defineFully(d.sketch, unit);
                    });
                  },
                  [this] { return document_.sketch().primitiveCount() > 0; }})
      ->setIconText(tr("Define"));
  menu->addSeparator();
  actions_.add(menu, {"fillet",
                      tr("Fi&llet"),
                      {Qt::SHIFT | Qt::Key_F},
                      [this] { roundCorners(); },
                      [this] {
                        return !selectionOn(canvas_).refs.empty() &&
                               !cornersAmong(document_.sketch(), selectionOn(canvas_).refs).empty();
                      }});
  actions_.add(menu,
               {"mirror",
                tr("&Mirror"),
                {Qt::CTRL | Qt::Key_M},
                onSelection(document_, canvas_,
                            [](const Drawing& d, const Selection& items) {
                              return mirror(d.sketch, items.primitives(),
                                            mirrorLineAmong(d.sketch, items.primitives()).value_or(kOrigin));
                            }),
                [this] { return mirrorLineAmong(document_.sketch(), selectedOn(canvas_)).has_value(); }});
  actions_.add(menu, {"construction",
                      tr("&Construction"),
                      {Qt::Key_Q},
                      onSelection(document_, canvas_,
                                  [](const Drawing& d, const Selection& items) {
                                    return toggleConstruction(d.sketch, items.primitives());
                                  }),
                      [this] { return !selectedOn(canvas_).empty(); }});
  addReshaping(menu);
  menu->addSeparator();
  actions_.add(menu, {"remove-picture",
                      tr("Remove &Picture"),
                      {Qt::CTRL | Qt::Key_Delete},
                      [this] {
                        document_.edit([](const Drawing& d) {
                          return Edited{.sketch = d.sketch, .picture = Underlay{}};
                        });
                      },
                      [this] { return document_.drawing().picture.jpeg != nullptr; }});
}

void SketchCommands::addReshaping(QMenu* menu) {
  const auto add = [&](const char* name, const QString& text, QKeyCombination key, Kind from, Kind to) {
    actions_.add(menu, {name,
                        text,
                        {key},
                        onSelection(document_, canvas_,
                                    [to](const Drawing& d, const Selection& items) {
                                      return reshape(d, items.refs.at(0).primitive, to);
                                    }),
                        [this, from] {
                          return selectionOn(canvas_).refs.size() == 1 && selectedOn(canvas_).size() == 1 &&
                                 kindOf(document_.sketch().shape(selectedOn(canvas_)[0])) == from;
                        }});
  };
  menu->addSeparator();
  add("to-arc", tr("To &Arc"), Qt::Key_A, Kind::Line, Kind::Arc);
  add("to-line", tr("To Li&ne"), Qt::SHIFT | Qt::Key_A, Kind::Arc, Kind::Line);
  add("to-circle", tr("To Ci&rcle"), Qt::Key_O, Kind::Arc, Kind::Circle);
  actions_.add(menu, {"sharpen",
                      tr("S&harpen"),
                      {Qt::SHIFT | Qt::Key_S},
                      onSelection(document_, canvas_,
                                  [](const Drawing& d, const Selection& items) {
                                    return sharpen(d.sketch, items.primitives());
                                  }),
                      [this] {
                        const std::vector<Id> ids = selectedOn(canvas_);
                        if (ids.empty()) return false;
                        const std::map<Ref, Ref> partners = partnersOfEnds(document_.sketch());
                        return std::ranges::all_of(ids, [&](Id id) {
                          return sharpCornerOf(document_.sketch(), partners, id).has_value();
                        });
                      }});
}

void SketchCommands::fillConstrainMenu(QMenu* menu) {
  struct Entry {
    ConstraintType type;
    QString text;
    QKeyCombination key;
  };
  const std::initializer_list<Entry> entries{{Coincident, tr("Coincident"), Qt::Key_I},
                                             {Horizontal, tr("Horizontal"), Qt::Key_H},
                                             {Vertical, tr("Vertical"), Qt::Key_V},
                                             {Parallel, tr("Parallel"), Qt::Key_B},
                                             {Perpendicular, tr("Perpendicular"), Qt::SHIFT | Qt::Key_L},
                                             {Tangent, tr("Tangent"), Qt::Key_T},
                                             {Equal, tr("Equal"), Qt::Key_E},
                                             {Concentric, tr("Concentric"), Qt::SHIFT | Qt::Key_O},
                                             {Midpoint, tr("Midpoint"), Qt::SHIFT | Qt::Key_M},
                                             {Normal, tr("Normal"), Qt::SHIFT | Qt::Key_K},
                                             {Quadrant, tr("Quadrant"), Qt::Key_U},
                                             {Symmetric, tr("Symmetric"), Qt::SHIFT | Qt::Key_Q},
                                             {Fix, tr("Fix"), Qt::SHIFT | Qt::Key_J}};
  for (const auto& [type, text, key] : entries) {
    const auto run = onSelection(document_, canvas_, [type](const Drawing& d, const Selection& items) {
      return impose(d.sketch, constraintsFor(d.sketch, items.refs, type));
    });
    constraints_ << actions_.add(
        menu, {QString::fromLatin1(nameOf(type)), text, {key}, run, [this, type] {
                 return !constraintsFor(document_.sketch(), selectionOn(canvas_).refs, type).empty();
               }});
    constraints_.back()->setIcon(constraintIcon(type));
  }
  menu->addSeparator();
  constraints_ << actions_.add(menu, {"centre",
                                      tr("Centre"),
                                      {Qt::Key_C},
                                      onSelection(document_, canvas_,
                                                  [](const Drawing& d, const Selection& items) {
                                                    Sketch sketch = d.sketch;
                                                    const std::vector<Constraint> constraints =
                                                        centring(sketch, items.primitives());
                                                    return impose(sketch, constraints);
                                                  }),
                                      [this] {
                                        Sketch trial = document_.sketch();
                                        return !centring(trial, selectedOn(canvas_)).empty();
                                      }});
  constraints_.back()->setToolTip(tr("Centre this outline in the one around it, or on the origin (C)"));
}

QList<QAction*> SketchCommands::forSelection() const {
  QList<QAction*> all = constraints_;
  for (const char* name :
       {"fillet", "sharpen", "to-arc", "to-line", "to-circle", "mirror", "construction", "copy", "delete"})
    all << actions_[name];
  return all;
}

void SketchCommands::copy() {
  auto* data = new QMimeData;
  data->setData(kClipboardType, QByteArray::fromStdString(toSketchJson(
                                    extract(document_.sketch(), selectedOn(canvas_)), Detail::Editing)));
  QGuiApplication::clipboard()->setMimeData(data);
}

/// Under the pointer; from a menu, in the middle of the view, a little aside so that it hides nothing
/// exactly.
void SketchCommands::paste() {
  const QMimeData* data = QGuiApplication::clipboard()->mimeData();
  const Stage& stage = canvas_.stage();
  if (data != nullptr && data->hasImage()) {
    document_.addTask(pictureTask({qvariant_cast<QImage>(data->imageData())},
                                  stage.viewport().visible(stage.frame().size)));
    return;
  }
  const Vec2 place = stage.viewport().toSketch(
      canvas_.underMouse() ? pointer_ : stage.frame().rect().center() + QPointF(24, 24));
  document_.edit([place, text = data != nullptr ? data->data(kClipboardType).toStdString()
                                                : ""](const Drawing& drawing) {
    if (text.empty()) throw Error("Neither a picture nor part of a sketch has been copied.");
    const Sketch part = solvedOrThrow(sketchFromJson(parseJson(text)));
    return inkcad::paste(drawing.sketch, part, place - part.bounds().center());
  });
}

void SketchCommands::roundCorners() {
  Stage& stage = canvas_.stage();
  onSelection(document_, canvas_,
              [pixel = stage.viewport().pixel(), unit = stage.frame().unit](const Drawing& d,
                                                                            const Selection& items) {
                const std::vector<Joint> corners = cornersAmong(d.sketch, items.refs);
                const double radius = std::min(30 * pixel, filletRoom(d.sketch, corners, 0.3));
                return fillet(d.sketch, corners, rounded(radius, radius / 3, unit));
              })();
  if (selectedOn(canvas_).empty()) return;
  stage.select({{selectionOn(canvas_).refs.front()}});
  canvas_.sizing().ask();
}

}  // namespace inkcad
