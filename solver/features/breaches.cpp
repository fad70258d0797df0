#include "solver/features/breaches.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace spate {
namespace {

struct CutPixel {
  Cell pixel;
  float distance, final_level;  // as in `Breaches::Cut`
  float station = 0;            // m along the dam
};

/// The cut reaches this many pixels beyond the true opening, so that even an oblique one is joined through
/// their sides and loses little head. The metered faces keep its flow to that of the true opening.
constexpr double cut_margin = 1;

std::vector<CutPixel> cut_trapezoid(const Site& site, const Breach& breach) {
  const Grid& grid = site.pixel_grid();
  const double margin = cut_margin * grid.cell_size;
  const double half_top =
      breach.bottom_width / 2 + breach.side_slope * (breach.crest_level - breach.bottom_level);
  const double reach = half_top + std::max(breach.lake_reach, breach.land_reach) + 2 * margin;
  const double dam_length = length(breach.line);
  const Point centre = point_at(breach.line, {breach.station, 0});
  const auto bound = [&](double metres, int pixels) {
    return static_cast<int>(std::clamp(metres / grid.cell_size, 0.0, pixels - 1.0));
  };

  std::vector<CutPixel> cuts;
  for (int j = bound(centre.y - reach, grid.ny); j <= bound(centre.y + reach, grid.ny); ++j) {
    for (int i = bound(centre.x - reach, grid.nx); i <= bound(centre.x + reach, grid.nx); ++i) {
      if (!site.has_ground({i, j})) continue;
      const auto [station, offset] = locate(breach.line, grid.centre({i, j}));
      const double distance = std::max(std::abs(station - breach.station) - margin, 0.0);
      if (distance <= half_top && station >= 0 && station <= dam_length &&
          offset >= -breach.lake_reach - margin && offset <= breach.land_reach + margin) {
        cuts.push_back({{i, j}, static_cast<float>(distance), -INFINITY, static_cast<float>(station)});
      }
    }
  }
  return cuts;
}

std::vector<CutPixel> cut_whole_dam(const Site& site, const Breach& breach) {
  std::vector<CutPixel> cuts;
  for (const BedLevel& end : breach.removal) {
    if (site.has_ground(end.cell)) cuts.push_back({end.cell, 0, end.level});
  }
  return cuts;
}

void check(const Breach& breach) {
  require(length(breach.line) > 0, "a breach needs its dam's line");
  require(breach.duration >= 0 && breach.bottom_width >= 0 && breach.side_slope >= 0,
          "a breach's duration, width and side slope cannot be negative");
  require(breach.bottom_level <= breach.crest_level, "a breach's bottom lies above its dam's crest");
  require(!breach.erosion || (breach.removal.empty() && breach.erosion->initial_size > 0 &&
                              breach.erosion->room_before + breach.erosion->room_after > 0),
          "an eroding breach needs a size to start from and room to grow, and cannot take the whole dam");
}

/// All that a breach could cut.
Breach at_widest(Breach breach) {
  if (!breach.erosion) return breach;
  breach.station += (breach.erosion->room_after - breach.erosion->room_before) / 2;
  breach.bottom_width = breach.erosion->room_before + breach.erosion->room_after;
  return breach;
}

WayToTailwater way_to_tailwater(const Site& site, const Breach& breach) {
  const auto in_cells = [&](double metres) { return static_cast<float>(metres / site.domain.cell_size); };
  const Point centre = point_at(breach.line, {breach.station, 0});
  const Point out = point_at(breach.line, {breach.station, 1}) - centre;
  return {.x = in_cells(centre.x),
          .y = in_cells(centre.y),
          .heading = static_cast<float>(std::atan2(out.y, out.x)),
          .foot = in_cells(breach.land_reach),
          .reach = in_cells(breach.land_reach) + std::max(2.5f, in_cells(breach.bottom_width / 2)),
          .floor = static_cast<float>(breach.bottom_level),
          .divide = static_cast<float>(2 * (breach.crest_level - breach.bottom_level) / 3)};
}

Breaches::Plan plan_of(const Site& site, const Breach& breach) {
  const auto single = [](double value) { return static_cast<float>(value); };
  const std::optional<Cell> lake = site.cell_of(breach.lake);
  require(lake.has_value(), "a breach's lake lies outside the terrain");
  const double to_lake =
      distance(site.pixel_grid().centre(breach.lake), point_at(breach.line, {breach.station, 0}));
  const double slack = cut_margin * site.pixel_grid().cell_size +
                       (site.relief != nullptr ? site.domain.cell_size / std::numbers::sqrt2 : 0);
  return {.start = breach.start,
          .duration = breach.duration,
          .trigger_level = single(breach.trigger_level.value_or(-never)),
          .growth = {single(breach.crest_level), single(breach.bottom_level),
                     single(at_widest(breach).bottom_width / 2), single(breach.side_slope),
                     single(breach.pipe_level.value_or(0)), breach.progression == Progression::Sine,
                     breach.pipe_level.has_value() && breach.removal.empty()},
          .whole = !breach.removal.empty(),
          .lake = site.domain.index(*lake),
          .way_out = way_to_tailwater(site, breach),
          .inertia = single(to_lake + breach.land_reach + breach.bottom_width + 5 * site.domain.cell_size),
          .cut_slack = single(slack)};
}

/// Adds the heights that a breach lowers, and returns their cells. Plain cells are cut whole. The columns of
/// sub-grid cells and their faces sink with the floor, to what the finished cut leaves of them.
std::set<std::ptrdiff_t> add_cuts(Site& site, const Breach& breach, const Breaches::Plan& plan,
                                  const std::vector<CutPixel>& pixels, std::vector<Breaches::Cut>& cuts) {
  const Domain& d = site.domain;
  std::set<std::ptrdiff_t> cells;
  const auto offset_of = [&](Cell pixel) {
    return locate(breach.line, site.pixel_grid().centre(pixel)).offset;
  };
  if (site.relief == nullptr) {
    for (const auto& [cell, distance, final_level, station] : pixels) {
      // The crest's cells lie past the metered faces, where a shelf would drown the pipe.
      const bool holds_lake = breach.pipe_level && offset_of(cell) < -d.cell_size;
      cuts.push_back({d.index(cell), 0,
                      breach.erosion ? station - static_cast<float>(breach.station) : distance, final_level,
                      holds_lake});
      cells.insert(d.index(cell));
      site.store.moving_cells.push_back(cell);
    }
    return cells;
  }
  std::vector<BedLevel> finished;
  finished.reserve(pixels.size());
  for (const CutPixel& cut : pixels)
    finished.push_back(
        {cut.pixel, plan.level_of(cut.distance, cut.final_level, plan.growth.opening(1, true), 1)});
  for (const CellGround& ground : site.relief->grounds_if_lowered(finished)) {
    const double along =
        breach.erosion
            ? locate(breach.line, site.footprint.grid().centre(ground.cell)).station - breach.station
            : 0;
    const bool in_lake =
        site.footprint.contains(ground.cell) && offset_of(site.relief->lowest_pixel(ground.cell)) < 0;
    for (int m = 0; m < SubgridGround::planes; ++m)
      cuts.push_back({d.index(ground.cell), m, static_cast<float>(along), ground.heights[m],
                      in_lake && m < SubgridGround::columns});
    cells.insert(d.index(ground.cell));
  }
  return cells;
}

/// Keeps the pixels that maps and pictures show in step with a growing breach.
void follow_with_pixels(Site& site, List<Breaches::State> state, const Breaches::Plan& plan,
                        std::vector<CutPixel> pixels) {
  site.store.after_steps.emplace_back(
      [=, relief = site.relief, memory = site.memory(), pixels = std::move(pixels)](double time) mutable {
        if (pixels.empty()) return;
        const Breaches::State now = fetch(state, memory).front();
        if (now.opening.crest != plan.growth.crest) return;  // it has not yet taken a step
        const float grown = now.grown != 0 ? 1 : Breaches::grown_at(plan, now, time);
        for (const CutPixel& cut : pixels) {
          const float level = plan.level_of(cut.distance, cut.final_level, now.opening, grown);
          if (level < relief->placed(cut.pixel).pixel.bed) relief->move(cut.pixel, level);
        }
        if (now.grown != 0) pixels.clear();
      });
}

/// The same for one that erodes.
void follow_with_pixels(Site& site, List<Breaches::Wear> wear, double station, std::vector<CutPixel> pixels) {
  const auto slack = static_cast<float>(cut_margin * site.pixel_grid().cell_size);
  site.store.after_steps.emplace_back([=, relief = site.relief, memory = site.memory(),
                                       pixels = std::move(pixels), shown = Opening{}](double) mutable {
    const Breaches::Wear now = fetch(wear, memory).front();
    if (now.started == 0 || (now.cut.floor == shown.floor && now.cut.half_width == shown.half_width)) return;
    shown = now.cut;
    for (const CutPixel& cut : pixels) {
      const float level = now.level_of(cut.station - static_cast<float>(station), slack, cut.final_level);
      if (level < relief->placed(cut.pixel).pixel.bed) relief->move(cut.pixel, level);
    }
  });
}

}  // namespace

