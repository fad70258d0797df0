#pragma once

#include <fmt/core.h>

#include <cmath>

#include "tests/support/support.h"

namespace spate::test {

/// An imaginary V-shaped valley, 600 by 200 m, that falls to the east, with a 10 m dam at x = 205.
class EnsembleValley : public ::testing::Test {
 protected:
  EnsembleValley() {
    std::string terrain = "ncols 60\nnrows 20\nxllcorner 0\nyllcorner 0\ncellsize 10\n";
    for (int j = 19; j >= 0; --j) {
      for (int i = 0; i < 60; ++i) {
        const double head_wall = i == 0 ? 20 : 0;
        terrain += fmt::format("{} ", 102 - 0.1 * i + 2 * std::max(0.0, std::abs(j - 9.5) - 2.5) + head_wall);
      }
      terrain += '\n';
    }
    folder.write("valley.asc", terrain);
    folder.write("places.csv", "name,x,y\nHilltop,400,195\n=Mill,400,100\nFar away,9000,100\n");
    folder.write("valley.toml", R"(
      [terrain]
      file = "valley.asc"
      [[dam]]
      line = [[205, 0], [205, 200]]
      crest = 110
      [[reservoir]]
      at = [150, 100]
      level = 108
      [[breach]]
      at = [205, 100]
      duration = 60
      bottom_width = 20
      side_slope = 0.5
      [run]
      duration = 150
      order = 1
      [exposure]
      places = "places.csv"
      [ensemble]
      samples = 2000
      members = 6
    )");
  }

  TemporaryFolder folder;
  std::filesystem::path scenario_file = folder / "valley.toml";
};

}  // namespace spate::test
