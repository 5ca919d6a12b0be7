#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

#include "app/window/send_dialog.h"
#include "core/error.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

QString pathOf(const char* kind) {
  return QStringLiteral("/documents/%1/%2/%3/e/%4")
      .arg(QString(24, u'a'), QString::fromLatin1(kind), QString(24, u'b'), QString(24, u'c'));
}

/// Takes whole requests, and answers each with the same bytes. Without a status it hangs up, or with `silent`
/// waits.
class MockOnshape {
 public:
  MockOnshape(int status, const QByteArray& body = "{}", const QByteArray& headers = "") {
    server_.listen(QHostAddress::LocalHost);
    QObject::connect(&server_, &QTcpServer::newConnection, [=, this] {
      QTcpSocket* socket = server_.nextPendingConnection();
      const qsizetype index = requests.size();
      requests.emplace_back();
      QObject::connect(socket, &QTcpSocket::readyRead, [=, this] {
        if (!requests[index].append(socket->readAll()).endsWith("\n}\n") || silent) return;
        if (status != 0)
          socket->write("HTTP/1.1 " + QByteArray::number(status) + " X\r\n" + headers +
                        "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
        socket->disconnectFromHost();
      });
    });
  }

  Studio studio() const { return Studio::onLoopback(server_.serverPort()); }
  Receipt send(std::chrono::milliseconds patience = std::chrono::seconds(60)) const {
    return sendToOnshape(rectangleSketch(40, 20),
                         {studio(), {"my-access", "my-secret"}, Plane::Front, patience});
  }

  QList<QByteArray> requests;
  bool silent = false;

 private:
  QTcpServer server_;
};

QByteArray stateOf(const char* status) {
  return R"({"featureState": {"featureStatus": ")" + QByteArray(status) + "\"}}";
}

TEST(UnscaledOnshape, OnlyAWorkspaceAtOnshapeOverHttpsIsAnAddress) {
  EXPECT_EQ(Studio(" https://CAD.onshape.com" + pathOf("w") + "?renderMode=0#x\n").features().toString(),
            QStringLiteral("https://cad.onshape.com/api/v16/partstudios/d/%1/w/%2/e/%3/features")
                .arg(QString(24, u'a'), QString(24, u'b'), QString(24, u'c')));
  EXPECT_EQ(Studio("acme.onshape.com" + pathOf("w")).features().host(), "acme.onshape.com");
  for (const char* start :
       {"http://cad.onshape.com", "https://notonshape.com", "https://onshape.com.example.org",
        "https://cad.onshape.com@example.org", "https://example.org/cad.onshape.com",
        "https://cad.onshape.com:8443", "https://example.org\\.onshape.com", "https://127.0.0.1"})
    EXPECT_THROW(Studio(start + pathOf("w")), Error) << start;
  EXPECT_THROW(Studio("https://cad.onshape.com" + pathOf("v")), Error);
  EXPECT_THROW(Studio("https://cad.onshape.com/documents"), Error);
}

TEST(UnscaledOnshape, TheSketchGoesInOneRequestWithItsKeysAndPlane) {
  const MockOnshape mock(200, stateOf("OK"));
  EXPECT_TRUE(mock.send().fine);
  ASSERT_EQ(mock.requests.size(), 1);
  EXPECT_TRUE(mock.requests[0].startsWith("POST /features "));
  EXPECT_TRUE(mock.requests[0].contains("Basic " + QByteArray("my-access:my-secret").toBase64()));
  EXPECT_TRUE(mock.requests[0].endsWith(
      "\r\n\r\n" + QByteArray::fromStdString(toOnshapeJson(rectangleSketch(40, 20), Plane::Front))));
  EXPECT_TRUE(mock.requests[0].contains("Front"));
}

