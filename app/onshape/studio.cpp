#include "app/onshape/studio.h"

#include <QRegularExpression>

#include "core/error.h"

namespace inkcad {

Studio::Studio(const QString& address) {
  static const QRegularExpression kHost(QStringLiteral(R"(\A([a-z0-9-]+\.)*onshape\.com\z)"));
  static const QRegularExpression kPath(
      QStringLiteral(R"(\A/documents/([0-9a-f]{24})/([wvm])/([0-9a-f]{24})/e/([0-9a-f]{24})/?\z)"));
  const QString text = address.trimmed();
  const QUrl url(text.contains(QStringLiteral("://")) ? text : QStringLiteral("https://") + text,
                 QUrl::StrictMode);
  const QString host = url.host(QUrl::FullyEncoded);
  if (url.scheme() != u"https" || !kHost.match(host).hasMatch() || !url.userInfo().isEmpty() ||
      url.port(443) != 443)
    throw Error(
        "The address must begin with https:// and be at onshape.com, such as "
        "https://cad.onshape.com/documents/…");
  const QRegularExpressionMatch ids = kPath.match(url.path());
  if (!ids.hasMatch())
    throw Error(
        "That is not a Part Studio's address. Open its tab, and copy the whole address from the browser.");
  if (ids.captured(2) != u"w")
    throw Error("That address is of a version, which cannot be changed. Open the document's workspace.");
  features_ = QStringLiteral("https://%1/api/v16/partstudios/d/%2/w/%3/e/%4/features")
                  .arg(host, ids.captured(1), ids.captured(3), ids.captured(4));
}

Studio Studio::onLoopback(quint16 port) {
  Studio studio;
  studio.features_ = QStringLiteral("http://127.0.0.1:%1/features").arg(port);
  return studio;
}

}  // namespace inkcad
