#include "app/window/send_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "app/window/settings.h"
#include "core/error.h"

namespace inkcad {

SendDialog::SendDialog(Sketch sketch, QWidget* parent, Finder find)
    : QDialog(parent),
      sketch_(std::move(sketch)),
      find_(std::move(find)),
      address_(new QLineEdit(settings::onshapeAddress())),
      plane_(new QComboBox),
      accessKey_(new QLineEdit(OnshapeKeys::fromEnvironment().access)),
      secretKey_(new QLineEdit(OnshapeKeys::fromEnvironment().secret)),
      report_(new QLabel) {
  setWindowTitle(tr("Send to Onshape"));
  address_->setPlaceholderText(QStringLiteral("https://cad.onshape.com/documents/…/w/…/e/…"));
  address_->setMinimumWidth(480);
  address_->selectAll();
  for (const std::string_view name : kPlaneNames) plane_->addItem(QString::fromLatin1(name));
  secretKey_->setEchoMode(QLineEdit::Password);
  report_->setObjectName("report");
  report_->setTextFormat(Qt::PlainText);
  report_->setWordWrap(true);
  report_->setMinimumHeight(3 * fontMetrics().height());
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  send_ = buttons->addButton(tr("&Send"), QDialogButtonBox::AcceptRole);
  close_ = buttons->button(QDialogButtonBox::Close);
  close_->setIcon({});

  auto* form = new QFormLayout(this);
  form->addRow(tr("Part Studio's &address"), address_);
  form->addRow(tr("&Plane"), plane_);
  for (const auto& [name, key] :
       {std::pair{tr("Access &key"), accessKey_}, {tr("Secr&et key"), secretKey_}}) {
    form->addRow(name, key);
    form->setRowVisible(key, key->text().isEmpty());
    if (key->text().isEmpty())
      report_->setText(
          tr("Make keys that may write, in Onshape under My account > Developer, at the same address as the "
             "Part Studio. They are not stored."));
  }
  form->addRow(report_);
  form->addRow(buttons);
  send_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &SendDialog::send);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void SendDialog::send() try {
  Delivery delivery{find_(address_->text()),
                    {accessKey_->text(), secretKey_->text()},
                    static_cast<Plane>(plane_->currentIndex())};
  if (delivery.keys.access.isEmpty() || delivery.keys.secret.isEmpty()) throw Error("Both keys are needed.");
  settings::setOnshapeAddress(address_->text());
  send_->setEnabled(false);
  report_->setText(tr("Sending… If you close this now, the sketch may still arrive."));
  sender_ = std::jthread([this, delivery = std::move(delivery)](const std::stop_token& stop) {
    QMetaObject::invokeMethod(
        this, [this, receipt = sendToOnshape(sketch_, delivery, stop)] { finish(receipt); },
        Qt::QueuedConnection);
  });
} catch (const Error& error) {
  report_->setText(QString::fromUtf8(error.what()));
}

/// Enter closes the dialog from here on, so that it cannot send a second copy by accident.
void SendDialog::finish(const Receipt& receipt) {
  report_->setText(receipt.report);
  if (receipt.needsOtherKeys) {
    for (QLineEdit* key : {accessKey_, secretKey_})
      static_cast<QFormLayout*>(layout())->setRowVisible(key, true);
  }
  send_->setText(tr("&Send Again"));
  send_->setEnabled(true);
  close_->setDefault(true);
  close_->setFocus();
}

}  // namespace inkcad
