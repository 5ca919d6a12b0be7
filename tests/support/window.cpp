#include "tests/support/window.h"

#include <qpa/qwindowsysteminterface_p.h>

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>
#include <QTimer>
#include <QToolButton>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/files/endings.h"
#include "app/window/settings.h"

namespace inkcad::testing {
namespace {

QPointingDevice stylusEnd(QPointingDevice::PointerType end) {
  return {"stylus",
          7,
          QInputDevice::DeviceType::Stylus,
          end,
          QInputDevice::Capability::Position | QInputDevice::Capability::Pressure,
          1,
          3};
}

}  // namespace

WindowDriver::WindowDriver(const std::filesystem::path& weights)
    : pen_(stylusEnd(QPointingDevice::PointerType::Pen)),
      eraser_(stylusEnd(QPointingDevice::PointerType::Eraser)),
      window_(weights) {
  QWindowSystemInterface::registerInputDevice(&pen_);
  QWindowSystemInterface::registerInputDevice(&eraser_);
  QWindowSystemInterface::setSynchronousWindowSystemEvents(true);
  QWindowSystemInterfacePrivate::TabletEvent::setPlatformSynthesizesMouse(false);  // As on X11 and Wayland.
  window_.show();
  window_.activateWindow();
  if (!QTest::qWaitForWindowActive(&window_)) throw std::runtime_error("the window did not appear");
}

Vec2 WindowDriver::placeOf(QPointF onCanvas) { return placeOf(stage().viewport().toSketch(onCanvas)); }

Id WindowDriver::curveAt(Vec2 place) {
  const Vec2 at = place * stage().viewport().pixel();
  return std::ranges::min(settled().primitives(), {},
                          [&](const Primitive& p) {
                            return kindOf(p.shape) == Kind::Point ? Bounds::kFar : distanceTo(p.shape, at);
                          })
      .id;
}

void WindowDriver::send(Device device, Vec2 place, Qt::MouseButtons buttons, double timeMs) {
  const QPointF onCanvas = stage().viewport().toScreen({}) + QPointF(place.x, -place.y);
  const qreal ratio = window_.devicePixelRatioF();
  const QPointF local = canvas().mapTo(&window_, onCanvas) * ratio;
  const QPointF global = canvas().mapToGlobal(onCanvas) * ratio;
  const auto time = static_cast<ulong>(clockMs_ + timeMs);
  if (device != Device::Mouse) {
    QWindowSystemInterface::handleTabletEvent(
        window_.windowHandle(), time, device == Device::Pen ? &pen_ : &eraser_, local, global,
        barrelHeld ? buttons | Qt::RightButton : buttons, buttons.testFlag(Qt::LeftButton) ? 0.5 : 0, 0, 0, 0,
        0, 0, modifiers);
    return;
  }
  const auto changed =
      static_cast<Qt::MouseButton>((buttons ^ std::exchange(mouseButtons_, buttons)).toInt());
  const QEvent::Type change =
      buttons.testFlag(changed) ? QEvent::MouseButtonPress : QEvent::MouseButtonRelease;
  QWindowSystemInterface::handleMouseEvent(window_.windowHandle(), time, local, global, buttons, changed,
                                           changed == Qt::NoButton ? QEvent::MouseMove : change, modifiers);
}

void WindowDriver::press(Device device, const Stroke& stroke) {
  ++actions_;
  pause(700);
  for (const InkSample& sample : stroke) send(device, sample.at, Qt::LeftButton, sample.timeMs);
  pause(stroke.back().timeMs);
}

void WindowDriver::draw(Device device, const Stroke& stroke) {
  press(device, stroke);
  send(device, stroke.back().at, Qt::NoButton);
}

void WindowDriver::drag(Device device, Vec2 from, Vec2 to) {
  draw(device, resampled({{from}, {to, 400}}, 5));
}

void WindowDriver::trigger(const char* action) {
  ++actions_;
  window_.findChild<QAction*>(action)->trigger();
}

void WindowDriver::tap(QWidget* control) {
  if (control == nullptr || !control->isVisible()) throw std::runtime_error("the control is not showing");
  tap(Device::Pen, placeOf(canvas().mapFromGlobal(control->mapToGlobal(QRectF(control->rect()).center()))));
}

void WindowDriver::tapButton(const char* action) {
  settled();
  const auto buttons = window_.findChildren<QToolButton*>();
  const auto found =
      std::ranges::find(buttons, window_.findChild<QAction*>(action), &QToolButton::defaultAction);
  tap(found == buttons.end() ? nullptr : *found);
}

void WindowDriver::tapChip(const std::string& name) {
  settled();
  const auto found =
      std::ranges::find(stage().chips(), name, [](const Chip& chip) { return chip.alternative.name; });
  if (found == stage().chips().end()) throw std::runtime_error(name + " is not on offer");
  tap(Device::Pen, placeOf(found->box.center()));
}

void WindowDriver::tapKeypad(const QString& text) {
  const auto keys = window_.findChild<QWidget*>("keypad")->findChildren<QPushButton*>();
  for (const QString& name : text.split(u' ')) tap(*std::ranges::find(keys, name, &QPushButton::text));
}

void WindowDriver::type(const QString& text) {
  pressKeys(text);
  pressKey(Qt::Key_Return);
}

void WindowDriver::pressKeys(const QString& text) {
  for (const QChar letter : text) QTest::keyClick(window_.windowHandle(), letter.toLatin1());
}

void WindowDriver::pressKey(Qt::Key key, Qt::KeyboardModifiers held) {
  ++actions_;
  QTest::keyClick(window_.windowHandle(), key, held);
}

int WindowDriver::degreesOfFreedom() {
  settled();
  if (!QTest::qWaitFor([this] { return document().freedom().has_value(); }, 60'000))
    throw std::runtime_error("no analysis came");
  return document().freedom().value_or(Freedom{}).degrees;
}

const Sketch& WindowDriver::settled() {
  document().finishWaiting();
  return document().sketch();
}

void WindowDriver::writeTo(const char* action, const QString& file) {
  const std::function<void(QWidget&)> answer = [&](QWidget& dialog) {
    ++actions_;
    if (auto* name = dialog.findChild<QLineEdit*>("fileNameEdit")) {
      name->setText(file);
    } else {
      answerNextDialog(answer);
    }
    static_cast<QDialog&>(dialog).accept();
  };
  answerNextDialog(answer);
  trigger(action);
  window_.activateWindow();
  QCoreApplication::processEvents();
}

QString WindowDriver::textOf(const char* label) const { return window_.findChild<QLabel*>(label)->text(); }

WindowTest::~WindowTest() {
  driver.barrelHeld = false;
  driver.send(WindowDriver::Device::Pen, {},
              Qt::NoButton);  // Qt remembers a pen's buttons from window to window.
  QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively();
  QSettings(QStringLiteral("inkcad"), QStringLiteral("inkcad")).clear();
  settings::applyTheme();
}

std::string WindowTest::contentOf(const char* name) const {
  QFile file(path(name));
  return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

void WindowTest::write(const char* name, const std::string& text) const {
  std::ofstream(toPath(path(name))) << text;
}

QDir WindowTest::recoveryFolder() {
  return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

void WindowTest::drawBox() {
  driver.draw(WindowDriver::Device::Pen, strokeThrough(rectangle({40, 30}, 300, 200), Closure::Closed));
  driver.settled();
}

void answerNextQuestion(int standardButton) {
  answerNextDialog([=](QWidget& dialog) {
    dynamic_cast<QMessageBox&>(dialog)
        .button(static_cast<QMessageBox::StandardButton>(standardButton))
        ->click();
  });
}

QString WindowDriver::message() const {
  const auto* box = window_.findChild<QMessageBox*>();
  return box != nullptr ? box->text() : QString();
}

void answerNextDialog(std::function<void(QWidget&)> answer) {
  QTimer::singleShot(0, [answer = std::move(answer)] {
    if (QWidget* dialog = QApplication::activeModalWidget()) {
      answer(*dialog);
    } else {
      answerNextDialog(answer);
    }
  });
}

std::string inkFileOf(const std::vector<Stroke>& strokes) {
  nlohmann::json drawing;
  for (const Stroke& stroke : strokes) {
    std::array<std::vector<double>, 3> lists;
    for (const InkSample& sample : stroke) {
      lists[0].push_back(sample.at.x);
      lists[1].push_back(-sample.at.y);
      lists[2].push_back(sample.timeMs);
    }
    drawing.push_back(lists);
  }
  return nlohmann::json{{"drawing", drawing}}.dump() + "\n";
}

}  // namespace inkcad::testing
