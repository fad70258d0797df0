#include "tests/support/valley.h"

namespace spate::test {

FloodSetup busy_valley(int nx, int ny) {
  const Grid grid{nx, ny, 10};
  const double middle = grid.height() / 2;
  const double dam_x = grid.centre({nx / 4, 0}).x;
  const auto ground = [&](Point p) {
    return 100 - 0.01 * (p.x - dam_x) + 50 * std::pow((p.y - middle) / middle, 2) +
           0.4 * std::sin(p.x / 17) * std::sin(p.y / 13);
  };
  FloodSetup setup{.bed = sample(grid, ground), .duration = 150, .sample_interval = 5};
  setup.depth = sample(grid, [&](Point p) { return p.x < dam_x ? std::max(0.0, 115 - ground(p)) : 0; });
  setup.manning_map = sample(grid, [](Point p) { return 0.04 + 0.01 * std::sin(p.x / 90); });
  const Polyline dam{{dam_x, 0}, {dam_x, grid.height()}};
  for (const Cell cell : cells_along(grid, dam)) setup.bed[cell] = std::max(setup.bed[cell], 118.0f);
  setup.bed(nx / 2, ny / 2 + 1) = no_data;

  const Cell lake{nx / 8, ny / 2};
  const Cell below{nx / 3, ny / 2};
  Features& features = setup.features;
  features.breaches = {{.line = dam,
                        .station = middle,
                        .lake = lake,
                        .crest_level = 118,
                        .bottom_level = 101,
                        .bottom_width = 35,
                        .side_slope = 1,
                        .start = 20,
                        .duration = 30}};
  features.inflows = {{{{nx - 4, ny - 3}}, {{10, 0}, {30, 20}, {60, 0}}}};
  features.spillways = {{{lake}, {below}, {{110, 0}, {120, 10}}}};
  features.earthworks = {{40, {{{nx / 3 + 1, ny / 2 - 1}, 106}}}};
  features.rain = {{120, 1e-4}, {125, 0}};
  features.gauges = {lake, below};
  features.watched = {below, {nx - 1, 0}};
  features.sections = {{{dam_x + 50, 0}, {dam_x + 80, grid.height()}}};
  return setup;
}

}  // namespace spate::test
