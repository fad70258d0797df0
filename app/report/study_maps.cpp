#include <fmt/format.h>

#include "app/picture/legend.h"
#include "app/picture/scenery.h"
#include "app/report/study_pages.h"
#include "render/scene/round_step.h"

namespace spate {
namespace {

constexpr int cells_a_detail_sheet = 700;
constexpr int most_detail_sheets = 6;

template <class Keep>
Raster<float> only_where(Raster<float> values, Keep keep) {
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (!keep(k)) values[k] = no_data;
  }
  return values;
}

/// The cells that have a value within a block, with a margin; the block itself if there are none.
CellBlock block_round_values(const Raster<float>& values, const CellBlock& within) {
  std::optional<CellBlock> found;
  for (int j = within.first.j; j <= within.last.j; ++j) {
    for (int i = within.first.i; i <= within.last.i; ++i) {
      if (!std::isnan(values(i, j))) widen(found, {i, j});
    }
  }
  if (!found) return within;
  const auto [first, last] = *found;
  const int margin = 10 + std::max(last.i - first.i, last.j - first.j) / 15;
  const Grid& grid = values.grid();
  return {{std::max(first.i - margin, 0), std::max(first.j - margin, 0)},
          {std::min(last.i + margin, grid.nx - 1), std::min(last.j + margin, grid.ny - 1)}};
}

/// Cuts a long flood into lengths that a page can show cell by cell.
std::vector<CellBlock> detail_blocks(const Raster<float>& flood, const CellBlock& whole) {
  const auto axis = whole.last.i - whole.first.i > whole.last.j - whole.first.j ? &Cell::i : &Cell::j;
  const int cells = whole.last.*axis - whole.first.*axis;
  const int count = std::min(cells / cells_a_detail_sheet + 1, most_detail_sheets);
  std::vector<CellBlock> blocks;
  for (int k = 0; count > 1 && k < count; ++k) {
    CellBlock strip = whole;
    strip.first.*axis = whole.first.*axis + cells * k / count;
    strip.last.*axis = whole.first.*axis + cells * (k + 1) / count;
    blocks.push_back(block_round_values(flood, strip));
  }
  return blocks;
}

/// Ends the scale at a round number that all but 2% of the flooded ground stays under.
ColourScale scale_covering(const Raster<float>& values, ColourScale scale, const ReportedStudy& study) {
  if (scale.kind == ScaleKind::HazardClass) return scale;
  std::vector<float> flooded;
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (values[k] > 0 && !std::isnan(study.results.maps.arrival[k])) flooded.push_back(values[k]);
  }
  if (flooded.empty()) return scale;
  const auto top = flooded.begin() + std::ssize(flooded) * 98 / 100;
  std::ranges::nth_element(flooded, top);
  const Unit unit = legend_unit(scale.kind, *top, study.scenario.output.units);
  const double step = round_step(unit.from_si(*top) / 6);
  scale.high = static_cast<float>(unit.to_si(step * std::ceil(unit.from_si(*top) / step)));
  return scale;
}

std::string dam_identities(const Scenario& scenario, const Model& model) {
  std::vector<std::string> names;
  for (std::size_t k = 0; k < model.dams.size(); ++k) {
    const std::string& id = scenario.dams[k].id;
    names.push_back(id.empty() ? model.dams[k].name : fmt::format("{} ({})", model.dams[k].name, id));
  }
  return fmt::format("{}", fmt::join(names, "; "));
}

MapSheet flood_sheet(const ReportedStudy& study) {
  MapSheet sheet = base_sheet(study.scenario, study.model);
  const Landmarks landmarks = scenario_landmarks(study.scenario, study.model);
  sheet.labels = landmarks.labels;
  sheet.marks.dots.insert(sheet.marks.dots.begin(), landmarks.marks.dots.begin(), landmarks.marks.dots.end());
  sheet.marks.lines.insert(sheet.marks.lines.end(), landmarks.marks.lines.begin(),
                           landmarks.marks.lines.end());
  if (!study.results.places.empty()) sheet.key.push_back({"Place", place_colour});
  if (!study.model.gauge_names.empty()) sheet.key.push_back({"Gauge", gauge_colour});
  if (!study.model.section_names.empty()) sheet.key.push_back({"Section", section_colour});
  sheet.facts.emplace_back("Shown", fmt::format("water deeper than {}, in {} simulated{}",
                                                study.with_unit(study.model.setup.wet_depth, Measure::Length),
                                                format_duration(study.results.simulated),
                                                study.model.has_estimated_bed() ? "; estimated bed" : ""));
  return sheet;
}

}  // namespace

