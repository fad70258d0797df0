#include "solver/flood/simulation.h"
#include "tests/app/scenario/study_folder.h"
#include "tests/validation/malpasset_score.h"

namespace spate::test {
namespace {

using Floods = StudyFolder;

Simulation run_to_end(const Model& model) {
  Simulation simulation(model.setup);
  simulation.advance();
  return simulation;
}

TEST_F(Floods, ALakeRestsBehindItsDam) {
  const Simulation flood = run_to_end(model(dam_and_lake, {"run.duration=60"}));
  EXPECT_LT(flood.inspect({90, 30}).max_speed, 1e-3);
  EXPECT_EQ(flood.inspect({101, 30}).max_depth, 0);
}

TEST_F(Floods, AGaugeOnTheFarCornerReadsItsWater) {
  const Simulation flood =
      run_to_end(model("gauge.at = [2000, 600]\ninitial.level = 70\nedges.all = 'wall'\nrun.duration = 1"));
  EXPECT_NEAR(flood.readings().back().gauges.at(0).level, 70, 1e-3);
}

TEST_F(Floods, OneFailureSetsOffTheNextInACascade) {
  const Simulation flood = run_to_end(model(std::string(dam_and_lake) + R"(
    [[dam]]
    line = [[1505, 100], [1505, 500]]
    crest = 12
    [[reservoir]]
    at = [1450, 300]
    level = 8
    [[breach]]
    at = [1005, 300]
    whole = true
    start = 20
    [[breach]]
    at = [1505, 300]
    trigger_level = 11
    duration = 60
    [run]
    duration = 400)"));
  const std::vector<BreachRecord> breaches = flood.breach_records();
  EXPECT_EQ(breaches[0].start, 20);
  EXPECT_GT(breaches[1].start, 20 + 500 / 20.0) << "no wave in 8 m of water runs at 20 m/s";
  EXPECT_GT(breaches[1].volume, 1e4);
}

TEST_F(Floods, ABreachNarrowerThanACellReleasesTheSameOnAFinerGrid) {
  const auto released = [&](const std::string& cell_size) {
    const std::string breach = "breach={at=[1005, 297], bottom_width=6, side_slope=0, duration=60}";
    return run_to_end(model(dam_and_lake, {breach, "run.duration=240", "terrain.clip=[600, 200, 1200, 400]",
                                           "edges.west=wall", "terrain.cell_size=" + cell_size}))
        .breach_records()[0]
        .volume;
  };
  EXPECT_NEAR(released("20") / released("5"), 1, 0.1);
}

TEST_F(Floods, ABreachIsSizedFromTheLakeAtTheMomentThatItStarts) {
  folder.write("q.csv", "time_s,discharge_m3s\n0,400\n600,400\n900,0\n");
  for (const std::string cell_size : {"terrain.cell_size=10", "terrain.cell_size=20"}) {
    const Model filling =
        model(dam_and_lake, {cell_size, "reservoir.level=15", "breach={at=[1005, 300], start=1500}",
                             "inflow={at=[900, 300], discharge='q.csv'}", "run.duration=1510"});
    const double level = run_to_end(filling).breach_records()[0].start_level;
    const Breach formed = filling.setup.features.breaches[0].sized_for(level);
    const Breach right =
        model(dam_and_lake, {cell_size, "reservoir.level=" + std::to_string(level), "breach.at=[1005, 300]"})
            .setup.features.breaches[0];
    EXPECT_GT(formed.duration, 1.3 * filling.setup.features.breaches[0].duration);
    EXPECT_NEAR(formed.bottom_width / right.bottom_width, 1, 0.02);
    EXPECT_NEAR(formed.duration / right.duration, 1, 0.02);
  }
}

TEST_F(Floods, ASpillwayPassesItsRatingToTheToe) {
  folder.write("rating.csv", "level_m,discharge_m3s\n16,0\n20,40\n");
  const Simulation flood =
      run_to_end(model(dam_and_lake, {"dam.spillway=rating.csv", "run.duration=300", "edges.all=wall"}));
  const Raster<float> depth = flood.map(Quantity::Depth);
  double below_dam = 0;
  for (std::size_t k = 0; k < depth.size(); ++k) below_dam += depth.cell(k).i > 100 ? 100 * depth[k] : 0;
  EXPECT_NEAR(below_dam, 20 * 300, 0.05 * 20 * 300);
}

Model oroville(std::vector<std::string> overrides) {
  overrides.push_back("folder=" + (data_folder() / "dem-formats").string());
  return model_of(load_scenario(source_folder() / "data/examples/oroville.toml", overrides));
}

void expect_oroville_to_drain(const std::vector<std::string>& overrides) {
  const Model model = oroville(overrides);
  EXPECT_NEAR(model.lakes[0].volume, 4.36e9, 4.36e7);
  EXPECT_LT(model.setup.features.breaches[0].bottom_level, 100);
  EXPECT_THAT(model.warnings, testing::Not(testing::Contains(testing::HasSubstr("sill"))));
  EXPECT_GT(run_to_end(model).breach_records()[0].volume, 0.95 * model.lakes[0].volume);
}

TEST(RealFloods, LakeOrovilleDrainsThroughItsBreachOnACoarseGrid) {
  SKIP_WITHOUT_DATA("dem-formats");
  expect_oroville_to_drain(
      {"terrain.clip=[-121.56, 39.50, -121.28, 39.73]", "terrain.cell_size=150", "run.order=1"});
}

/// The river bends below the dam, and backs up into the breach.
TEST(RealFloods, LakeOrovillesOutflowFallsWithNoJump) {
  SKIP_WITHOUT_DATA("dem-formats");
  for (const std::string cell_size : {"250", "200"}) {
    const Simulation flood = run_to_end(oroville({"terrain.clip=[-121.62, 39.46, -121.26, 39.75]",
                                                  "terrain.cell_size=" + cell_size, "run.duration=14000"}));
    const std::vector<Readings>& rows = flood.readings();
    // The lake's own fall takes about 3% off the flow from one minute to the next.
    for (std::size_t k = 120; k + 1 < rows.size(); ++k) {
      ASSERT_NEAR(rows[k].breaches[0].discharge / rows[k - 1].breaches[0].discharge, 0.97, 0.05)
          << cell_size << " m, minute " << k;
    }
  }
}

TEST(RealFloods, LakeOrovilleDrainsThroughItsBreachOnTheGpu) {
  SKIP_WITHOUT_GPU();
  SKIP_WITHOUT_DATA("dem-formats");
  expect_oroville_to_drain({});
}

void expect_malpasset_within(double level_error, std::vector<std::string> overrides) {
  const std::filesystem::path data = data_folder() / "malpasset";
  overrides.push_back("folder=" + data.string());
  const Model model = model_of(load_scenario(source_folder() / "data/validation/malpasset.toml", overrides));
  const Simulation flood = run_to_end(model);
  if (model.setup.pixels_per_cell == 1) {
    EXPECT_NEAR(flood.ledger().initial, 48.95e6, 0.01e6) << "the raster's volume, at any cell size";
  } else {
    EXPECT_NEAR(flood.ledger().initial / 48.95e6, 1, 0.01) << "sub-grid cells keep a lake's level instead";
  }
  EXPECT_LT(std::abs(flood.ledger().drift()), 1e-5);
  const MalpassetScore score =
      score_malpasset(flood.map(Quantity::MaxLevel), flood.map(Quantity::Arrival), model.georeference, data);
  EXPECT_LT(rms_error(score.police_levels), level_error);
  for (const Comparison& time : score.travel_times)
    EXPECT_NEAR(time.simulated, time.observed, 0.15 * time.observed);
}

TEST(RealFloods, MalpassetIsNearItsObservationsEvenAt40Metres) {
  SKIP_WITHOUT_DATA("malpasset");
  expect_malpasset_within(3.9, {"terrain.cell_size=40", "run.duration=1800"});
  expect_malpasset_within(3.9, {"terrain.cell_size=40", "run.duration=1800", "terrain.subgrid=false"});
}

TEST(RealFloods, MalpassetIsNearItsObservationsOnTheGpu) {
  SKIP_WITHOUT_GPU();
  SKIP_WITHOUT_DATA("malpasset");
  expect_malpasset_within(3.5, {"terrain.cell_size=20", "terrain.subgrid=false"});
  // Sub-grid cells aim at the flood on the pixels.
  expect_malpasset_within(3.9, {"terrain.cell_size=10"});
  expect_malpasset_within(3.9, {"terrain.cell_size=20"});
}

}  // namespace
}  // namespace spate::test
