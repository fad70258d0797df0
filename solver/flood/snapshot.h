#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <vector>

#include "solver/core/grid.h"
#include "solver/flood/records.h"

namespace spate {

/// All that changes during a flood, in host memory. It serves rewinding and checkpoints.
struct Snapshot {
  Grid grid;
  double time = 0;  // s
  std::int64_t steps = 0;
  std::vector<std::byte> state;  // laid out by the simulation
  std::vector<Readings> readings;

  std::size_t bytes() const;
};

/// The stream form carries its own version.
void write_snapshot(std::ostream& out, const Snapshot& snapshot);
/// Throws InputError if the stream is cut short, damaged or from a later version.
Snapshot read_snapshot(std::istream& in);

}  // namespace spate
