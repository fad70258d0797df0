#include "solver/landscape/carving.h"

#include <algorithm>

#include "solver/core/error.h"

namespace spate {

void carve_channel(Raster<float>& bed, const Polyline& line) {
  std::vector<Cell> cells = cells_along(bed.grid(), line);
  std::erase_if(cells, [&](Cell cell) { return std::isnan(bed[cell]); });
  if (cells.empty()) throw InputError("its line crosses no ground; draw it over the terrain");
  if (bed[cells.front()] < bed[cells.back()]) std::ranges::reverse(cells);

  // The channel runs straight from each new low to the next. Pits below its mouth are left as pools.
  const float mouth = bed[cells.back()];
  std::size_t low = 0;
  for (std::size_t k = 1; k < cells.size(); ++k) {
    const float from = bed[cells[low]];
    const float to = bed[cells[k]];
    if (k + 1 < cells.size() && (to >= from || to <= mouth)) continue;
    for (std::size_t between = low + 1; between < k; ++between) {
      const float share = static_cast<float>(between - low) / static_cast<float>(k - low);
      bed[cells[between]] = std::min(bed[cells[between]], std::lerp(from, to, share));
    }
    low = k;
  }
}

}  // namespace spate
