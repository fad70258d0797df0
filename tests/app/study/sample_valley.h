#pragma once

#include "app/geo/raster_input.h"
#include "app/geo/raster_output.h"
#include "tests/support/support.h"

namespace spate::test {

/// An imaginary valley in a temporary folder: 800 m by 200 m, falling east, with a dam that holds 12 m of
/// water and fails after 20 s.
class SampleValley {
 public:
  static constexpr Grid grid{80, 20, 10};

  SampleValley() {
    write_map(folder / "valley.tif",
              sample(grid, [](Point at) { return 20 - 0.01 * at.x + 0.25 * std::abs(at.y - 100); }),
              georeference, {"Ground", "m"});
    folder.write("towns.csv",
                 "name,x,y,people,value\nHilltop,500,195,7,100\nFar away,5000,100,9,100\n"
                 "Lower mill,605,105,30,1000\n=Upper mill,305,105,20,1000\n");
  }

  /// Writes the scenario, with more tables after it.
  std::filesystem::path scenario(const std::string& more = {}) const {
    return folder.write("หุบเขา study.toml", R"(name = "Imaginary <valley>"
      [terrain]
      file = "valley.tif"
      [[dam]]
      line = [[205, 5], [205, 195]]
      crest = 32
      [[reservoir]]
      at = [150, 100]
      level = 30
      [[breach]]
      name = "Gap"
      at = [205, 100]
      start = 20
      duration = 30
      bottom_width = 20
      [[gauge]]
      name = "Floor"
      at = [405, 105]
      [[gauge]]
      name = "Hill"
      at = [405, 195]
      [[section]]
      name = "Across"
      line = [[400, 0], [400, 200]]
      [exposure]
      places = "towns.csv"
      [edges]
      west = "wall"
      [run]
      duration = 240
    )" + more);
  }

  Raster<float> read_map(const std::filesystem::path& file) const {
    return read_raster(folder / file, grid, georeference);
  }

  TemporaryFolder folder;
  Georeference georeference{"EPSG:32631"};
};

}  // namespace spate::test
