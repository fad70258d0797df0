#pragma once

// Rain, inflows and spillways.

#include "solver/stepping/domain.h"

namespace spate {

/// A float depth under 256 m takes multiples of this (m) exactly. Smaller amounts would vanish in deep water,
/// so they are owed until they add up.
inline constexpr double depth_quantum = 1.0 / (1 << 16);

SPATE_HD double whole_quanta(double depth) { return floor(depth / depth_quantum) * depth_quantum; }

/// The integral of a hydrograph up to `time`, in m³.
SPATE_HD double inflow_by(const Domain& d, Range curve, double time) {
  const CurvePoint* points = &d.curves[curve.first];
  const int k = point_before(points, curve.count, time);
  return d.curve_totals[curve.first + k] +
         0.5 * (points[k].y + interpolate(points, curve.count, time)) * (time - points[k].x);
}

/// The depth of rain fallen by `time`, in m.
SPATE_HD double rain_by(const Domain& d, double time) {
  const int k = d.rain.first + point_before(&d.curves[d.rain.first], d.rain.count, time);
  return d.curve_totals[k] + d.curves[k].y * fmax(time - d.curves[k].x, 0.0);
}

/// The rain to add in the coming step, in m.
SPATE_HD float take_rain(const Domain& d, Control& control) {
  if (d.rain.count == 0) return 0;
  Clock& clock = control.clock;
  clock.rain_owed += rain_by(d, control.step_end) - rain_by(d, clock.time);
  const double depth = whole_quanta(fmax(clock.rain_owed, 0.0));
  clock.rain_owed -= depth;
  clock.added += depth * d.rained_area;
  return static_cast<float>(depth);
}

/// Poured water brings no momentum; water drawn off takes its own with it.
SPATE_HD void change_depth(const Domain& d, const Step& step, std::ptrdiff_t k, float change) {
  const WaterFields water = d.after(step.number);
  const Water before = water.load(k);
  const float h = before.h + change;
  const float kept = h <= dry_depth ? 0 : change < 0 ? h / before.h : 1;
  const Water now{h, kept * before.qx, kept * before.qy};
  water.store(k, now);
  d.tallies->fastest.offer(wave_speed(now));
  record_if_kept(d.maxima, k, to_column(before, 0), now, step);
}

/// Draws a step's water from a spillway's intake, and returns it in m³.
SPATE_HD double draw_from_lake(const Domain& d, const Step& step, const Source& spillway, Team team) {
  const WaterFields water = d.after(step.number);
  const std::ptrdiff_t gauge = d.source_cells[spillway.intake.first];
  const double level = static_cast<double>(d.bed[gauge]) + water.depth(gauge);
  const CurvePoint* rating = &d.curves[spillway.curve.first];
  const double discharge = level < rating[0].x ? 0 : interpolate(rating, spillway.curve.count, level);
  const double area = d.cell_size * d.cell_size;
  const auto share = static_cast<float>(discharge * step.dt / (area * spillway.intake.count));
  if (team.leads()) d.tallies->spilled = {};
  team.meet();
  for (int c = team.rank; c < spillway.intake.count; c += team.size) {
    const std::ptrdiff_t k = d.source_cells[spillway.intake.first + c];
    const float depth = water.depth(k);
    change_depth(d, step, k, -smaller(share, depth));
    d.tallies->spilled.add(depth - water.depth(k));
  }
  team.meet();
  return d.tallies->spilled.value() * area;
}

/// Adds the water that arrived during the step just taken.
SPATE_HD void pour_sources(const Domain& d, Control& control, Team team) {
  for (int s = 0; s < d.sources.count; ++s) {
    const Source& source = d.sources[s];
    const bool is_inflow = source.intake.count == 0;
    const double arrived = is_inflow ? inflow_by(d, source.curve, control.step_end) -
                                           inflow_by(d, source.curve, control.clock.time)
                                     : draw_from_lake(d, control.step, source, team);
    const double owed = d.source_owed[s] + arrived;
    const double area = d.cell_size * d.cell_size * source.outlet.count;
    const double depth = whole_quanta(fmax(owed, 0.0) / area);
    for (int c = team.rank; c < source.outlet.count && depth > 0; c += team.size) {
      change_depth(d, control.step, d.source_cells[source.outlet.first + c], static_cast<float>(depth));
    }
    team.meet();
    if (team.leads()) {
      d.source_owed[s] = owed - depth * area;
      if (is_inflow) control.clock.added += depth * area;
    }
  }
}

}  // namespace spate
