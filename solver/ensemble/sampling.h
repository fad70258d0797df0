#pragma once

#include <string>

#include "solver/core/buffer.h"
#include "solver/core/progress.h"
#include "solver/ensemble/breach_space.h"

namespace spate {

/// How the work is divided. The samples do not depend on it.
struct LaunchShape {
  int block_size = 256;
  int round_size = 1 << 22;  // the most draws made before the accepted ones are gathered
};

/// What the first draws of a seed show about the constraints.
struct Rejections {
  double accepted = 0;                            // share of draws
  std::array<double, constraint_count> broken{};  // share that breaks each; a draw may break several

  /// The constraint that rejects most.
  int tightest() const;
};

Rejections survey_rejections(const BreachSpace& space, std::uint64_t seed);

/// What a constraint asks, as in "the breach must fit the dam's 600 m crest".
std::string describe_constraint(const BreachSpace& space, int constraint);

/// The first `count` possible breaches of a seed, in the order drawn, made by the processor that owns
/// `memory`. Throws InputError at once if almost no draw is possible, naming the tightest constraint,
/// and Cancelled if `progress` asks to stop.
Buffer<BreachSample> sample_breaches(const BreachSpace& space, std::uint64_t seed, std::size_t count,
                                     Memory memory, const Progress& progress = {}, LaunchShape shape = {});

}  // namespace spate
