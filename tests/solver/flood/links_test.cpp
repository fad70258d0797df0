// Culverts, gates and pumps pass what a hand calculation gives, on any grid.

#include "tests/solver/flood/banked_valley.h"
#include "tests/support/every_kernel.h"

namespace spate {
namespace {

using LinkedPools = test::KernelTest;

/// The mean of the last readings, which must be steady.
struct SteadyLink {
  double discharge = 0, above = 0, below = 0;
  Regime regime;

  explicit SteadyLink(const Simulation& flood) : regime(flood.readings().back().structures[0].regime) {
    const auto rows = std::span(flood.readings()).last(20);
    for (const Readings& row : rows) {
      discharge += row.structures[0].discharge / 20.0;
      above += row.gauges[0].level / 20.0;
      below += row.gauges[1].level / 20.0;
    }
    EXPECT_LT(std::abs(flood.ledger().drift()), 1e-6);
  }
};

TEST_P(LinkedPools, ACulvertUnderInletControlHoldsTheHeadOfHds5) {
  for (const Meshing& m : meshings) {
    BankedValley valley(m, 0.05, 300);
    valley.fill(2.959, -99);
    valley.feed(8.495);
    valley.setup.features.culverts = {{valley.mouth(-1, 1.5),
                                       valley.mouth(1, 1.5),
                                       {false, 1.524f, 1.524f, 12, 0, -0.24f, CulvertInlet::Headwall}}};
    valley.setup.features.sections = {{valley.axis.at(0, -30), valley.axis.at(0, 30)}};
    const Simulation flood = run(valley.setup);
    const SteadyLink link(flood);
    EXPECT_NEAR(flood.readings().back().sections[0], link.discharge, 0.05) << m;
    EXPECT_NEAR(link.discharge / 8.495, 1, 0.02) << m;
    EXPECT_NEAR(link.above, 2.959, 0.04) << m;
    EXPECT_EQ(link.regime, Regime::InletControl);
  }
}

TEST_P(LinkedPools, ALongCulvertIsHeldByItsBarrelAndPassesHalfWhenHalfBlocked) {
  for (const Meshing& m : meshings) {
    for (const float open : {1.0f, 0.5f}) {
      // 2 m³/s leaves at (0.813 + 1)/2 m, and loses 5.71 velocity heads of 0.3305 m.
      BankedValley valley(m, 0.05, 100);
      valley.fill(2.794, -99);
      valley.feed(2 * open);
      valley.setup.features.culverts = {
          {valley.mouth(-1, 1), valley.mouth(1, 1), {.length = 200, .count = open, .flap = true}}};
      const SteadyLink link(run(valley.setup));
      EXPECT_NEAR(link.discharge / (2 * open), 1, 0.03) << m;
      EXPECT_NEAR(link.above, 2.794, 0.04) << m;
      EXPECT_EQ(link.regime, Regime::OutletControl);
    }
  }
}

TEST_P(LinkedPools, ADrownedCulvertFlowsEitherWayUnlessItHasAFlap) {
  for (const Meshing& m : meshings) {
    BankedValley valley(m, 0, 120);
    valley.fill(2, 3);
    valley.setup.features.culverts = {{valley.mouth(-1, 1), valley.mouth(1, 1), {true, 1, 1, 20}}};
    const SteadyLink link(run(valley.setup));
    EXPECT_NEAR(link.discharge / (-2.510 * std::sqrt(link.below - link.above)), 1, 0.03) << m;
    valley.setup.features.culverts[0].barrel.flap = true;
    valley.setup.duration = 10;
    EXPECT_EQ(run(valley.setup).structure_records()[0].volume, 0) << m;
  }
}

TEST_P(LinkedPools, AGreatCulvertLevelsTwoPoolsWithoutChatterOrShortSteps) {
  for (const Meshing& m : meshings) {
    BankedValley valley(m, 0, 600);
    valley.fill(3, 2);
    const auto still_steps = static_cast<double>(run(valley.setup).steps());
    valley.setup.features.culverts = {{valley.mouth(-1, 8), valley.mouth(1, 8), {false, 8, 2, 12}}};
    const Simulation flood = run(valley.setup);
    for (const Readings& row : std::span(flood.readings()).last(20)) {
      EXPECT_NEAR(row.gauges[0].level, row.gauges[1].level, 0.05) << m;
      EXPECT_LT(std::abs(row.structures[0].discharge), 0.08 * flood.structure_records()[0].peak_discharge)
          << m;
    }
    EXPECT_LT(flood.steps(), 1.1 * still_steps) << m;
  }
}

TEST_P(LinkedPools, AGateIsAWeirASluiceOrAnOrifice) {
  for (const Meshing& m : meshings) {
    const auto gated = [&](double fall, double below, Curve opening, bool follows_level) {
      BankedValley valley(m, fall, 100);
      valley.fill(4, below);
      valley.feed(4);
      valley.setup.features.gates = {
          {valley.mouth(-1, 2), valley.mouth(1, 2), 1, 2, std::move(opening), follows_level}};
      return SteadyLink(run(valley.setup));
    };
    const SteadyLink free = gated(0.05, -99, {{10, 0}, {30, 0.5}}, false);
    EXPECT_NEAR(free.discharge / (0.6 * std::sqrt(2 * gravity * (free.above - 1))), 1, 0.02) << m;
    const SteadyLink drowned = gated(0, 3.7, {{0, 0.5}}, false);
    EXPECT_NEAR(drowned.discharge / (0.8 * std::sqrt(2 * gravity * (drowned.above - drowned.below))), 1, 0.04)
        << m;
    const SteadyLink weir = gated(0.05, -99, {{1, 0}, {2, 5}}, true);
    EXPECT_NEAR(weir.discharge / (1.62 * 2 * std::pow(weir.above - 1, 1.5)), 1, 0.04) << m;
    EXPECT_EQ((std::array{free.regime, drowned.regime, weir.regime}),
              (std::array{Regime::Free, Regime::Drowned, Regime::Weir}));
  }
}

TEST_P(LinkedPools, APumpCyclesBetweenItsLevelsAndIsRewound) {
  for (const Meshing& m : meshings) {
    BankedValley valley(m, 0.05, 1200);
    valley.fill(1.2, -99);
    valley.feed(1);
    valley.setup.features.pumps = {{valley.mouth(-1, 2), valley.mouth(1, 2), 3, 1.3f, 1}};
    Simulation flood = start(valley.setup);
    const double area = flood.ledger().initial / 1.2;
    flood.advance(300);
    const Snapshot running = flood.snapshot();
    flood.advance();
    std::vector<double> switches;
    bool was_on = false;
    for (const Readings& row : flood.readings()) {
      const bool is_on = row.structures[0].regime == Regime::Pumping;
      if (std::exchange(was_on, is_on) != is_on) switches.push_back(row.time);
    }
    ASSERT_GE(switches.size(), 3) << m;
    EXPECT_NEAR((switches[1] - switches[0]) / (0.3 * area / 2), 1, 0.05) << m;
    EXPECT_NEAR((switches[2] - switches[1]) / (0.3 * area), 1, 0.05) << m;

    const double pumped = flood.structure_records()[0].volume;
    flood.restore(snapshot_from(sections_of(running)));
    flood.advance();
    EXPECT_EQ(flood.structure_records()[0].volume, pumped);
  }
}

TEST_P(LinkedPools, APumpTakesOnlyWhatReachesIt) {
  BankedValley valley(meshings[2], 0.05, 600);
  valley.feed(0.5);
  valley.setup.features.pumps = {{valley.mouth(-1, 2), valley.mouth(1, 2), 50}};
  const SteadyLink link(run(valley.setup));
  EXPECT_EQ(link.regime, Regime::Starved);
  EXPECT_NEAR(link.discharge, 0.5, 0.05);
}

using ManyLinks = test::KernelTest;

/// Pools in a row on either side of a wall. Each pair has two culverts, which share cells. A GPU
/// takes the tasks all at once in one block, by turns in that block, or in a launch of their own.
TEST_P(ManyLinks, EachMovesItsOwnWaterWhateverTheKernel) {
  for (const int pairs : {20, 100, 520}) {
    FloodSetup setup{
        .bed = sample({9, 4 * pairs, 5},
                      [](Point p) { return std::abs(p.x - 22.5) < 1 || std::fmod(p.y, 20) > 15 ? 9 : 0; }),
        .edges = Edges::all({EdgeKind::Wall}),
        .duration = 60};
    setup.depth = sample(setup.grid(), [](Point p) { return p.x < 20 && std::fmod(p.y, 20) < 15 ? 2 : 0; });
    for (int n = 0; n < 2 * pairs; ++n) {
      const Point inlet{18, 20.0 * (n >> 1) + 5 + 4 * (n % 2)};
      const Point outlet{27, inlet.y};
      setup.features.culverts.push_back({place_mouth(setup.bed, 1, inlet, outlet, 0.5),
                                         place_mouth(setup.bed, 1, outlet, inlet, 0.5),
                                         {true, 0.5f, 0.5f, 9}});
    }
    const Simulation flood = run(setup);
    const std::vector<StructureRecord> records = flood.structure_records();
    const double expected = run(setup, "serial").structure_records()[0].volume;
    EXPECT_GT(expected, 30);
    for (const StructureRecord& record : records) ASSERT_NEAR(record.volume / expected, 1, 0.01);
    EXPECT_LT(std::abs(flood.ledger().drift()), 1e-6);
    test::expect_identical_maps(flood, run(setup));
  }
}

TEST(LinksOnTheGpu, AFloodWithNoneLaunchesOnlyItsSweepAndItsBooks) {
  SKIP_WITHOUT_GPU();
  BankedValley valley(meshings[0], 0, 300);
  valley.fill(3, 2);
  const auto launches = [&] {
    Simulation flood(valley.setup, "fused", {.block_size = 128});
    flood.advance();
    return flood.kernel_resources().launches_a_step;
  };
  EXPECT_EQ(launches(), 2);
  valley.setup.features.pumps = {{valley.mouth(-1, 1), valley.mouth(1, 1), 1}};
  EXPECT_EQ(launches(), 4);
}

INSTANTIATE_FOR_KERNELS(LinkedPools, "simd", "sparse");
INSTANTIATE_FOR_EVERY_KERNEL(ManyLinks);

}  // namespace
}  // namespace spate
