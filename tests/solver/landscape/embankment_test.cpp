#include "solver/landscape/embankment.h"

#include "solver/landscape/basin.h"
#include "solver/landscape/carving.h"
#include "tests/solver/landscape/valley.h"
#include "tests/support/support.h"

namespace spate::test {
namespace {

TEST(Embankment, IsWatertightAtEveryAngle) {
  for (int degrees = 0; degrees < 180; degrees += 7) {
    Raster<float> bed({41, 41, 1}, 0);
    const Point along{std::cos(degrees / 57.3), std::sin(degrees / 57.3)};
    const Point middle{20.3, 20.6};
    const Polyline line{middle - 40 * along, middle + 40 * along};
    build_embankment(bed, {.line = line, .crest = 1});
    const Cell seed = *bed.grid().cell_at(point_at(line, {40, 5}));
    for (const Cell cell : connected_cells(bed.grid(), seed, [&](Cell c) { return bed[c] < 1; })) {
      ASSERT_GT(locate(line, bed.grid().centre(cell)).offset, 0) << degrees;
    }
  }
}

TEST(Embankment, AWallsToesAreTheCellsBesideIt) {
  Raster<float> bed = valley_bed();
  const CrossSection section = build_embankment(bed, valley_dam()).deepest();
  EXPECT_NEAR(section.station, 200, 5);
  EXPECT_NEAR(section.left.level, 10.05, 1e-4);
  EXPECT_NEAR(section.right.level, 9.85, 1e-4);
  EXPECT_NEAR(section.height(), 20.15, 1e-4);
}

TEST(Embankment, BuildsItsFacesAndFindsTheirToes) {
  Raster<float> bed = valley_bed();
  EmbankmentPlan plan = valley_dam();
  plan.left_slope = 3;
  plan.right_slope = 2;
  const CrossSection section = build_embankment(bed, plan).deepest();
  EXPECT_FLOAT_EQ(bed(97, 30), 20);
  EXPECT_FLOAT_EQ(bed(103, 30), 15);
  EXPECT_NEAR(section.left.reach, 60, 10);
  EXPECT_NEAR(section.right.reach, 41, 10);
}

TEST(Embankment, FindsTheToeOfADamInTheDemThoughTheLineMissesItsCrest) {
  Raster<float> bed = valley_from_space();
  const Embankment dam = build_embankment(bed, {.line = {{995, 100}, {995, 500}}});
  EXPECT_THAT(dam.raised, testing::IsEmpty());
  EXPECT_NEAR(dam.deepest().crest, 30, 1e-4);
  EXPECT_NEAR(dam.deepest().right.reach, 72, 5) << "the face meets the floor at x = 1067";
}

TEST(Embankment, ALeveeOfAGivenHeightFollowsTheGround) {
  Raster<float> bed = valley_bed();
  build_embankment(bed, {.line = {{105, 305}, {905, 305}, {505, 305}}, .height = 2});
  for (int i = 10; i <= 90; ++i) EXPECT_NEAR(bed(i, 30), valley_ground({10.0 * i + 5, 305}) + 2, 1e-4);
}

TEST(Embankment, TurnsToFaceItsWater) {
  Raster<float> bed = valley_bed();
  Embankment dam = build_embankment(bed, valley_dam());
  face_the_water(dam, bed, {}, {});
  EXPECT_EQ(dam.line, valley_dam().line) << "with no water, the higher ground is upstream";
  face_the_water(dam, bed, {}, {{1500, 300}});
  EXPECT_EQ(dam.line.front(), valley_dam().line.back());
  face_the_water(dam, bed, sample(bed.grid(), [](Point p) { return p.x < 1000 ? 5 : 1; }), {{1500, 300}});
  EXPECT_EQ(dam.line, valley_dam().line);
}

TEST(Embankment, RefusesALineOffTheGround) {
  Raster<float> bed = valley_bed();
  EXPECT_THAT([&] { build_embankment(bed, {.line = {{-50, 0}, {-50, 90}}}); }, is_refused_with("no ground"));
}

TEST(Carving, CutsASillWhicheverWayItIsDrawn) {
  for (const Polyline& line : {Polyline{{205, 305}, {1805, 305}}, Polyline{{1805, 305}, {205, 305}}}) {
    Raster<float> bed = valley_from_space();
    carve_channel(bed, line);
    for (int i = 21; i <= 180; ++i) ASSERT_LT(bed(i, 30), bed(i - 1, 30)) << i;
    EXPECT_EQ(bed(180, 30), valley_from_space()(180, 30));
    EXPECT_EQ(bed(100, 31), 30);
  }
}

}  // namespace
}  // namespace spate::test
