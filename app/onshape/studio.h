#pragma once

#include <QUrl>

namespace inkcad {

/// Where a sketch can be sent, and so the only kind of place that ever gets the keys.
class Studio {
 public:
  /// From a Part Studio's address as the browser shows it. Throws an `Error` that says what is wrong with
  /// it, unless it is a workspace at onshape.com or one of its subdomains, over HTTPS.
  explicit Studio(const QString& address);

  /// A stand-in on this machine, for tests. No address leads here.
  static Studio onLoopback(quint16 port);

  const QUrl& features() const { return features_; }

 private:
  Studio() = default;

  QUrl features_;
};

}  // namespace inkcad
