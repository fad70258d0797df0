#include "solver/landscape/lake.h"

#include "solver/landscape/hidden_lake.h"
#include "tests/solver/landscape/valley.h"
#include "tests/support/support.h"

namespace spate::test {
namespace {

constexpr Point in_lake{800, 300};

TEST(Lake, FillsTheGroundBehindItsDam) {
  Raster<float> bed = valley_bed();
  const std::vector dams{build_embankment(bed, valley_dam())};
  const Lake lake = survey_lake(bed, {.at = in_lake, .level = 18}, dams);
  // A section of 100·d + 4·d², with d falling from 8 m to nothing over 800 m.
  EXPECT_NEAR(lake.volume, 100 * (100 * 32 + 4 * 512 / 3.0), 0.005 * lake.volume);
  EXPECT_FALSE(lake.spill);
  EXPECT_EQ(lake.dam, 0);
  EXPECT_EQ(lake.brim, 30);
  EXPECT_NEAR(interpolate(lake.stage_volume, 14), 100 * (100 * 8 + 4 * 64 / 3.0), 0.005 * lake.volume);

  Raster<float> depth(bed.grid());
  fill_lake(depth, bed, lake, lake.level);
  EXPECT_NEAR(depth(99, 30), 7.95, 1e-4);
  EXPECT_EQ(depth(101, 30), 0);
}

TEST(Lake, ShowsTheGapWhereADamStopsShortOfTheHillside) {
  Raster<float> bed = valley_bed();
  EmbankmentPlan plan = valley_dam();
  plan.line.back().y = 375;
  const std::vector dams{build_embankment(bed, plan)};
  const Lake lake = survey_lake(bed, {.at = in_lake, .level = 25}, dams);
  ASSERT_TRUE(lake.spill);
  EXPECT_LT(distance(lake.spill->at, {1005, 385}), 15);
  EXPECT_NEAR(lake.spill->level, valley_ground({1005, 385}), 0.2);
  EXPECT_EQ(lake.level, lake.spill->level);
  for (const BasinCell& place : lake.basin) ASSERT_LE(place.cell.i, 100);
}

TEST(Lake, ShowsTheGapOnFlatGroundToo) {
  Raster<float> bed({100, 40, 10}, 0);
  const std::vector dams{build_embankment(bed, {.line = {{505, 0}, {505, 345}}, .crest = 10})};
  const Lake lake = survey_lake(bed, {.at = Point{100, 100}, .level = 5}, dams);
  ASSERT_TRUE(lake.spill);
  EXPECT_EQ(lake.spill->at, (Point{505, 355}));
}

TEST(Lake, ShowsASaddleIntoAnotherValley) {
  Raster<float> bed = valley_bed();
  for (int j = 36; j < 60; ++j) bed(50, j) = std::min(bed(50, j), j == 45 ? 22.0f : j < 45 ? 20.0f : 0.0f);
  const std::vector dams{build_embankment(bed, valley_dam())};
  const Lake lake = survey_lake(bed, {.at = in_lake, .level = 25}, dams);
  ASSERT_TRUE(lake.spill);
  EXPECT_EQ(lake.spill->at, (Point{505, 455}));
}

TEST(Lake, MayBackUpAgainstTheDamAboveIt) {
  Raster<float> bed = valley_bed();
  const std::vector dams{build_embankment(bed, valley_dam()),
                         build_embankment(bed, {.line = {{1505, 100}, {1505, 500}}, .crest = 16})};
  const Lake lower = survey_lake(bed, {.at = Point{1050, 300}, .level = 14}, dams);
  EXPECT_FALSE(lower.spill);
  EXPECT_EQ(lower.dam, 1);
}

TEST(Lake, KeepsWithinItsOutline) {
  const Raster<float> bed({20, 20, 1}, 0);
  const Polyline outline{{0, 0}, {5, 0}, {5, 20}, {0, 20}};
  EXPECT_DOUBLE_EQ(survey_lake(bed, {.outline = outline, .level = 2}, {}).volume, 200);
  EXPECT_DOUBLE_EQ(survey_lake(bed, {Point{1, 1}, outline, 2}, {}).volume, 200);
}

TEST(Lake, IsRefusedBelowItsGround) {
  EXPECT_THAT([] { survey_lake(valley_bed(), {.at = in_lake, .level = 5}, {}); },
              is_refused_with("level 5 m is not above the ground"));
}

class HiddenLake : public testing::Test {
 protected:
  Lake estimate(double level, const LakeCapacity& capacity) {
    return estimate_lake(bed, {.at = in_lake, .level = level}, capacity, dams);
  }

  Raster<float> bed = valley_from_space();
  std::vector<Embankment> dams{build_embankment(bed, {.line = valley_dam().line})};
};

TEST_F(HiddenLake, IsNoticed) {
  EXPECT_TRUE(seems_hidden(bed, survey_lake(bed, {.at = in_lake, .level = 28}, dams), dams[0]));
}

TEST_F(HiddenLake, HoldsItsVolumeAtAnyLevelAndDrainsToTheDam) {
  for (const double level : {26.3, 27.0, 29.0}) {
    bed = valley_from_space();
    const Lake lake = estimate(level, {.volume = 1.2e6, .depth_at_dam = level - 10});
    EXPECT_TRUE(lake.estimated_bed);
    EXPECT_NEAR(lake.volume, 1.2e6, 1.2e4) << level;
    EXPECT_NEAR(dams[0].deepest().left.level, 10, 0.01);
    for (const BasinCell& place : lake.cells_under(level)) {
      ASSERT_LE(place.entry - bed[place.cell], 0.1) << "a hollow would keep its water";
    }
  }
}

TEST_F(HiddenLake, FollowsThePowerLaw) {
  const double area = survey_lake(bed, {.at = in_lake, .level = 27.1}, dams).area;
  const Lake lake = estimate(27, {.volume = 1.2e6, .depth_at_dam = 16});
  EXPECT_NEAR(interpolate(lake.stage_volume, 19), 1.2e6 * std::pow(0.5, area * 16 / 1.2e6), 1.2e4);
}

TEST_F(HiddenLake, FollowsATable) {
  const Lake lake = estimate(27, {.table = {{10, 0}, {15, 1e5}, {20, 4e5}, {27, 1.3e6}}});
  ASSERT_EQ(lake.misses.size(), 4);
  for (const StageMiss& row : lake.misses) EXPECT_NEAR(row.held, row.wanted, 1.3e4) << row.level;
}

TEST_F(HiddenLake, RefusesAVolumeThatCannotFit) {
  EXPECT_THAT([&] { estimate(27, {.volume = 9e6, .depth_at_dam = 17}); }, is_refused_with("does not fit"));
}

TEST_F(HiddenLake, TakesASurveyAndKeepsTheDam) {
  const Lake lake = lay_surveyed_lake(bed, {.at = in_lake, .level = 26}, valley_bed(), dams);
  EXPECT_FALSE(lake.estimated_bed);
  EXPECT_EQ(bed(50, 30), valley_bed()(50, 30));
  EXPECT_EQ(bed(100, 30), 30);
  EXPECT_GT(lake.volume, 1e6);
}

}  // namespace
}  // namespace spate::test
