#include <fmt/core.h>

#include "app/picture/offscreen.h"
#include "app/report/study_report.h"
#include "app/scenario/examples.h"
#include "solver/flood/simulation.h"
#include "tests/support/support.h"

namespace spate::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;

std::string text_of_pdf(const std::filesystem::path& file) {
  const Outcome outcome = run_program({"pdftotext", "-layout", file.string(), "-"});
  EXPECT_EQ(outcome.status, 0) << "pdftotext (poppler-utils) failed: " << outcome.err;
  return outcome.out;
}

std::string report_text(const Scenario& scenario, const Model& model, const std::vector<Place>& places = {}) {
  Simulation simulation(model.setup, "serial");
  simulation.advance();
  const TemporaryFolder folder;
  write_study_report(folder / "report.pdf", gather_results(simulation, scenario, model, places), scenario,
                     model);
  return text_of_pdf(folder / "report.pdf");
}

TEST(StudyReport, HoldsWhatAReviewerAsksFor) {
  Scenario scenario = demo_scenario({"terrain.cell_size=80", "run.duration=900"});
  scenario.dams.at(0).id = "TN-0000";
  const Model model = build_model(scenario, load_terrain(scenario));
  const std::string text =
      report_text(scenario, model, {{"<b>Hill</b> & farm", {100, 100}}, {"เขื่อน", {-500, 0}}});
  for (const char* part :
       {"Loading +condition", "Time +zero", "Vertical +datum +EGM96", "Stage +and +volume",
        "Breach +hydrograph", "Peak +by +froehlich-1995", "Volume +ledger", "Hazard +class", "TN-0000",
        "UTM +zone", "<b>Hill</b> +& +farm[^\n]*not +reached", "off +the +map"}) {
    EXPECT_THAT(text, ContainsRegex(part));
  }
}

TEST(StudyReport, GivesAOneMetrePondInEitherUnits) {
  const Grid grid{10, 10, 10};
  const Model model{.setup = {.bed = Raster<float>(grid, 0),
                              .depth = Raster<float>(grid, 1),
                              .edges = Edges::all({EdgeKind::Wall}),
                              .features = {.gauges = {{5, 5}}},
                              .duration = 20},
                    .gauge_names = {"Pond"}};
  EXPECT_THAT(report_text({}, model),
              AllOf(ContainsRegex(R"(Depth +\(m\))"), ContainsRegex("Pond +not +reached[^0-9]+1(.00)? "),
                    ContainsRegex("At +the +start +10,000")));
  EXPECT_THAT(report_text({.output = {.units = UnitSystem::Us}}, model),
              AllOf(ContainsRegex(R"(Depth +\(ft\))"), ContainsRegex("Pond +not +reached[^0-9]+3.28 "),
                    ContainsRegex("At +the +start +8.11"), ::testing::Not(ContainsRegex(R"(\(m(/s)?\))"))));
}

TEST(Report, RepeatsALongTablesHeaderAndAppearsOnlyWhenFinished) {
  start_qt_offscreen();
  const TemporaryFolder folder;
  ReportTable table{{"Village", "People"}};
  for (int k = 0; k < 120; ++k) table.rows.push_back({fmt::format("Row{}", k), "5"});
  Report report(folder / "long.pdf", "Long");
  report.table(table);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  report.finish();
  EXPECT_THAT(text_of_pdf(folder / "long.pdf"),
              ContainsRegex("Village.*Row0.*\f *Village.*\f *Village.*Row119"));
}

}  // namespace
}  // namespace spate::test
