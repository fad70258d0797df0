#pragma once

#include <fmt/core.h>

#include "app/scenario/model.h"
#include "app/scenario/scenario_file.h"
#include "tests/support/support.h"

namespace spate {

/// A V-shaped valley 600 m wide and 400 m long, down whose middle a flood runs south.
class Valley : public ::testing::Test {
 protected:
  Valley() {
    std::string grid = "ncols 60\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 10\n";
    for (int y = 395; y > 0; y -= 10) {
      for (int x = 5; x < 600; x += 10) grid += fmt::format("{} ", 0.005 * y + 0.04 * std::abs(x - 305));
      grid += '\n';
    }
    folder.write("valley.asc", grid);
  }

  /// `more` continues the [exposure] table.
  Scenario scenario_with(const std::string& more, const std::vector<std::string>& overrides = {}) const {
    const std::string text = R"(
      terrain = { file = "valley.asc", crs = "EPSG:32633" }
      run = { duration = 300, order = 1 }
      output = { interval = 1 }
      edges = { north = "wall" }
      inflow = [{ at = [305, 385], discharge = 80 }]
      [exposure]
      places = "places.csv"
    )";
    return parse_scenario(text + more, folder / "valley.toml", overrides);
  }

  test::TemporaryFolder folder;
};

}  // namespace spate
