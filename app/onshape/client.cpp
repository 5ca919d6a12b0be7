#include "app/onshape/client.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace inkcad {
namespace {

constexpr qint64 kLongestReply = qint64{256} << 20;  // It echoes the sketch.

QString tr(const char* text) { return QCoreApplication::translate("Onshape", text); }

/// Qt sends a request again when the connection drops, unless its body cannot be read again.
class OneTimeBody : public QIODevice {
 public:
  explicit OneTimeBody(std::string bytes) : bytes_(std::move(bytes)) {
    QIODevice::open(ReadOnly | Unbuffered);
  }

  bool isSequential() const override { return true; }
  bool reset() override { return false; }
  qint64 bytesAvailable() const override { return std::ssize(bytes_) - taken_; }
  bool wasTouched() const { return taken_ > 0; }

 protected:
  qint64 readData(char* data, qint64 most) override {
    const auto count = static_cast<qint64>(bytes_.copy(data, most, taken_));
    taken_ += count;
    return count;
  }
  qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

 private:
  std::string bytes_;
  qint64 taken_ = 0;
};

QString mayHaveArrived() {
  return tr("The sketch may have arrived, so look in the Part Studio before sending it again.");
}

Receipt receiptFor(const QString& status) {
  if (status == u"OK" || status == u"INFO")
    return {true, tr("The sketch is in the Part Studio, and Onshape solved it (%1).").arg(status)};
  if (status == u"WARNING")
    return {false, tr("The sketch is in the Part Studio, but Onshape has a WARNING about it. Open it there "
                      "to see which constraints.")};
  if (status == u"ERROR")
    return {false, tr("The sketch is in the Part Studio, but Onshape could not solve it (ERROR). Open it "
                      "there to see why.")};
  return {false, tr("Onshape did not say whether the sketch solved. %1").arg(mayHaveArrived())};
}

QString refusalFor(int code, const QNetworkReply& reply, const QString& reason) {
  switch (code) {
    case 401:
      return tr("Onshape does not accept these keys (401). Check the access key and the secret key. Keys "
                "work "
                "only at the address where they were made, and this is %1.")
          .arg(reply.url().host());
    case 402:
      return tr(
          "This account has used up its yearly allowance of API calls (402). Export DXF and import that "
          "instead.");
    case 403:
      return tr(
          "These keys may not change that document (403). They need the write permission, and the account "
          "the right to edit.");
    case 404:
      return tr("Onshape finds no such Part Studio for this account (404). Check the address.");
    case 429: {
      const int seconds = reply.rawHeader("Retry-After").toInt();
      return tr("Onshape has had too many requests (429). Try again in %1.")
          .arg(seconds > 0 ? tr("%1 seconds").arg(seconds) : tr("a minute"));
    }
    case 499:
      return tr("Onshape ran out of time (499). %1").arg(mayHaveArrived());
    default:
      break;
  }
  if (code / 100 == 3)
    return tr("Onshape points to another address (%1), and the keys are not sent on. Open the Part Studio "
              "and copy its address again.")
        .arg(code);
  if (code >= 500) return tr("Onshape had a fault (%1). %2").arg(code).arg(mayHaveArrived());
  return tr("Onshape refused the sketch (%1). %2").arg(code).arg(reason).trimmed();
}

}  // namespace

OnshapeKeys OnshapeKeys::fromEnvironment() {
  return {qEnvironmentVariable("ONSHAPE_ACCESS_KEY"), qEnvironmentVariable("ONSHAPE_SECRET_KEY")};
}

Receipt sendToOnshape(const Sketch& sketch, const Delivery& delivery, const std::stop_token& stop) {
  OneTimeBody body(toOnshapeJson(sketch, delivery.plane));
  const QString secret = delivery.keys.secret.trimmed();
  const QByteArray credentials = (delivery.keys.access.trimmed() + u':' + secret).toUtf8().toBase64();
  QNetworkRequest request(delivery.studio.features());
  request.setRawHeader("Authorization", "Basic " + credentials);
  request.setRawHeader("Accept", "application/json");
  request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
  request.setHeader(QNetworkRequest::ContentLengthHeader, body.bytesAvailable());
  request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
  request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
  request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);  // It has resends of its own.

  QNetworkAccessManager manager;
  const std::unique_ptr<QNetworkReply> reply(manager.post(request, &body));
  QEventLoop loop;
  QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
  QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, [&] {
    if (reply->bytesAvailable() > kLongestReply) loop.quit();
  });
  QTimer::singleShot(delivery.patience, &loop, &QEventLoop::quit);
  const std::stop_callback onStop(
      stop, [&loop] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
  loop.exec();

  const int code = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
  if (code == 0) {
    const QString cause = reply->isFinished()
                              ? tr("Onshape could not be reached: %1.").arg(reply->errorString())
                              : tr("Onshape did not answer in time.");
    return {false, cause + u' ' + (body.wasTouched() ? mayHaveArrived() : tr("Nothing was sent."))};
  }
  const QJsonDocument answer = QJsonDocument::fromJson(reply->readAll());
  if (code / 100 == 2) return receiptFor(answer["featureState"]["featureStatus"].toString());
  // What a server says ends up in logs, so it must not be able to quote the keys.
  QString reason = answer["message"].toString();
  for (const QString& key : {secret, delivery.keys.access.trimmed(), QString::fromLatin1(credentials)})
    reason.remove(key);
  return {false, refusalFor(code, *reply, reason.simplified().left(300)), code == 401 || code == 403};
}

}  // namespace inkcad
