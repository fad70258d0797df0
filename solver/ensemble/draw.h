#pragma once

#include "solver/ensemble/breach_space.h"
#include "solver/ensemble/philox.h"

namespace spate {

/// Draw number `draw` of a seed. Each draw has its own stream and each input its own place in it, so
/// changing one distribution leaves the other inputs as they were. Working in `double` and rounding
/// hides the last-digit differences between the two processors' logarithms and cosines.
SPATE_HD BreachSample draw_breach(const BreachSpace& space, std::uint64_t seed, std::uint64_t draw) {
  BreachSample sample{};
  for (int input = 0; input < input_count; ++input) {
    const Distribution& distribution = space.inputs[input];
    const RandomWords words = distribution.varies() ? random_words(seed, draw, input) : RandomWords{};
    sample[input] = static_cast<float>(value_from(distribution, open_unit(words[0]), open_unit(words[1])));
  }
  return sample;
}

/// A run of consecutive draws.
struct DrawRound {
  std::uint64_t seed = 0;
  std::uint64_t first = 0;
  int count = 0;
};

}  // namespace spate