MapSheet base_sheet(const Scenario& scenario, const Model& model) {
  MapSheet sheet{.bed = &model.setup.bed,
                 .us_units = scenario.output.units == UnitSystem::Us,
                 .georeference = model.georeference};
  constexpr Colour crest_colour{40, 40, 40};
  constexpr Colour bank_colour{150, 100, 40};
  for (const Embankment& dam : model.dams) sheet.marks.lines.push_back({dam.line, crest_colour, 3});
  for (const Embankment& levee : model.levees) sheet.marks.lines.push_back({levee.line, bank_colour, 2});
  for (const Breach& breach : model.setup.features.breaches) {
    sheet.marks.dots.push_back({point_at(breach.line, {breach.station, 0}), breach_colour, 8});
  }
  if (!model.dams.empty()) sheet.key.push_back({"Dam", crest_colour});
  if (!model.levees.empty()) sheet.key.push_back({"Levee", bank_colour});
  if (!model.breaches.empty()) sheet.key.push_back({"Breach", breach_colour});
  if (!model.dams.empty()) sheet.facts.emplace_back("Dam", dam_identities(scenario, model));
  sheet.facts.emplace_back("Coordinates", coordinates_of(model));
  sheet.facts.emplace_back("Vertical datum", vertical_datum_of(model));
  if (!model.credit.empty()) sheet.facts.emplace_back("Credit", model.credit);
  return sheet;
}

Raster<float> flood_depths(const StudyResults& results, const Model& model) {
  const Raster<float>& depth = results.maps.max_depth;
  return only_where(depth, [&](std::size_t k) { return depth[k] >= model.setup.wet_depth; });
}

void add_map_sheets(Report& report, const ReportedStudy& study) {
  const FloodMaps& maps = study.results.maps;
  const float wet_depth = study.model.setup.wet_depth;
  const auto is_wet = [&](std::size_t k) { return maps.max_depth[k] >= wet_depth; };
  MapSheet sheet = flood_sheet(study);
  // Framed on the flood, since a large lake would leave it a corner of the page.
  const CellBlock whole = block_round_values(maps.arrival, whole_of(maps.arrival.grid()));
  int number = 0;
  const auto add = [&](const std::string& title, const std::string& legend_title, const Raster<float>& map,
                       const ColourScale& scale) {
    const Raster<float> values = only_where(map, is_wet);
    sheet.title = fmt::format("Sheet {}. {}", ++number, title);
    sheet.legend_title = legend_title;
    sheet.values = &values;
    sheet.scale = scale_covering(values, scale, study);
    report.map(sheet);
  };

  sheet.block = whole;
  const ColourScale depth = layer_info(Layer::MaxDepth).scale;
  const ColourScale time = layer_info(Layer::Arrival).scale;
  add("Maximum depth", "Depth", maps.max_depth, depth);
  add("Arrival of the flood", "After time zero", maps.arrival, time);
  add("Maximum speed", "Speed", maps.max_speed, layer_info(Layer::Speed).scale);
  add("Hazard", "Hazard class", maps.hazard, layer_info(Layer::Hazard).scale);
  add("Time under water, to the end of the run", "Flooded for", maps.duration,
      {Palette::Likelihood, ScaleKind::Time, 0, time.high});
  if (study.results.baseline) {
    const Raster<float>& added = study.results.baseline->added_depth;
    add("Depth that the failure adds", "Added depth",
        only_where(added, [&](std::size_t k) { return added[k] >= wet_depth; }), depth);
  }
  const std::vector<CellBlock> details = detail_blocks(maps.arrival, whole);
  for (std::size_t k = 0; k < details.size(); ++k) {
    sheet.block = details[k];
    add(fmt::format("Maximum depth, detail {} of {}", k + 1, details.size()), "Depth", maps.max_depth, depth);
  }
}

}  // namespace spate
