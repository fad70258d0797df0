#include "app/scenario/curves.h"

#include <fmt/core.h>

#include "app/geo/table.h"
#include "solver/core/error.h"

namespace spate {
namespace {

constexpr double millimetres_an_hour = 1e-3 / 3600;  // in m/s
constexpr double cubic_foot = metres_per_foot * metres_per_foot * metres_per_foot;

/// The headings that a quantity may have, each group with the size of its unit.
struct CurveAxis {
  std::vector<std::pair<ColumnNames, double>> units;

  const std::string& name() const { return units[0].first[0]; }

  ColumnNames headings() const {
    ColumnNames all;
    for (const auto& [names, size] : units) all.insert(all.end(), names.begin(), names.end());
    return all;
  }

  std::vector<double> read(const Table& table) const {
    const auto unit =
        std::ranges::find_if(units, [&](const auto& u) { return table.find_column(u.first).has_value(); });
    std::vector<double> values = table.numbers(table.column(unit->first));
    for (double& value : values) value *= unit->second;
    return values;
  }
};

CurveAxis time_axis() {
  return {{{{"time_s", "t_s", "seconds", "time", "t"}, 1},
           {{"time_min", "t_min", "minutes"}, 60},
           {{"time_h", "t_h", "time_hr", "time_hours", "hours"}, 3600}}};
}

CurveAxis level_axis() {
  return {{{{"level_m", "stage_m", "elevation_m", "level", "stage", "elevation"}, 1},
           {{"level_ft", "stage_ft", "elevation_ft"}, metres_per_foot}}};
}

CurveAxis discharge_axis() {
  return {{{{"discharge_m3s", "q_m3s", "flow_m3s", "inflow_m3s", "discharge", "flow", "q"}, 1},
           {{"discharge_cfs", "q_cfs", "flow_cfs", "discharge_ft3s"}, cubic_foot}}};
}

/// Tables of levels are often listed from the top down, but time never is.
enum class RowOrder { Rising, EitherWay };

Curve read_curve(const std::filesystem::path& file, const CurveAxis& x, const CurveAxis& y, RowOrder order) {
  const Table table(file, {x.headings(), y.headings()});
  if (table.row_count() == 0) {
    throw InputError(fmt::format("{} has no rows; list {} and {}", file.string(), x.name(), y.name()));
  }
  const std::vector<double> xs = x.read(table);
  const std::vector<double> ys = y.read(table);
  const bool falling = order == RowOrder::EitherWay && xs.front() > xs.back();
  Curve curve;
  for (std::size_t row = 0; row < xs.size(); ++row) {
    if (ys[row] < 0)
      throw InputError(fmt::format("{}: {} is negative; give 0 or more", table.where(row), y.name()));
    if (row > 0 && (falling ? xs[row] >= xs[row - 1] : xs[row] <= xs[row - 1])) {
      throw InputError(fmt::format("{}: {} {} from {:g} to {:g}; put the rows in order, each with its own {}",
                                   table.where(row), x.name(),
                                   xs[row] == xs[row - 1] ? "stands still" : "runs backwards", xs[row - 1],
                                   xs[row], x.name()));
    }
    curve.push_back({xs[row], ys[row]});
  }
  if (falling) std::ranges::reverse(curve);
  return curve;
}

}  // namespace

Curve read_hydrograph(const NumberOrFile& discharge) {
  if (const auto* steady = std::get_if<double>(&discharge)) return {{0, *steady}};
  return read_curve(std::get<std::filesystem::path>(discharge), time_axis(), discharge_axis(),
                    RowOrder::Rising);
}

Curve read_rain(const NumberOrFile& rate) {
  if (const auto* steady = std::get_if<double>(&rate)) {
    return *steady > 0 ? Curve{{0, *steady * millimetres_an_hour}} : Curve{};
  }
  const CurveAxis rates{
      {{{"rate_mm_h", "rain_mm_h", "intensity_mm_h", "rate_mm_hr", "rate"}, millimetres_an_hour},
       {{"rate_in_h", "rain_in_h"}, 25.4 * millimetres_an_hour}}};
  return read_curve(std::get<std::filesystem::path>(rate), time_axis(), rates, RowOrder::Rising);
}

Curve read_rating(const std::filesystem::path& file) {
  return read_curve(file, level_axis(), discharge_axis(), RowOrder::EitherWay);
}

Curve read_stage_volume(const std::filesystem::path& file) {
  const CurveAxis volumes{{{{"volume_m3", "storage_m3", "volume", "storage"}, 1},
                           {{"volume_million_m3", "storage_million_m3", "volume_hm3", "volume_mcm"}, 1e6},
                           {{"volume_acre_ft", "storage_acre_ft"}, 43'560 * cubic_foot}}};
  Curve curve = read_curve(file, level_axis(), volumes, RowOrder::EitherWay);
  for (std::size_t k = 1; k < curve.size(); ++k) {
    if (curve[k].y > curve[k - 1].y || curve[k - 1].y == 0) continue;
    throw InputError(fmt::format("{}: the volume does not rise from {:g} m to {:g} m; check those rows",
                                 file.string(), curve[k - 1].x, curve[k].x));
  }
  return curve;
}

}  // namespace spate
