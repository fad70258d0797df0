#pragma once

#include <array>
#include <string_view>

#include "app/scenario/scenario.h"

// The keys of a scenario file, stated once for reading and for writing. `keys(name, member, range)` names an
// optional key, and `keys.required` one that must be there.

namespace spate {

inline constexpr int scenario_format = 1;
inline constexpr std::size_t most_scenario_bytes = 16 << 20;
inline constexpr std::size_t most_scenario_entries = 10'000;  // tables of one kind, or points of one line

/// The values that a number may take.
struct KeyRange {
  double low = -1e9;
  double high = 1e9;
  bool excludes_low = false;
};

namespace limits {
inline constexpr KeyRange any{-1e300, 1e300};
inline constexpr KeyRange level{-12'000, 20'000};
inline constexpr KeyRange amount{0, 1e18};
inline constexpr KeyRange size{0, 1e7};
inline constexpr KeyRange time{0, 1e9};
inline constexpr KeyRange slope{0, 100};
inline constexpr KeyRange manning{0, 10};
constexpr KeyRange above_zero(KeyRange range) { return {0, range.high, true}; }
}  // namespace limits

using Names = std::vector<std::string_view>;
inline Names names_for(DamType) { return {"earthfill", "rockfill", "concrete"}; }
inline Names names_for(FailureMode) { return {"overtopping", "piping"}; }
inline Names names_for(Progression) { return {"linear", "sine"}; }
inline Names names_for(Product) { return {"report", "netcdf", "extent", "baseline"}; }
inline Names names_for(UnitSystem) { return {"si", "us"}; }
inline Names names_for(EdgeKind) { return {"open", "wall"}; }
inline Names names_for(DistributionKind) { return {distribution_names.begin(), distribution_names.end()}; }
inline Names names_for(BreachMethod) {
  Names names;
  for (const BreachMethod method : breach_methods) names.push_back(name_of(method));
  return names;
}

/// The [edges] table, in which a side that is named wins over `all`.
struct EdgeKeys {
  std::optional<Edge> all, north, south, east, west;
  bool operator==(const EdgeKeys&) const = default;
};

void describe_keys(auto& keys, const EdgeKeys&) {
  keys("all", &EdgeKeys::all);
  keys("north", &EdgeKeys::north);
  keys("south", &EdgeKeys::south);
  keys("east", &EdgeKeys::east);
  keys("west", &EdgeKeys::west);
}

void describe_keys(auto& keys, const Edge&) { keys.required("level", &Edge::level, limits::level); }

void describe_keys(auto& keys, const TerrainSpec&) {
  keys("file", &TerrainSpec::files);
  keys.choice("download", &TerrainSpec::download, {"copernicus"});
  keys("cell_size", &TerrainSpec::cell_size, limits::above_zero(limits::size));
  keys("crs", &TerrainSpec::crs);
  keys("grid_crs", &TerrainSpec::grid_crs);
  keys.choice("vertical_unit", &TerrainSpec::vertical_unit, {"m", "ft", "us-ft"});
  keys("nodata", &TerrainSpec::nodata, limits::any);
  keys("clip", &TerrainSpec::clip);
  keys("carve", &TerrainSpec::carve);
  keys("image", &TerrainSpec::image);
  keys("vertical_datum", &TerrainSpec::vertical_datum);
  keys("credit", &TerrainSpec::credit);
}

void describe_keys(auto& keys, const FrictionSpec&) {
  keys("manning", &FrictionSpec::manning, limits::manning);
  keys("landcover", &FrictionSpec::landcover);
  keys("table", &FrictionSpec::table);
}

void describe_keys(auto& keys, const PoolSpec&) {
  keys.required("outline", &PoolSpec::outline);
  keys.required("level", &PoolSpec::level, limits::level);
}

void describe_keys(auto& keys, const InitialSpec&) {
  keys("depth", &InitialSpec::depth, KeyRange{0, limits::level.high});
  keys("level", &InitialSpec::level, limits::level);
  keys("pool", &InitialSpec::pools);
}

void describe_keys(auto& keys, const DamSpec&) {
  keys("name", &DamSpec::name);
  keys("id", &DamSpec::id);
  keys.required("line", &DamSpec::line);
  keys("crest", &DamSpec::crest, limits::level);
  keys("type", &DamSpec::type);
  keys("crest_width", &DamSpec::crest_width, limits::size);
  keys("upstream_slope", &DamSpec::upstream_slope, limits::slope);
  keys("downstream_slope", &DamSpec::downstream_slope, limits::slope);
  keys("base_width", &DamSpec::base_width, limits::size);
  keys("erodible", &DamSpec::erodible);
  keys("spillway", &DamSpec::spillway);
}

void describe_keys(auto& keys, const ReservoirSpec&) {
  keys("name", &ReservoirSpec::name);
  keys("at", &ReservoirSpec::at);
  keys("outline", &ReservoirSpec::outline);
  keys.required("level", &ReservoirSpec::level, limits::level);
  keys("volume", &ReservoirSpec::volume, limits::above_zero(limits::amount));
  keys("depth_at_dam", &ReservoirSpec::depth_at_dam, limits::above_zero(limits::level));
  keys("stage_volume", &ReservoirSpec::stage_volume);
  keys("bed", &ReservoirSpec::bed);
}

void describe_keys(auto& keys, const BreachSpec&) {
  keys("name", &BreachSpec::name);
  keys.required("at", &BreachSpec::at);
  keys("start", &BreachSpec::start, limits::time);
  keys("trigger_level", &BreachSpec::trigger_level, limits::level);
  keys("duration", &BreachSpec::duration, limits::time);
  keys("bottom_width", &BreachSpec::bottom_width, limits::size);
  keys("bottom_level", &BreachSpec::bottom_level, limits::level);
  keys("side_slope", &BreachSpec::side_slope, limits::slope);
  keys("method", &BreachSpec::method);
  keys("mode", &BreachSpec::mode);
  keys("whole", &BreachSpec::whole);
  keys("progression", &BreachSpec::progression);
  keys("pipe_level", &BreachSpec::pipe_level, limits::level);
}

void describe_keys(auto& keys, const LeveeSpec&) {
  keys("name", &LeveeSpec::name);
  keys.required("line", &LeveeSpec::line);
  keys("crest", &LeveeSpec::crest, limits::level);
  keys("height", &LeveeSpec::height, limits::above_zero(limits::level));
  keys("start", &LeveeSpec::start, limits::time);
}

void describe_keys(auto& keys, const InflowSpec&) {
  keys("name", &InflowSpec::name);
  keys("at", &InflowSpec::at);
  keys("line", &InflowSpec::line);
  keys.required("discharge", &InflowSpec::discharge, KeyRange{0, 1e9});
}

void describe_keys(auto& keys, const RainSpec&) { keys("rate", &RainSpec::rate, KeyRange{0, 1e6}); }

void describe_keys(auto& keys, const GaugeSpec&) {
  keys("name", &GaugeSpec::name);
  keys.required("at", &GaugeSpec::at);
}

void describe_keys(auto& keys, const SectionSpec&) {
  keys("name", &SectionSpec::name);
  keys.required("line", &SectionSpec::line);
}

void describe_keys(auto& keys, const RunSpec&) {
  keys("duration", &RunSpec::duration, limits::time);
  keys("order", &RunSpec::order, KeyRange{1, 2});
}

void describe_keys(auto& keys, const OutputSpec&) {
  keys("interval", &OutputSpec::interval, limits::above_zero(limits::time));
  keys("wet_depth", &OutputSpec::wet_depth, limits::above_zero(limits::level));
  keys("products", &OutputSpec::products);
  keys("frames", &OutputSpec::frames, KeyRange{1, 100'000});
  keys("units", &OutputSpec::units);
}

void describe_keys(auto& keys, const ExposureSpec&) {
  keys("places", &ExposureSpec::places);
  keys("columns", &ExposureSpec::columns);
  keys.choice("damage_curve", &ExposureSpec::damage_curve,
              {"africa", "asia", "europe", "north-america", "oceania", "south-america"});
  keys("roads", &ExposureSpec::roads);
  keys("shelters", &ExposureSpec::shelters);
  keys("road_speed", &ExposureSpec::road_speed, KeyRange{0, 1000, true});
  keys("road_reach", &ExposureSpec::road_reach, limits::size);
}

void describe_keys(auto& keys, const DistributionSettings& distribution) {
  keys.required("distribution", &DistributionSettings::kind);
  constexpr std::array<std::string_view, 5> centres{"value", "", "mode", "mean", "median"};
  constexpr std::array<std::string_view, 5> spreads{"", "", "", "sd", "factor"};
  const auto kind = static_cast<std::size_t>(distribution.kind);
  if (!centres[kind].empty()) keys(centres[kind], &DistributionSettings::centre);
  if (!spreads[kind].empty()) keys(spreads[kind], &DistributionSettings::spread);
  keys("min", &DistributionSettings::min);
  keys("max", &DistributionSettings::max);
}

void describe_keys(auto& keys, const EnsembleSettings&) {
  keys("samples", &EnsembleSettings::samples, KeyRange{1, max_ensemble_samples});
  keys("members", &EnsembleSettings::members, KeyRange{0, max_ensemble_members});
  keys("seed", &EnsembleSettings::seed, limits::any);
  keys("breach", &EnsembleSettings::breach, KeyRange{1, most_scenario_entries});
  for (std::size_t k = 0; k < input_names.size(); ++k) {
    keys(input_names[k], [k](auto& ensemble) -> auto& { return ensemble.inputs[k]; });
  }
  keys("min_erosion_rate", &EnsembleSettings::min_erosion_rate, limits::amount);
  keys("max_erosion_rate", &EnsembleSettings::max_erosion_rate, limits::amount);
}

void describe_keys(auto& keys, const ViewSpec&) {
  keys("name", &ViewSpec::name);
  keys.required("target", &ViewSpec::target);
  keys("distance", &ViewSpec::distance, KeyRange{0, 1e9, true});
  keys("azimuth", &ViewSpec::azimuth);
  keys("elevation", &ViewSpec::elevation, KeyRange{-90, 90});
  keys("time", &ViewSpec::time, limits::time);
}

void describe_keys(auto& keys, const VehicleSpec&) {
  keys("name", &VehicleSpec::name);
  keys.required("at", &VehicleSpec::at);
  keys("start", &VehicleSpec::start);
  keys("stop", &VehicleSpec::stop, limits::time);
}

void describe_keys(auto& keys, const DefenceSpec&) {
  keys("name", &DefenceSpec::name);
  keys.required("line", &DefenceSpec::line);
  keys.required("heights", &DefenceSpec::heights, limits::above_zero(limits::level));
  keys("cost_per_metre", &DefenceSpec::cost_per_metre, limits::amount);
  keys("cost_per_m3", &DefenceSpec::cost_per_m3, limits::amount);
  keys("costs", &DefenceSpec::costs, limits::amount);
}

void describe_keys(auto& keys, const PlansSpec&) {
  keys("budget", &PlansSpec::budget, limits::amount);
  keys("top", &PlansSpec::top, KeyRange{1, 1e7});
  keys("verify", &PlansSpec::verify, KeyRange{0, 1000});
}

void describe_keys(auto& keys, const Scenario&) {
  keys("name", &Scenario::name);
  keys("notes", &Scenario::notes);
  keys("crs", &Scenario::crs);
  keys("terrain", &Scenario::terrain);
  keys("friction", &Scenario::friction);
  keys("initial", &Scenario::initial);
  keys("edges", &Scenario::edges);
  keys("dam", &Scenario::dams);
  keys("reservoir", &Scenario::reservoirs);
  keys("breach", &Scenario::breaches);
  keys("levee", &Scenario::levees);
  keys("inflow", &Scenario::inflows);
  keys("rain", &Scenario::rain);
  keys("gauge", &Scenario::gauges);
  keys("section", &Scenario::sections);
  keys("run", &Scenario::run);
  keys("output", &Scenario::output);
  keys("exposure", &Scenario::exposure);
  keys("ensemble", &Scenario::ensemble);
  keys("view", &Scenario::views);
  keys("vehicle", &Scenario::vehicles);
  keys("defence", &Scenario::defences);
  keys("plans", &Scenario::plans);
}

/// A type that is a table of keys in the file.
template <class T>
concept KeyTable = requires(int keys, const T& table) { describe_keys(keys, table); };

}  // namespace spate
