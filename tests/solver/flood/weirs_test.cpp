// Crests and breaches pass what a weir of their true length would, on any grid.

#include "solver/landscape/embankment.h"
#include "tests/solver/flood/noisy_ground.h"
#include "tests/support/every_kernel.h"

namespace spate {
namespace {

using Weirs = test::KernelTest;

struct Gridding {
  double pixel_size;  // m
  int pixels_per_cell;
  double degrees;  // of the line, from north
};

std::ostream& operator<<(std::ostream& out, const Gridding& g) {
  return out << g.pixels_per_cell << " pixels of " << g.pixel_size << " m, " << g.degrees << " degrees";
}

/// A flume 160 m wide with a levee 5 m high across it, and water to `level` on its west side.
FloodSetup barred_flume(const Gridding& g, double fall_beyond, double level, double duration) {
  const Grid grid{static_cast<int>(560 / g.pixel_size), static_cast<int>(160 / g.pixel_size), g.pixel_size};
  FloodSetup setup =
      noisy_ground(grid, [=](Point p) { return -fall_beyond * std::max(p.x - 380, 0.0); }, 0.02, duration);
  setup.pixels_per_cell = g.pixels_per_cell;
  setup.manning = 0.015f;
  setup.edges = {{EdgeKind::Wall}, {EdgeKind::Open}, {EdgeKind::Wall}, {EdgeKind::Wall}};
  const double lean = 79.9 * std::tan(g.degrees * std::numbers::pi / 180);
  const Polyline line{{283 - lean, 0.1}, {283 + lean, 159.9}};
  build_embankment(setup.bed, {.line = line, .crest = 5, .pixels_per_cell = g.pixels_per_cell});
  setup.features.crests = {{line}};
  setup.depth = sample(grid, [&](Point p) {
    return locate(line, p).offset < 0 ? std::max(level - setup.bed[*grid.cell_at(p)], 0.0) : 0;
  });
  setup.features.gauges = {*grid.cell_at({120, 81}), *grid.cell_at({450, 81})};
  return setup;
}

double mean_of_last(const Simulation& flood, const std::function<double(const Readings&)>& value) {
  constexpr int rows = 20;
  double sum = 0;
  for (const Readings& row : std::span(flood.readings()).last(rows)) sum += value(row);
  return sum / rows;
}

/// The breach's flow over that of a drowned weir 30 m wide, with its floor at 0.1 m, between the two gauges.
double share_of_drowned_weir(const Simulation& flood) {
  const double lake = mean_of_last(flood, [](const Readings& row) { return row.gauges[0].level; });
  const double tail = mean_of_last(flood, [](const Readings& row) { return row.gauges[1].level; });
  const double flow = mean_of_last(flood, [](const Readings& row) { return row.breaches[0].discharge; });
  return flow / (0.95 * 30 * (tail - 0.1) * std::sqrt(2 * gravity * (lake - tail)));
}

TEST_P(Weirs, ACrestPassesTheFlowOfABroadWeir) {
  for (const Gridding& g : {Gridding{8, 1, 0}, {8, 1, 20}, {8, 1, 45}, {16, 1, 33}, {2, 4, 20}, {2, 8, 45}}) {
    FloodSetup setup = barred_flume(g, 0.02, 5.9, 900);
    feed(setup, {{11, 1}, {11, 159}}, {{0, 0}, {60, 250}});
    const double head = mean_of_last(run(setup), [](const Readings& row) { return row.gauges[0].level; }) - 5;
    EXPECT_NEAR(250 / (length(setup.features.crests[0].line) * std::pow(head, 1.5)), 1.6, 0.15) << g;
  }
}

TEST_P(Weirs, ADrownedBreachPassesTheSameFlowOnAnyGrid) {
  for (const Gridding& g : {Gridding{4, 1, 0}, {8, 1, 30}, {16, 1, 0}, {16, 1, 30}, {2, 8, 30}}) {
    FloodSetup setup = barred_flume(g, 0, 3, 900);
    for (std::size_t k = 0; k < setup.depth.size(); ++k) {
      if (setup.depth[k] == 0) setup.depth[k] = std::max(2.7f - setup.bed[k], 0.0f);
    }
    setup.edges.west = {EdgeKind::Level, 3};
    setup.edges.east = {EdgeKind::Level, 2.7};
    const Polyline& line = setup.features.crests[0].line;
    setup.features.breaches = {{.line = line,
                                .station = length(line) / 2,
                                .lake = setup.features.gauges[0],
                                .crest_level = 5,
                                .bottom_level = 0.1,
                                .bottom_width = 30}};
    EXPECT_NEAR(share_of_drowned_weir(run(setup)), 1, 0.08) << g;
  }
}

/// A rough valley 100 m wide, which turns sharply left just below a dam with a breach 30 m wide. The lake
/// stands at 3 m, and the water at the valley's end at 2.6 m.
FloodSetup bent_valley(const Gridding& g) {
  constexpr double tail = 2.6;
  const Grid grid{static_cast<int>(480 / g.pixel_size), static_cast<int>(640 / g.pixel_size), g.pixel_size};
  const Bearing axis{{240, 160}, g.degrees};
  const Polyline river{axis.at(-400, 0), axis.at(20, 0), axis.at(60, 700)};
  FloodSetup setup =
      noisy_ground(grid, [&](Point p) { return 0.2 * std::max(distance(river, p) - 50, 0.0); }, 0.02, 1500);
  setup.pixels_per_cell = g.pixels_per_cell;
  setup.manning = 0.06f;
  setup.edges = {{EdgeKind::Level, 3}, {EdgeKind::Wall}, {EdgeKind::Wall}, {EdgeKind::Level, tail}};
  const Bearing across{axis.at(-20, 0), g.degrees};
  const Polyline line{across.at(0, -110), across.at(0, 110)};
  build_embankment(setup.bed, {.line = line, .crest = 5, .pixels_per_cell = g.pixels_per_cell});
  setup.features.crests = {{line}};
  setup.depth = sample(grid, [&](Point p) {
    return std::max((across.along(p) < 0 && across.across(p) < 110 ? 3 : tail) - setup.bed[*grid.cell_at(p)],
                    0.0);
  });
  setup.features.gauges = {*grid.cell_at(axis.at(-100, 0)), *grid.cell_at(axis.at(30, 0))};
  setup.features.breaches = {{.line = line,
                              .station = 110,
                              .land_reach = 10,
                              .lake = setup.features.gauges[0],
                              .crest_level = 5,
                              .bottom_level = 0.1,
                              .bottom_width = 30}};
  return setup;
}

TEST_P(Weirs, ABreachFindsItsTailwaterRoundABend) {
  for (const Gridding& g : {Gridding{8, 1, 20}, {20, 1, 15}, {4, 5, 10}}) {
    EXPECT_NEAR(share_of_drowned_weir(run(bent_valley(g))), 1, 0.1) << g;
  }
}

TEST_P(Weirs, TailwaterRoundABendHoldsBackALeveesBreach) {
  for (const Gridding& g : {Gridding{8, 1, 20}, {20, 1, 15}, {4, 5, 10}}) {
    FloodSetup setup = bent_valley(g);
    setup.features.breaches[0].erosion = {.law = Erosion::Law::Verheij,
                                          .critical_speed = 0.2,
                                          .deepening_time = 60,
                                          .initial_size = 30,
                                          .room_before = 50,
                                          .room_after = 50};
    const Simulation flood = run(setup);
    // Verheij's growth in 0.4 h is 5.12·fall^1.5, or 25 m with no tailwater. The fall is at least that to the
    // dam's toe, and at most that to the valley's end.
    const double fall =
        mean_of_last(flood, [](const Readings& row) { return row.gauges[0].level - row.gauges[1].level; });
    const double growth = flood.breach_records()[0].bottom_width - 30;
    EXPECT_GT(growth, 5.12 * std::pow(fall, 1.5)) << g;
    EXPECT_LT(growth, 5.12 * std::pow(0.4, 1.5)) << g;
  }
}

INSTANTIATE_FOR_KERNELS(Weirs, "simd", "sparse");

}  // namespace
}  // namespace spate
