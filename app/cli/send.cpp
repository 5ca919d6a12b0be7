#include "app/cli/send.h"

#include <unistd.h>

#include <format>
#include <iostream>

#include "app/onshape/client.h"
#include "core/error.h"

namespace inkcad {
namespace {

void askIfMissing(QString& key, const char* prompt) {
  if (key.isEmpty() && isatty(STDIN_FILENO) != 0) key = QString::fromUtf8(getpass(prompt));
  if (key.isEmpty()) throw Error("set ONSHAPE_ACCESS_KEY and ONSHAPE_SECRET_KEY to API keys that may write");
}

}  // namespace

void send(const Batch& batch, const std::string& address, Plane plane) {
  Delivery delivery{Studio(QString::fromStdString(address)), OnshapeKeys::fromEnvironment(), plane};
  const std::vector<Input> inputs = readAll(batch);
  if (inputs.size() != 1)
    throw Error(std::format("{}: holds {} drawings, and one is sent at a time", batch.inputs.front().string(),
                            inputs.size()));
  const auto [documents, remarks] = resultsOf(inputs, batch);
  const Sketch& sketch = documents.front().drawing.sketch;
  printNote(inputs.front().place, inputs.front().leftOut);
  printNote(inputs.front().place, remarks.front());
  if (sketch.primitiveCount() == 0) throw Error(inputs.front().place + ": there is nothing to send");
  askIfMissing(delivery.keys.access, "Onshape access key: ");
  askIfMissing(delivery.keys.secret, "Onshape secret key: ");
  const Receipt receipt = sendToOnshape(sketch, delivery);
  if (!receipt.fine) throw Error(receipt.report.toStdString());
  std::cout << receipt.report.toStdString() << '\n';
}

}  // namespace inkcad
