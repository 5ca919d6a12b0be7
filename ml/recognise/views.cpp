#include "ml/recognise/views.h"

#include <future>

namespace inkcad {
namespace {

constexpr size_t kRichest = 4;  // Primitives.

/// Each is its own inverse.
Vec2 mirrored(Vec2 p, int view) {
  return std::array{p, Vec2{p.y, p.x}, Vec2{-p.x, p.y}}.at(static_cast<size_t>(view));
}

Guess mirroredBack(Guess guess, int view) {
  constexpr Vec2 kMiddle{kRasterSize / 2.0, kRasterSize / 2.0};
  guess.anchor = kMiddle + mirrored(guess.anchor - kMiddle, view);
  for (const size_t slot : {0, 2, 4, 6}) {
    const Vec2 given{guess.parameters.at(slot), guess.parameters.at(slot + 1)};
    const Vec2 back = slot == 2 ? withDoubledAngle(mirrored(heading(angleOf(given) / 2), view)) * norm(given)
                                : mirrored(given, view);
    guess.parameters.at(slot) = static_cast<float>(back.x);
    guess.parameters.at(slot + 1) = static_cast<float>(back.y);
  }
  return guess;
}

std::vector<Guess> lookMirrored(const Networks& networks, std::vector<Stroke> strokes, const Window& window,
                                int view) {
  const Vec2 centre = boundsOf(strokes).center();
  for (Stroke& stroke : strokes) {
    for (InkSample& sample : stroke) sample.at = centre + mirrored(sample.at - centre, view);
  }
  std::vector<Guess> guesses = networks.guess(strokes, window);
  for (Guess& guess : guesses) guess = mirroredBack(guess, view);
  return guesses;
}

bool isDoubtful(const Guess& guess) { return guess.presence < 0.8 || std::ranges::max(guess.kinds) < 0.85; }

}  // namespace

Looks lookAt(const Networks& networks, const std::vector<Stroke>& strokes, const Window& window) {
  Looks looks{networks.guess(strokes, window)};

  std::vector<Guess> possible = pooled(looks.guesses);
  std::erase_if(possible, [](const Guess& guess) { return guess.presence < 0.15; });
  // In a rich window the votes for small neighbours would run together.
  if (possible.size() > kRichest || std::ranges::none_of(possible, isDoubtful)) return looks;
  // Side by side, two more looks take the time of one.
  std::future third =
      std::async(std::launch::async, [&] { return lookMirrored(networks, strokes, window, 2); });
  std::ranges::copy(lookMirrored(networks, strokes, window, 1), std::back_inserter(looks.guesses));
  std::ranges::copy(third.get(), std::back_inserter(looks.guesses));
  looks.count = 3;
  for (Guess& guess : looks.guesses) guess.presence /= static_cast<float>(looks.count);
  return looks;
}

}  // namespace inkcad
