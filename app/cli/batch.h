#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "app/files/input.h"
#include "core/cut/cut_job.h"

namespace inkcad {

struct Batch {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::filesystem::path weights;
  bool constrain = false;       ///< Infer constraints for sketches too; ink always gets them.
  std::optional<double> scale;  ///< Millimetres in a pixel of ink or of a picture.
  bool asDrawn = false;
  std::string sketch;  ///< The name of the one to take from a Part Studio.
  CutOptions cut;
  std::set<std::string> given;  ///< The options on the command line, such as "--kerf".
};

/// Throws an `Error` for a file that cannot be read, and for an option that would do nothing.
std::vector<Input> readAll(const Batch& batch);

/// One of each for each input.
struct Results {
  std::vector<SavedDocument> documents;
  std::vector<std::string> remarks;
};

/// Recognised or solved on every core, with a bar on a terminal.
Results resultsOf(const std::vector<Input>& inputs, const Batch& batch);

/// A line on the error stream about something that is no failure. Nothing, if there are no words.
void printNote(const std::string& place, const std::string& words);

/// `inkcad convert` and `inkcad constrain`. A failure throws and leaves the output as it was.
void run(const Batch& batch);

}  // namespace inkcad
