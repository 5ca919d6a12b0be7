#pragma once

#include <memory>
#include <string>

namespace indicators {
class ProgressBar;
}

namespace inkcad {

/// A bar on a terminal, which goes when this does. In a log there are only the printed lines.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();

  void show(double share, const std::string& text);
  void print(const std::string& line) const;

 private:
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace inkcad
