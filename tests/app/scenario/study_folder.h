#pragma once

#include "app/geo/raster_output.h"
#include "app/scenario/model.h"
#include "app/scenario/scenario_file.h"
#include "tests/solver/landscape/valley.h"
#include "tests/support/support.h"

namespace spate::test {

inline Model model_of(const Scenario& scenario, Strictness strictness = Strictness::Strict) {
  return build_model(scenario, load_terrain(scenario), strictness);
}

/// A folder that holds the test valley as dem.tif, with its south-west corner at (0, 0).
class StudyFolder : public testing::Test {
 protected:
  static constexpr const char* dam_and_lake = R"(
    [[dam]]
    line = [[1005, 500], [1005, 100]]
    crest = 30
    [[reservoir]]
    at = [800, 300]
    level = 18
  )";

  StudyFolder() { write_raster("dem.tif", valley_bed()); }

  void write_raster(const std::string& name, const Raster<float>& map) const {
    write_map(folder / name, map, {}, {});
  }

  Model model(const std::string& text, const std::vector<std::string>& overrides = {},
              Strictness strictness = Strictness::Strict) const {
    return model_of(parse_scenario("terrain.file = \"dem.tif\"\n" + text, folder / "valley.toml", overrides),
                    strictness);
  }

  TemporaryFolder folder;
};

}  // namespace spate::test
