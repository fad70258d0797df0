#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/bench/bench_cases.h"
#include "solver/bench/benchmarks.h"
#include "solver/core/gpu.h"
#include "solver/flood/simulation.h"
#include "solver/landscape/mouth.h"

namespace spate {
namespace {

constexpr int least_spacing = 20;  // cells, so that no two structures share one

/// Waves everywhere, so that every structure is at work.
FloodSetup rippled_lake(int size) {
  const Grid grid{size, size, 5};
  FloodSetup setup = walled_setup(
      Raster<float>(grid), sample(grid, [](Point p) { return 3 + 0.3 * std::sin(p.x / 37); }), 0.03f, never);
  setup.sample_interval = 3600;
  return setup;
}

/// On a lattice. They are all culverts, or with `mixed` of each kind in turn.
FloodSetup with_structures(FloodSetup setup, int count, bool mixed) {
  const int across = static_cast<int>(std::ceil(std::sqrt(count)));
  const double spacing = setup.grid().width() / across;
  Features& features = setup.features;
  for (int n = 0; n < count; ++n) {
    const auto [row, column] = std::div(n, across);
    const Point middle = spacing * Point{column + 0.5, row + 0.5};
    const Point from = middle - Point{10, 2};
    const Point to = middle + Point{10, 2};
    const Mouth inlet = place_mouth(setup.bed, 1, from, to, 1);
    const Mouth outlet = place_mouth(setup.bed, 1, to, from, 1);
    const int kind = mixed ? n % 4 : 0;
    if (kind == 0) features.culverts.push_back({inlet, outlet});
    if (kind == 1) features.gates.push_back({inlet, outlet, 0, 1, {{0, 1}}});
    if (kind == 2) features.pumps.push_back({inlet, outlet, 1});
    if (kind == 3)
      features.bridges.push_back({{middle - Point{2, 10}, middle + Point{2, 10}}, inlet.gauge, 2, 4});
  }
  return setup;
}

}  // namespace

std::vector<BenchTable> bench_structures(const BenchRequest& request) {
  const int size = bench_size(request, gpu_status().usable ? 4096 : 512, 2 * least_spacing, 16384);
  const int count = std::min(10'000, (size / least_spacing) * (size / least_spacing));
  const FloodSetup lake = rippled_lake(size);
  BenchTable table{fmt::format("structures, in a lake of {0} x {0} cells with maxima on", size),
                   {"with", "count", "flowing", "kernel", "launches", "step_us", "over_none"}};
  double plain = 0;
  const auto add = [&](const char* name, const FloodSetup& setup) {
    Simulation flood(setup);
    const int steps = flood.kernel().memory == Memory::Device ? 256 : 32;
    flood.advance(never, steps);
    const double step =
        median_seconds(request.repeat > 0 ? request.repeat : 5, [&] { flood.advance(never, steps); }) / steps;
    if (plain == 0) plain = step;
    const auto flowing = std::ranges::count_if(
        flood.structure_records(), [](const StructureRecord& record) { return record.peak_discharge > 0; });
    table.rows.push_back({name, static_cast<long long>(setup.features.structure_count()),
                          static_cast<long long>(flowing), std::string(flood.kernel().name),
                          static_cast<long long>(flood.kernel_resources().launches_a_step), 1e6 * step,
                          step / plain});
  };
  add("none", lake);
  add("culverts", with_structures(lake, 1, false));
  add("culverts", with_structures(lake, count, false));
  add("all four kinds", with_structures(lake, count, true));
  FloodSetup soaking = lake;
  soaking.features.infiltration = {InfiltrationMethod::GreenAmpt, {2e-6f}, {0.05f}};
  add("infiltration", soaking);
  return {table};
}

}  // namespace spate
