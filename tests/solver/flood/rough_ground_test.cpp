// Terrain on which flood models are known to make water, lose it, or stall.

#include <rapidcheck.h>

#include <random>

#include "solver/cases/benchmarks.h"
#include "tests/support/every_kernel.h"

namespace spate {
namespace {

using RoughGround = test::KernelTest;
using test::highest;

TEST_P(RoughGround, AReservoirFallsDownACliffWithoutMakingWater) {
  const Grid grid{150, 5, 1};
  const auto bed = [](Point p) { return std::clamp(60 - p.x, 0.0, 20.0); };
  const Simulation flood =
      run(walled_setup(sample(grid, bed), sample(grid, [](Point p) { return p.x < 40 ? 10 : 0; }), 0, 40));
  EXPECT_LT(std::abs(flood.ledger().drift()), 1e-6);
  EXPECT_GT(flood.inspect({140, 2}).max_depth, 1);
}

TEST_P(RoughGround, AFilmOnAStaircaseStaysUnderTheFreeFallSpeed) {
  for (const int tread : {1, 4}) {
    const Grid grid{10 * tread, 4, 1};
    const auto bed = [&](Point p) { return 5 * std::floor(p.x / tread); };
    const Simulation flood = run(walled_setup(sample(grid, bed), Raster<float>(grid, 0.01f), 0, 60));
    EXPECT_LT(std::abs(flood.ledger().drift()), 1e-5);
    EXPECT_LT(highest(flood.map(Quantity::MaxSpeed)), std::sqrt(2 * gravity * 45));
    EXPECT_LT(highest(flood.map(Quantity::Speed)), std::sqrt(2 * gravity * 45));
  }
}

TEST_P(RoughGround, ADayOfDrainingPastAPitEndsOnTime) {
  const Grid grid{16, 12, 100};
  std::mt19937 random(3);
  FloodSetup setup{.bed = Raster<float>(grid), .depth = Raster<float>(grid, 2), .duration = 86'400};
  for (std::size_t k = 0; k < grid.cell_count(); ++k) {
    setup.bed[k] = static_cast<float>(random() % 300) / 100 - 2.0f * static_cast<float>(setup.bed.cell(k).i);
  }
  setup.bed(8, 6) -= 100;
  const Simulation flood = run(setup);
  EXPECT_EQ(flood.time(), 86'400);
  EXPECT_LT(flood.steps(), 100'000);
  EXPECT_LT(std::abs(flood.ledger().drift()), 1e-5);
  EXPECT_GT(flood.ledger().removed, 0.3 * flood.ledger().initial);
}

TEST_P(RoughGround, ACollapsedStepNamesTheCellAndKeepsTheResults) {
  const Grid grid{9, 9, 1};
  Raster<float> depth(grid, 1);
  depth(6, 2) = 1e7f;
  Simulation flood = start(walled_setup(Raster<float>(grid), depth, 0, 10));
  EXPECT_THAT([&] { flood.advance(); },
              ::testing::ThrowsMessage<StepCollapsed>(::testing::HasSubstr("column 6, row 2")));
  EXPECT_EQ(flood.inspect({1, 1}).max_depth, 1);
}

/// Random ground with holes, random water, and a levee and an inflow added while it runs.
TEST_P(RoughGround, AnyTerrainAndEditsKeepDepthsPositiveAndTheVolumeWhole) {
  rc::detail::TestParams seeded;
  seeded.seed = 2024;
  seeded.maxSuccess = 40;
  const auto property = [](std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random()) / 4294967296.0;
    };
    const Grid grid{*rc::gen::inRange(3, 80), *rc::gen::inRange(3, 40), *rc::gen::element(1.0, 10.0, 90.0)};
    const double relief = grid.cell_size * *rc::gen::element(0.01, 0.3, 2.0);
    FloodSetup setup{
        .bed = Raster<float>(grid), .depth = Raster<float>(grid), .duration = 20 * std::sqrt(grid.cell_size)};
    setup.manning = *rc::gen::element(0.0f, 0.03f);
    setup.edges = {{EdgeKind::Open}, {EdgeKind::Wall}, {EdgeKind::Level, 500 + relief / 2}, {EdgeKind::Open}};
    for (std::size_t k = 0; k < grid.cell_count(); ++k) {
      setup.bed[k] = k > 0 && between(0, 1) < 0.03 ? no_data : static_cast<float>(500 + between(0, relief));
      setup.depth[k] = static_cast<float>(std::max(0.0, between(-3, 3)));
    }
    Simulation flood = start(setup);
    flood.advance(setup.duration / 2);
    Earthwork levee{flood.time()};
    for (const Cell cell :
         cells_along(grid, {{0, between(0, grid.height())}, {grid.width(), between(0, grid.height())}})) {
      levee.levels.push_back({cell, static_cast<float>(500 + relief)});
    }
    flood.set_features({.earthworks = {levee}, .inflows = {{{{0, 0}}, {{0, grid.cell_size}}}}});
    flood.advance();

    const Raster<float> depth = flood.map(Quantity::Depth);
    for (std::size_t k = 0; k < depth.size(); ++k) RC_ASSERT(std::isnan(setup.bed[k]) || depth[k] >= 0);
    RC_ASSERT(std::abs(flood.ledger().drift()) < 1e-5);
  };
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, seeded);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

INSTANTIATE_FOR_KERNELS(RoughGround, "serial", "simd", "naive", "sparse");

TEST(Limits, AGridTooLargeIsRefusedWithACellSizeThatFits) {
  EXPECT_THAT([] { require_room_for({1'000'000, 1'000'000, 1}, Memory::Host); },
              test::is_refused_with("a cell_size of"));
}

TEST(Limits, ADamagedSnapshotIsRefused) {
  Simulation flood(benchmark_case("wet", 16), "serial");
  std::stringstream file;
  write_snapshot(file, flood.snapshot());
  std::istringstream cut_short(file.str().substr(0, 500));
  EXPECT_THAT([&] { read_snapshot(cut_short); }, test::is_refused_with("cut short"));
  EXPECT_THAT([&] { Simulation(benchmark_case("wet", 17), "serial").restore(flood.snapshot()); },
              test::is_refused_with("another flood"));
}

}  // namespace
}  // namespace spate
