#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "app/geo/raster_input.h"
#include "app/geo/terrain.h"
#include "tests/validation/cases.h"
#include "tests/validation/malpasset_score.h"

namespace spate::test {
namespace {

/// Points numbered from `first`, as the survey numbers them.
Curve numbered(const std::vector<Comparison>& comparisons, double Comparison::* value, int first) {
  Curve points;
  for (const Comparison& pair : comparisons) points.push_back({static_cast<double>(first++), pair.*value});
  return points;
}

std::string travel_time(const Comparison& time) {
  return fmt::format("{:.0f} s ({:+.1f}%)", time.simulated, 100 * (time.simulated / time.observed - 1));
}

}  // namespace

Findings validate_malpasset(const Workbench& bench) {
  Findings findings{
      "| cells | kernel | police points, RMS | model gauges, RMS | A to B (1,140 s) | A to C (1,320 s) |\n"
      "|---|---|---|---|---|---|\n",
      {{.title = "High-water marks of the police", .x_label = "Point", .y_label = "Level (m)"},
       {.title = "Arrival in the 1:400 model", .x_label = "Gauge", .y_label = "Time (s)"}}};
  const auto plot = [&](const MalpassetScore& score, const std::string& name, double Comparison::* value,
                        ChartSeries::Stroke stroke) {
    findings.charts[0].series.push_back({name, numbered(score.police_levels, value, 1), stroke});
    findings.charts[1].series.push_back({name, numbered(score.gauge_arrivals, value, 6), stroke});
  };
  for (const int cell_size : {20, 10}) {
    const std::filesystem::path results = bench.run("malpasset", "malpasset", cell_size);
    const Terrain frame =
        load_terrain({.files = {bench.data / "malpasset/terrain_10m.tif"}, .cell_size = cell_size});
    const auto map = [&](const char* name) {
      return read_raster(results / name, frame.bed.grid(), frame.georeference);
    };
    const MalpassetScore score = score_malpasset(map("max_level.tif"), map("arrival.tif"), frame.georeference,
                                                 bench.data / "malpasset");
    const auto summary = nlohmann::json::parse(std::ifstream(results / "summary.json"));
    findings.tables += fmt::format("| {} m | `{}` | {:.2f} m | {:.2f} m | {} | {} |\n", cell_size,
                                   summary["kernel"].get<std::string>(), rms_error(score.police_levels),
                                   rms_error(score.gauge_levels), travel_time(score.travel_times[0]),
                                   travel_time(score.travel_times[1]));
    plot(score, fmt::format("Spate, {} m", cell_size), &Comparison::simulated, ChartSeries::Stroke::Solid);
    if (cell_size == 10) plot(score, "Observed", &Comparison::observed, ChartSeries::Stroke::Dots);
  }
  return findings;
}

}  // namespace spate::test