TEST(UnscaledOnshape, EveryFailureIsToldInWordsAndNothingIsSentTwice) {
  const std::initializer_list<std::tuple<int, QByteArray, const char*>> cases{
      {200, stateOf("ERROR"), "could not solve"},
      {200, stateOf("WARNING"), "WARNING"},
      {200, "<html>", "may have arrived"},
      {400, R"({"message": "Bad my-secret feature"})", "Bad feature"},
      {401, "", "only at the address where they were made, and this is 127.0.0.1"},
      {402, "", "allowance"},
      {403, "", "write"},
      {404, "", "no such Part Studio"},
      {429, "", "17 seconds"},
      {499, "", "may have arrived"},
      {503, "", "may have arrived"},
      {0, "", "may have arrived"}};
  for (const auto& [status, body, words] : cases) {
    const MockOnshape mock(status, body, "Retry-After: 17\r\nWWW-Authenticate: Basic realm=\"x\"\r\n");
    const Receipt receipt = mock.send();
    EXPECT_FALSE(receipt.fine);
    EXPECT_TRUE(receipt.report.contains(words)) << receipt.report.toStdString();
    EXPECT_EQ(std::ranges::count_if(mock.requests,
                                    [](const QByteArray& request) { return request.contains("POST"); }),
              1)
        << status;
  }
  MockOnshape slow(200);
  slow.silent = true;
  EXPECT_TRUE(slow.send(std::chrono::milliseconds(300)).report.contains("did not answer in time"));
}

TEST(UnscaledOnshape, ARedirectIsNotFollowed) {
  const MockOnshape elsewhere(200, stateOf("OK"));
  const MockOnshape mock(307, "", "Location: " + elsewhere.studio().features().toEncoded() + "\r\n");
  EXPECT_FALSE(mock.send().fine);
  EXPECT_TRUE(elsewhere.requests.empty());
}

using UnscaledSending = WindowTest;

TEST_F(UnscaledSending, TheDialogAsksForKeysStoresNoneAndDoesNotSendAgainOnEnter) {
  qunsetenv("ONSHAPE_ACCESS_KEY");
  qunsetenv("ONSHAPE_SECRET_KEY");
  const MockOnshape mock(200, stateOf("OK"));
  SendDialog dialog(rectangleSketch(40, 20), &driver.window(), [&](const QString&) { return mock.studio(); });
  dialog.show();
  const auto fields = dialog.findChildren<QLineEdit*>();
  const auto* report = dialog.findChild<QLabel*>("report");
  fields[0]->setText("address");
  QTest::keyClick(&dialog, Qt::Key_Return);
  EXPECT_EQ(report->text(), "Both keys are needed.");
  fields[1]->setText("my-access");
  fields[2]->setText("my-secret");
  dialog.findChild<QComboBox*>()->setCurrentText("Right");
  QTest::keyClick(&dialog, Qt::Key_Return);
  ASSERT_TRUE(QTest::qWaitFor([&] { return report->text().contains("solved it"); }, 60'000))
      << report->text().toStdString();
  QTest::keyClick(&dialog, Qt::Key_Return);
  EXPECT_FALSE(dialog.isVisible());
  ASSERT_EQ(mock.requests.size(), 1);
  EXPECT_TRUE(mock.requests[0].contains("Right"));
  const QSettings stored(QStringLiteral("inkcad"), QStringLiteral("inkcad"));
  for (const QString& key : stored.allKeys()) EXPECT_FALSE(stored.value(key).toString().contains("my-"));
}

TEST_F(UnscaledSending, KeysFromTheEnvironmentThatAreRefusedCanBeReplaced) {
  for (const char* name : {"ONSHAPE_ACCESS_KEY", "ONSHAPE_SECRET_KEY"}) qputenv(name, "made-elsewhere");
  const MockOnshape mock(401);
  SendDialog dialog(rectangleSketch(40, 20), &driver.window(), [&](const QString&) { return mock.studio(); });
  for (const char* name : {"ONSHAPE_ACCESS_KEY", "ONSHAPE_SECRET_KEY"}) qunsetenv(name);
  dialog.show();
  const auto shown = [&] {
    return std::ranges::count_if(dialog.findChildren<QLineEdit*>(), &QWidget::isVisible);
  };
  EXPECT_EQ(shown(), 1);
  QTest::keyClick(&dialog, Qt::Key_Return);
  ASSERT_TRUE(
      QTest::qWaitFor([&] { return dialog.findChild<QLabel*>("report")->text().contains("401"); }, 60'000));
  EXPECT_EQ(shown(), 3);
}

}  // namespace
}  // namespace inkcad::testing
