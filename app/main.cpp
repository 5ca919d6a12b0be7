#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <QLoggingCategory>
#include <iostream>

#include "app/cli/send.h"
#include "app/files/resources.h"
#include "app/window/launch.h"
#include "core/error.h"

namespace {

/// `CLI::Range` lets "nan" through.
CLI::Validator numberWithin(double low, double high) {
  const auto isNumber = [](const std::string& text) {
    return std::isnan(std::strtod(text.c_str(), nullptr)) ? text + " is not a number" : "";
  };
  return CLI::Range(low, high) & CLI::Validator(isNumber, "");
}

void noteGivenOptions(const CLI::App& command, inkcad::Batch& batch) {
  for (const CLI::Option* option : command.parse_order()) batch.given.insert(option->get_name());
  for (const CLI::App* subcommand : command.get_subcommands()) noteGivenOptions(*subcommand, batch);
}

void addInputOptions(CLI::App& command, inkcad::Batch& batch) {
  command.add_option("--sketch", batch.sketch, "The name of the sketch to take from an Onshape Part Studio");
  command
      .add_option("--scale", batch.scale,
                  "Millimetres in a pixel of ink or of a picture; a scan's own resolution, or else 1")
      ->check(numberWithin(1e-6, 1e6));
}

CLI::App& addSendCommand(CLI::App& app, inkcad::Batch& batch, std::string& address, std::string& plane) {
  CLI::App& command = *app.add_subcommand("send", "Add a sketch to an Onshape Part Studio")->fallthrough();
  command
      .add_option_function<std::filesystem::path>(
          "IN", [&batch](const auto& file) { batch.inputs = {file}; }, "Anything that convert reads")
      ->required();
  command.add_option("URL", address, "The Part Studio's address, as the browser shows it")->required();
  command.add_option("--plane", plane, "The plane to put it on")
      ->capture_default_str()
      ->transform(
          CLI::IsMember(std::vector<std::string>(inkcad::kPlaneNames.begin(), inkcad::kPlaneNames.end()),
                        CLI::ignore_case));
  addInputOptions(command, batch);
  command.footer("The keys come from ONSHAPE_ACCESS_KEY and ONSHAPE_SECRET_KEY, or are asked for.");
  return command;
}

CLI::App& addBatchCommand(CLI::App& app, const char* name, const char* summary, inkcad::Batch& batch) {
  CLI::App& command = *app.add_subcommand(name, summary)->fallthrough();
  command
      .add_option("IN", batch.inputs,
                  "Documents (.inkcad), ink (.ndjson), pictures (.png, .jpg, .webp, .tif, .bmp) or sketches "
                  "(.json, .jsonl, "
                  ".onshape.json)")
      ->required();
  command
      .add_option("-o,--output", batch.output,
                  "The ending picks the format: .inkcad, .dxf, .svg, .pdf, .onshape.json, .json, or .jsonl "
                  "for several")
      ->required();
  addInputOptions(command, batch);
  command.add_flag("--as-drawn", batch.asDrawn,
                   "Stay on the ink: set no sheet straight, and list written sizes but do not apply them");
  command.add_flag("--construction", batch.cut.construction,
                   "Put construction geometry and points in a DXF, SVG or PDF too, set apart");
  command
      .add_option("--kerf", batch.cut.kerf,
                  "Width of the cut in mm: outlines move out and holes in by half of it")
      ->capture_default_str()
      ->check(numberWithin(0.0, inkcad::kWidestKerf));
  command.add_flag_callback(
      "--inches", [&batch] { batch.cut.unit = inkcad::Unit::Inch; }, "Write DXF in inches");
  command.add_flag("--splines-as-arcs", batch.cut.splinesAsArcs,
                   "Write splines as tangent arcs, so that every outline is one path");
  command.add_flag("--r12", batch.cut.r12, "Write DXF R12, for old programs");
  return command;
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app(
      "Turns hand-drawn sketches into exact, constrained geometry. With no command, opens the window.",
      "inkcad");
  app.set_version_flag("--version", "InkCAD " INKCAD_VERSION);
  app.require_subcommand(0, 1);
  inkcad::Batch batch;
  std::filesystem::path file;
  app.add_option("FILE", file, "A file to open in the window");
  app.add_option("--weights", batch.weights, "A folder of networks to use in place of the shipped ones");
  addBatchCommand(app, "convert", "Recognise ink or pictures, or solve sketches, and write the result",
                  batch);
  const CLI::App& constrain =
      addBatchCommand(app, "constrain", "Infer constraints for sketches and solve them", batch);
  std::string address;
  std::string plane(inkcad::kPlaneNames.front());
  const CLI::App& send = addSendCommand(app, batch, address, plane);
  CLI11_PARSE(app, argc, argv);

  int ownArguments = 1;  // Qt is not to read options out of file names.
  if (app.get_subcommands().empty()) return inkcad::launchWindow(ownArguments, argv, file, batch.weights);
  // Qt would add a notice about the C locale to a script's output.
  QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
  const QCoreApplication application(ownArguments, argv);
  if (!file.empty())
    throw inkcad::Error(file.string() + ": is not among the command's inputs, and would not be read");
  noteGivenOptions(app, batch);
  batch.constrain = constrain.parsed();
  if (batch.weights.empty()) batch.weights = inkcad::shippedWeights();
  if (send.parsed()) {
    inkcad::send(batch, address,
                 static_cast<inkcad::Plane>(std::ranges::find(inkcad::kPlaneNames, plane) -
                                            inkcad::kPlaneNames.begin()));
  } else {
    inkcad::run(batch);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "inkcad: " << error.what() << '\n';
  return 1;
}
