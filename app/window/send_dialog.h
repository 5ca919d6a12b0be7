#pragma once

#include <QDialog>
#include <functional>
#include <thread>

#include "app/onshape/client.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace inkcad {

/// Asks where in Onshape the sketch is to go, sends it on another thread, and shows the answer.
class SendDialog : public QDialog {
  Q_OBJECT

 public:
  /// Takes an address to its Part Studio, or throws an `Error`.
  using Finder = std::function<Studio(const QString&)>;

  SendDialog(
      Sketch sketch, QWidget* parent, Finder find = [](const QString& address) { return Studio(address); });

 private:
  void send();
  void finish(const Receipt& receipt);

  Sketch sketch_;
  Finder find_;
  QLineEdit* address_;
  QComboBox* plane_;
  QLineEdit* accessKey_;
  QLineEdit* secretKey_;
  QLabel* report_;
  QPushButton* send_;
  QPushButton* close_;
  std::jthread sender_;  // Last, so that it stops before the rest goes.
};

}  // namespace inkcad
