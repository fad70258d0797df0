#include "app/report/study_report.h"

#include <fmt/core.h>

#include "app/picture/offscreen.h"
#include "app/report/study_pages.h"

namespace spate {
namespace {

constexpr std::size_t most_listed_places = 500;

/// The highest value on ground that the flood reached, which leaves out the lake.
float highest_in_flood(const Raster<float>& values, const Raster<float>& arrival) {
  float highest = 0;
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (!std::isnan(arrival[k])) highest = std::fmax(highest, values[k]);
  }
  return highest;
}

void add_place_facts(Facts& facts, const StudyResults& results) {
  if (results.places.empty()) return;
  facts.emplace_back("Places reached",
                     fmt::format("{} of {}", std::ranges::count_if(results.places, &PlaceOutcome::reached),
                                 results.places.size()));
  if (const PlaceOutcome& first = results.places.front(); first.reached()) {
    facts.emplace_back("First reached",
                       fmt::format("{}, after {}", first.place.name, format_duration(first.arrival)));
  }
  if (results.people_flooded() > 0)
    facts.emplace_back("People flooded", format_number(results.people_flooded()));
  if (results.damage() > 0)
    facts.emplace_back("Damage", format_number(results.damage()) + ", in the currency of the places' values");
}

void add_summary(Report& report, const ReportedStudy& study) {
  const StudyResults& results = study.results;
  Facts facts;
  for (std::size_t k = 0; k < results.breaches.size(); ++k) {
    const BreachRecord& breach = results.breaches[k];
    facts.emplace_back(study.model.breaches[k].name,
                       !study.has_started(k)
                           ? "Did not start during the run"
                           : fmt::format("Peak outflow of {} after {}; {} released",
                                         study.roughly(breach.peak_discharge, Measure::Discharge),
                                         study.since_time_zero(breach.peak_time),
                                         study.roughly(breach.volume, Measure::Volume)));
  }
  const FloodMaps& maps = results.maps;
  facts.emplace_back("Flooded area", study.with_unit(results.flooded_area, Measure::Area));
  facts.emplace_back("Deepest in that area",
                     study.with_unit(highest_in_flood(maps.max_depth, maps.arrival), Measure::Length));
  facts.emplace_back("Fastest in that area",
                     study.with_unit(highest_in_flood(maps.max_speed, maps.arrival), Measure::Speed));
  add_place_facts(facts, results);
  facts.emplace_back(
      "Time simulated",
      format_duration(results.simulated) +
          (results.ending == Ending::Finished ? "" : "; the run ended early, so this report is incomplete"));
  if (study.model.has_estimated_bed()) facts.emplace_back("Reservoir", "Estimated bed: no survey was used");
  report.heading("Summary");
  report.facts(facts);

  report.heading("Warnings");
  for (const std::string& warning : results.warnings) report.warning(warning);
  if (results.warnings.empty()) report.paragraph("The run gave none.");
}

std::vector<std::string> place_row(const ReportedStudy& study, const PlaceOutcome& place) {
  std::vector<std::string> row{place.place.name, study.bare(place.distance, Measure::Distance)};
  if (!place.reached()) {
    row.emplace_back(place.on_grid ? "not reached" : "off the map");
    return row;
  }
  row.insert(row.end(), {format_duration(place.arrival), duration_or_dash(place.peak_time),
                         duration_or_dash(place.duration), study.bare(place.max_depth, Measure::Length),
                         study.bare(place.max_speed, Measure::Speed), fmt::format("H{}", place.hazard),
                         format_number(place.people_flooded), format_number(place.damage)});
  return row;
}

void add_place_table(Report& report, const ReportedStudy& study) {
  const std::vector<PlaceOutcome>& places = study.results.places;
  if (places.empty()) return;
  ReportTable table{{"Place", study.heading("Distance", Measure::Distance), "Arrival", "Peak", "Flooded for",
                     study.heading("Depth", Measure::Length), study.heading("Speed", Measure::Speed),
                     "Hazard", "People"}};
  if (study.results.damage() > 0) table.header.emplace_back("Damage");
  for (std::size_t k = 0; k < std::min(places.size(), most_listed_places); ++k)
    table.rows.push_back(place_row(study, places[k]));
  report.heading("Places");
  report.table(table);
  std::string note =
      "Distances are straight from the first breach. Depth and speed are the greatest in the run.";
  if (study.results.damage() > 0)
    note += fmt::format(" Damage follows the JRC's curve for homes ({}).", study.results.damage_region);
  if (places.size() > most_listed_places) note += fmt::format(" places.csv lists all {}.", places.size());
  report.paragraph(note);
}

void add_baseline(Report& report, const ReportedStudy& study) {
  if (!study.results.baseline) return;
  const BaselineComparison& baseline = *study.results.baseline;
  Facts facts{{"Added flooded area", study.with_unit(baseline.added_area, Measure::Area)}};
  if (!study.results.places.empty()) {
    facts.emplace_back("Added people flooded", format_number(baseline.added_people));
    facts.emplace_back("Added damage", format_number(baseline.added_damage));
  }
  ReportTable table{{"Place", study.heading("Depth with the failure", Measure::Length),
                     study.heading("Depth that it adds", Measure::Length)}};
  for (const PlaceOutcome& place : study.results.places) {
    if (!(place.added_depth > 0) || table.rows.size() == most_listed_places) continue;
    table.rows.push_back({place.place.name, study.bare(place.max_depth, Measure::Length),
                          study.bare(place.added_depth, Measure::Length)});
  }
  report.heading("What the failure adds");
  report.paragraph("The same scenario was run again without any breach. These are the differences.");
  report.facts(facts);
  if (!table.rows.empty()) report.table(table);
}

void add_refinement(Report& report, const ReportedStudy& study) {
  if (study.results.refinement.empty()) return;
  ReportTable table{{"Figure, in SI units", "This run", "Half the cell size", "Change"}};
  for (const RefinedFigure& figure : study.results.refinement) {
    const double change = 100 * (figure.fine / figure.coarse - 1);
    table.rows.push_back({figure.label, format_number(figure.coarse), format_number(figure.fine),
                          std::isfinite(change) ? fmt::format("{:+.1f}%", change) : "–"});
  }
  report.heading("Effect of the cell size");
  report.table(table);
}

void add_ledger(Report& report, const ReportedStudy& study) {
  const Ledger& ledger = study.results.ledger;
  const auto row = [&](const char* name, double volume) {
    return std::vector<std::string>{name, study.bare(volume, Measure::Volume)};
  };
  report.heading("Volume ledger");
  report.table({{"Water", study.heading("Volume", Measure::Volume)},
                {row("At the start", ledger.initial), row("Added by inflows, rain and edges", ledger.added),
                 row("Flowed out at the edges", ledger.removed - ledger.displaced),
                 row("Displaced by earthworks", ledger.displaced), row("At the end", ledger.present)}});
  report.paragraph(fmt::format("The ledger balances to {:.1e} of all the water.", std::abs(ledger.drift())));
}

}  // namespace

void write_study_report(const std::filesystem::path& file, const StudyResults& results,
                        const Scenario& scenario, const Model& model,
                        const std::function<void(Report&)>& more_pages) {
  start_qt_offscreen();
  const ReportedStudy study{results, scenario, model};
  const std::string title = scenario.name.empty() ? "Flood study" : scenario.name;
  Report report(file, title, scenario.output.units == UnitSystem::Us);
  report.title(title);
  report.paragraph(
      results.breaches.empty()
          ? "A simulated flood. The results are only as good as the terrain and the assumptions below."
          : "A simulated failure. It shows what would follow from the assumptions below, and says nothing of "
            "how likely a failure is.");
  add_summary(report, study);
  add_assumptions(report, study);
  add_dams_and_lakes(report, study);
  add_breaches(report, study);
  add_instruments(report, study);
  add_place_table(report, study);
  add_baseline(report, study);
  add_refinement(report, study);
  add_ledger(report, study);
  add_map_sheets(report, study);
  if (more_pages) more_pages(report);
  report.finish();
}

}  // namespace spate
