#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <thread>

#include "ml/training/hand/survey.h"
#include "ml/training/paper/evaluation.h"
#include "ml/training/trainer.h"

namespace {

std::atomic<bool> stopRequested;

void addPresetOption(CLI::App& command, inkcad::Preset& preset) {
  command
      .add_option_function<std::string>(
          "--preset",
          [&preset](const std::string& name) {
            preset = name == "paper" ? inkcad::Preset::Paper : inkcad::Preset::Live;
          },
          "The small networks that the app uses, or the paper's")
      ->check(CLI::IsMember({"live", "paper"}))
      ->default_str("live");
}

void addEvaluationCommand(CLI::App& app, inkcad::EvaluationOptions& options) {
  CLI::App& command = *app.add_subcommand("eval", "Measure weights under the paper's protocol");
  command.add_option("sketches", options.sketches, "Exact sketches with their constraints (.jsonl)")
      ->required();
  command.add_option("--weights", options.weights, "The folder of both networks")->required();
  addPresetOption(command, options.preset);
  command.add_option("--sheet", options.sheet, "An SVG file to draw the worst cases in");
  command.add_option("--seed", options.seed, "Of the noise");
  command.callback([&options] { std::cout << inkcad::evaluate(options); });
}

CLI::App& addTrainingCommand(CLI::App& app, const std::string& network, inkcad::TrainingOptions& options) {
  CLI::App& command = *app.add_subcommand(network, "Train the " + network + " network");
  command.option_defaults()->always_capture_default();
  command
      .add_option("--run", options.run,
                  "Folder for the weights and the checkpoint; an earlier run there is resumed")
      ->required();
  command.add_option("--start", options.start, "Weights to begin a new run with")->check(CLI::ExistingFile);
  command.add_option("--data", options.data, "Real sketches (.jsonl) to mix with generated ones")
      ->check(CLI::ExistingFile);
  if (network == "primitive" || network == "stroke") {
    command.add_option("--hands", options.hands, "Raw Quick, Draw! drawings (.ndjson) to mix in")
        ->check(CLI::ExistingFile);
    command.add_option("--labeller", options.labeller, "Folder of the networks that help to label them");
  }
  command.add_option("--real-share", options.realShare, "Share of drawings made from real sketches")
      ->check(CLI::Range(0.0, 1.0));
  if (network == "primitive" || network == "constraint") addPresetOption(command, options.preset);
  command.add_flag("--overfit", options.overfit, "Train on the generated validation drawings");
  command.add_option("--seed", options.seed);
  command.add_option("--minutes", options.minutes, "Time limit; 0 only validates")
      ->check(CLI::NonNegativeNumber);
  command.add_option("--steps", options.steps,
                     "Last step; makes the run repeatable, as the rate then ignores the clock");
  command.add_option("--rate", options.learningRate, "Learning rate")->check(CLI::PositiveNumber);
  command.add_option("--cooldown", options.cooldown, "Last share of the run, in which the rate falls to 0")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--batch-scale", options.batchScale, "Multiplies the batch size")
      ->check(CLI::PositiveNumber);
  command
      .add_option("--validate-every", options.validateEveryMinutes, "Minutes between saving and validating")
      ->check(CLI::PositiveNumber);
  command.add_option("--validation-drawings", options.validationDrawings)->check(CLI::PositiveNumber);
  command.add_option("--threads", options.threads)->check(CLI::PositiveNumber);
  command.add_option("--device", options.device)->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  command.add_option("--precision", options.precision)->check(CLI::IsMember({"auto", "float32", "bfloat16"}));
  command.callback([&options, network] {
    options.network = network;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stopRequested = true; });
    inkcad::train(options, stopRequested);
  });
  return command;
}

CLI::App& withHandwriting(CLI::App& command, inkcad::TrainingOptions& options) {
  command.add_option("--handwriting", options.handwriting, "Real characters (.ndjson)")
      ->check(CLI::ExistingFile)
      ->required();
  return command;
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Trains InkCAD's networks. Ctrl+C saves and stops.", "inkcad-train");
  app.require_subcommand(1);
  inkcad::TrainingOptions options;
  options.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  addTrainingCommand(app, "stroke", options);
  addTrainingCommand(app, "primitive", options);
  addTrainingCommand(app, "constraint", options);
  addTrainingCommand(app, "picture", options);
  withHandwriting(addTrainingCommand(app, "page", options), options);
  withHandwriting(addTrainingCommand(app, "text", options), options);
  withHandwriting(addTrainingCommand(app, "target", options), options);
  withHandwriting(addTrainingCommand(app, "role", options), options)
      .add_option("--doodles", options.doodles,
                  "Raw Quick, Draw! drawings (.ndjson), as ink that is no writing")
      ->check(CLI::ExistingFile);
  inkcad::EvaluationOptions evaluation;
  addEvaluationCommand(app, evaluation);
  app.add_subcommand("hand", "Compare the simulated hand's habits with real ones")
      ->add_option_function<std::string>(
          "drawings", [](const std::string& file) { std::cout << inkcad::compareWithRealHands(file); },
          "Raw Quick, Draw! drawings (.ndjson)")
      ->required();
  CLI11_PARSE(app, argc, argv);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "inkcad-train: " << error.what() << '\n';
  return 1;
}