void Breaches::add_erosion(std::vector<BreachRecord>& records, Memory memory) const {
  const std::vector<Wear> worn = fetch(List<Wear>{wears, plans.count}, memory);
  for (std::size_t b = 0; b < worn.size(); ++b) {
    const Wear& wear = worn[b];
    if (wear.started == 0) continue;
    BreachRecord& record = records[b];
    record.bottom_width = wear.scour.width();
    record.bottom_level = wear.scour.floor;
    record.side_slope = wear.scour.side_slope;
    // A wider breach in a lake that is falling passes less and less, but a deeper one may yet pass more.
    const bool deepens = wear.cut.floor < static_cast<float>(wear.scour.floor);
    record.still_forming = wear.scour.pace > 0 && (deepens || wear.discharge >= 0.9 * record.peak_discharge);
  }
}

void Breaches::lay_out(Site& site) {
  const std::vector<Breach>& breaches = site.features.breaches;
  std::vector<State> recalled = site.recall<State>("breaches", breaches.size());
  std::vector<Tailwater> sought = site.recall<Tailwater>("breach tailwaters", breaches.size());
  for (std::size_t b = 0; b < std::min(breaches.size(), site.earlier.breaches.size()); ++b) {
    // Only a changed breach is cut again, so a levee that has closed an old one stays.
    if (breaches[b] == site.earlier.breaches[b]) continue;
    recalled[b].grown = 0;
    sought[b] = {};
  }
  tailwaters = site.keep("breach tailwaters", sought).items;
  states = site.keep("breaches", recalled);
  wears = site.keep("breach wear", site.recall<Wear>("breach wear", breaches.size())).items;
  const std::vector<float> levels = site.recall("lake levels at breaching", breaches.size(), no_data);
  start_levels = site.keep("lake levels at breaching", levels).items;
  drownings =
      site.keep("breach drownings", site.recall<Drowning>("breach drownings", 2 * breaches.size())).items;

  std::vector<Plan> planned;
  std::vector<Cut> all_cuts;
  std::vector<MeteredFace> metered;
  for (int b = 0; b < std::ssize(breaches); ++b) {
    const Breach breach = breaches[b].sized_for(levels[b]);
    check(breach);
    site.store.events.push_back(breach.start);
    Plan& plan = planned.emplace_back(plan_of(site, breach));
    if (breach.erosion) plan.eroding = site.place(std::vector{ErodingBreach::of(breach)}).items;
    if (recalled[b].start == never) continue;

    std::vector<CutPixel> pixels =
        plan.whole ? cut_whole_dam(site, breach) : cut_trapezoid(site, at_widest(breach));
    const std::size_t first = all_cuts.size();
    const std::set<std::ptrdiff_t> cut = add_cuts(site, breach, plan, pixels, all_cuts);
    plan.cuts = range_since(first, all_cuts);
    if (site.relief != nullptr && breach.erosion) {
      follow_with_pixels(site, {&wears[b], 1}, breach.station, std::move(pixels));
    } else if (site.relief != nullptr && recalled[b].grown == 0) {
      follow_with_pixels(site, {&states[b], 1}, plan, std::move(pixels));
    }
    // On the lake's side the faces feel its whole head, which a step up on to the breach's floor would cost.
    for (const auto& [crossing, from, to] : faces_on_to(site, breach.line, 0, -1)) {
      const Face& face = crossing.face;
      if (!plan.whole && !cut.contains(site.domain.index(face.low)) &&
          !cut.contains(site.domain.index(face.high())))
        continue;
      metered.push_back({b, crossing.direction, static_cast<float>(from - breach.station),
                         static_cast<float>(to - breach.station),
                         site.rule(face, static_cast<int>(metered.size()))});
    }
    if (!plan.whole) site.add_probes(b + 1);
  }
  plans = site.place(planned);
  cuts = site.place(all_cuts).items;
  faces = site.place(metered).items;
  first_value = site.add_readings(values_each * breaches.size());
}

}  // namespace spate
