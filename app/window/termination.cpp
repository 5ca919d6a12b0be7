#include "app/window/termination.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QSocketNotifier>
#include <atomic>
#include <csignal>

namespace inkcad {
namespace {

/// A program that hangs must still end. systemd waits 90 seconds before it kills.
constexpr unsigned kLongestDelaySeconds = 30;

int doorbell = -1;
std::atomic<int> received = 0;

void onSignal(int signal) {
  if (received.exchange(signal) != 0) return;
  alarm(kLongestDelaySeconds);
  eventfd_write(doorbell, 1);
}

}  // namespace

void beforeTermination(std::function<void()> lastAct) {
  doorbell = eventfd(0, EFD_CLOEXEC);
  auto* notifier = new QSocketNotifier(doorbell, QSocketNotifier::Read, QCoreApplication::instance());
  QObject::connect(notifier, &QSocketNotifier::activated, [notifier, lastAct = std::move(lastAct)] {
    notifier->setEnabled(false);
    lastAct();
    const int signal = received;
    std::ignore = std::signal(signal, SIG_DFL);
    std::ignore = std::raise(signal);
  });
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, onSignal) == SIG_IGN) std::ignore = std::signal(signal, SIG_IGN);
  }
}

}  // namespace inkcad
