#include "ml/progress_bar.h"

#include <cstdint>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace inkcad {

ProgressBar::ProgressBar() {
  namespace option = indicators::option;
  if (!termcolor::_internal::is_atty(std::cout)) return;
  bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{24}, option::ShowPercentage{true},
                                                   option::ShowElapsedTime{true});
}

ProgressBar::~ProgressBar() {
  if (bar_) std::cout << "\r\033[K" << std::flush;
}

void ProgressBar::show(double share, const std::string& text) {
  if (!bar_) return;
  bar_->set_option(indicators::option::PostfixText{text});
  bar_->set_progress(static_cast<size_t>(100 * share));
}

void ProgressBar::print(const std::string& line) const {
  if (bar_) std::cout << "\r\033[K";
  std::cout << line << '\n' << std::flush;
}

}  // namespace inkcad
