#pragma once

// A step of a small flood takes less time than the driver needs to launch it, and a card takes launches at
// one rate however many streams they come from. So simulations on different threads travel together: one
// launch steps them all, each on its own clock.

#include "solver/core/cuda_check.h"
#include "solver/kernels/tiles.h"

namespace spate {

struct Rider {
  Domain domain;
  Tiles tiles;
};

/// As many as fit in a kernel's 4 kB of arguments. A launch gives each one a row of its grid of blocks.
struct Riders {
  static constexpr int most = 4096 / sizeof(Rider);
  Rider seat[most];
};

/// Riders travel together only if all of this is the same.
struct Route {
  void (*sweep)(Riders);
  unsigned blocks, warps;
  int device;
  bool operator==(const Route&) const = default;
};

/// Steps a simulation whose first step is open, until it calls a halt. Waiting threads take turns to drive.
void ride_in_convoy(const Route& route, const Rider& rider);

/// Queues what follows the sweep, for the first `count` riders.
void queue_finish(const Riders& riders, int count);

}  // namespace spate
