#pragma once

// Which tiles of the grid a step may skip.
//
// Water moves at most one cell a step, and disturbs cells one further on. So a tile that holds moving water
// wakes itself for the next step, and wakes each neighbour that the water is within two cells of. A tile that
// nobody wakes has just copied its still contents to the other buffer, and skipping it changes nothing.

#include <cstdint>

#include "solver/core/buffer.h"
#include "solver/kernels/kernel.h"

namespace spate {

inline constexpr int wake_margin = 2;  // cells

/// Where a tile holds water.
struct Wetness {
  bool anywhere, west, east, south, north;
};

inline constexpr Wetness wet_all_over{true, true, true, true, true};

/// `wet_rows` has a bit set for each of the tile's rows that holds water.
SPATE_HD Wetness wetness_of(std::uint32_t wet_rows, int rows, bool west, bool east) {
  return {wet_rows != 0, west, east, (wet_rows & ((1U << wake_margin) - 1)) != 0,
          wet_rows >> (rows - wake_margin) != 0};
}

struct Tiles {
  int across, up;  // tiles
  int rows;        // cells in a tile's column
  int* woken_for;  // step numbers, in two planes that take turns; null if no tile ever sleeps
  const int* has_spring;

  /// The planes have a border of one tile, which spares `wake_around` any checks.
  SPATE_HD int plane_size() const { return (across + 2) * (up + 2); }
  SPATE_HD int index(int x, int y) const { return (y + 1) * (across + 2) + x + 1; }

  SPATE_HD bool gains_water(int x, int y, const Step& step) const {
    return (has_spring[index(x, y)] != 0) | (step.rain > 0);
  }
  SPATE_HD bool is_woken(int x, int y, int step_number) const {
    return woken_for[(step_number & 1) * plane_size() + index(x, y)] == step_number;
  }

  /// Wakes the tile at place 0 to 8 of the three by three around (x, y), if the water is near it.
  SPATE_HD void wake_around(int x, int y, int place, Wetness wet, int step_number) const {
    const int dx = place % 3 - 1;
    const int dy = place / 3 - 1;
    if (wet.anywhere && (dx == 0 || (dx < 0 ? wet.west : wet.east)) &&
        (dy == 0 || (dy < 0 ? wet.south : wet.north))) {
      store_shared(woken_for[((step_number + 1) & 1) * plane_size() + index(x + dx, y + dy)],
                   step_number + 1);
    }
  }
};

/// Owns the memory behind a `Tiles`. Every tile starts awake.
class TileMap {
 public:
  TileMap(const Assignment& assignment, Memory memory, int columns, int rows, bool may_sleep);
  const Tiles& tiles() const { return tiles_; }

 private:
  Tiles tiles_;
  Buffer<int> woken_for_;
  Buffer<int> has_spring_;
};

}  // namespace spate
