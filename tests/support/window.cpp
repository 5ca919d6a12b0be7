#include "tests/support/window.h"

#include <qpa/qwindowsysteminterface.h>

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QTest>
#include <QTimer>
#include <nlohmann/json.hpp>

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
  window_.show();
  if (!QTest::qWaitForWindowExposed(&window_)) throw std::runtime_error("the window did not appear");
}

void WindowDriver::send(Device device, Vec2 place, Qt::MouseButtons buttons, double timeMs) {
  const QPointF onCanvas = canvas().viewport().toScreen({}) + QPointF(place.x, -place.y);
  const qreal ratio = window_.devicePixelRatioF();
  const QPointF local = canvas().mapTo(&window_, onCanvas) * ratio;
  const QPointF global = canvas().mapToGlobal(onCanvas) * ratio;
  const auto time = static_cast<ulong>(clockMs_ + timeMs);
  if (device != Device::Mouse) {
    QWindowSystemInterface::handleTabletEvent(window_.windowHandle(), time,
                                              device == Device::Pen ? &pen_ : &eraser_, local, global,
                                              buttons, buttons == Qt::NoButton ? 0 : 0.5, 0, 0, 0, 0, 0);
    return;
  }
  const auto changed =
      static_cast<Qt::MouseButton>((buttons ^ std::exchange(mouseButtons_, buttons)).toInt());
  const QEvent::Type change =
      buttons.testFlag(changed) ? QEvent::MouseButtonPress : QEvent::MouseButtonRelease;
  QWindowSystemInterface::handleMouseEvent(window_.windowHandle(), time, local, global, buttons, changed,
                                           changed == Qt::NoButton ? QEvent::MouseMove : change);
}

void WindowDriver::press(Device device, const Stroke& stroke) {
  pause(700);
  for (const InkSample& sample : stroke) send(device, sample.at, Qt::LeftButton, sample.timeMs);
  pause(stroke.back().timeMs);
}

void WindowDriver::draw(Device device, const Stroke& stroke) {
  press(device, stroke);
  send(device, stroke.back().at, Qt::NoButton);
}

void WindowDriver::trigger(const char* action) { window_.findChild<QAction*>(action)->trigger(); }

const Sketch& WindowDriver::settled() {
  document().finishWaiting();
  return document().sketch();
}

void WindowDriver::writeTo(const char* action, const QString& file) {
  answerNextDialog([&](QWidget& dialog) {
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
    static_cast<QDialog&>(dialog).accept();
  });
  trigger(action);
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
