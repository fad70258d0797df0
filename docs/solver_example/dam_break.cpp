// Ritter's dam break: 9 m of water is let go, and the depth at the dam stays at 4/9 of that.
#include <fmt/core.h>

#include "solver/flood/simulation.h"

int main() {
  const spate::Grid grid{.nx = 1000, .ny = 20, .cell_size = 1};
  spate::FloodSetup setup;
  setup.bed = spate::Raster<float>(grid, 0);
  setup.depth = spate::sample(grid, [](spate::Point at) { return at.x < 500 ? 9 : 0; });
  setup.edges = spate::Edges::all({.kind = spate::EdgeKind::Wall});
  setup.manning = 0;
  setup.duration = 20;

  spate::Simulation simulation(setup);  // on the GPU, if there is one
  simulation.advance();

  const spate::Raster<float> depth = simulation.map(spate::Quantity::Depth);
  fmt::print("{}: {:.1f} m at the dam\n", simulation.kernel().name, depth(500, 10));
}
