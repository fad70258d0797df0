#pragma once

// A step of a small flood is over in less time than it takes to launch. So one launch stays on the card for
// many steps, with a block on each multiprocessor. One block keeps the books, with their code and the clock
// ever in its caches; the others sweep tiles and work special cells side by side. Floods that are
// `SharingTheGpu` take equal shares of the multiprocessors.

#include "solver/kernels/catalogue.h"
#include "solver/kernels/tiles.h"

namespace spate {

/// For tiles of one cell a thread.
class ResidentLaunch {
 public:
  static bool suits(const Domain& d, bool mostly_asleep);
  static bool has_room_for(const Tiles& tiles);
  static KernelResources resources(const Domain& d);

  /// The first step must be open. Stops early if the bookkeeper calls a halt.
  void take_some_steps(const Domain& d, const AllFeatures& features, const Tiles& tiles);

 private:
  Buffer<unsigned> signals_;
};

}  // namespace spate
