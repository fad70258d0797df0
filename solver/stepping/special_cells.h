#pragma once

// The slow, general path: cells at open or fixed-level edges and at breaches, and the faces under sections.
// It reads the water before the step and runs after the kernel's sweep, whichever kernel that is.

#include "solver/scheme/edges.h"
#include "solver/scheme/update.h"
#include "solver/stepping/domain.h"

namespace spate {

template <int Order>
SPATE_HD Profile profile_at(const Domain& d, const WaterFields& water, const Step& step, std::ptrdiff_t k) {
  return reconstruct<Order>(d.column(water, k), d.column(water, k - 1), d.column(water, k + 1),
                            d.column(water, k - d.pitch), d.column(water, k + d.pitch), step,
                            d.roughness_at(k));
}

/// A face with the water on its two sides.
struct FaceWater {
  Axis axis;
  std::ptrdiff_t low, high;
  Profile low_profile, high_profile;
};

SPATE_HD FaceValue low_side(const FaceWater& f) { return face_value<2, high_face>(f.low_profile, f.axis); }
SPATE_HD FaceValue high_side(const FaceWater& f) { return face_value<2, low_face>(f.high_profile, f.axis); }

SPATE_HD FaceWater water_at(const Domain& d, const Step& step, Face face) {
  const WaterFields water = d.before(step.number);
  const std::ptrdiff_t low = d.index(face.low);
  const std::ptrdiff_t high = d.index(face.high());
  if (d.order == 1) {
    return {face.axis, low, high, profile_at<1>(d, water, step, low), profile_at<1>(d, water, step, high)};
  }
  return {face.axis, low, high, profile_at<2>(d, water, step, low), profile_at<2>(d, water, step, high)};
}

SPATE_HD Flux edge_flux(const Domain& d, const FaceWater& f, const FaceRule& rule) {
  const bool outward = rule.direction > 0;
  const std::ptrdiff_t k = outward ? f.low : f.high;
  const std::ptrdiff_t behind = k - rule.direction * (f.high - f.low);
  Side inside = face_value<1, high_face>(outward ? f.low_profile : f.high_profile, f.axis).side;
  inside.normal *= static_cast<float>(rule.direction);
  const float depth_outside = rule.level - d.bed[k];

  Flux flux{};
  if (rule.kind == FaceRule::Kind::LevelEdge) {
    flux = level_edge_flux(inside, depth_outside);
  } else {
    const float bed_fall = d.bed[behind] < wall_bed ? d.bed[behind] - d.bed[k] : 0;
    const float fall = fall_beyond_edge(inside, bed_fall, d.roughness_at(k), static_cast<float>(d.cell_size));
    // A lake that the edge cuts through goes on beyond it, so only water above the lake is drawn out.
    flux = open_edge_flux(inside, smaller(fall, larger(inside.h - depth_outside - dry_depth, 0)), d.order);
  }
  return outward ? flux : mirrored(flux);
}

struct RuledFlux {
  Flux flux;
  int rule;  // the one that governed it
};

SPATE_HD RuledFlux gate_flux(const Domain& d, const Step& step, const FaceWater& f, const Flux& free,
                             int first_rule) {
  const bool forward = free.mass > 0;
  const Profile from = forward ? f.low_profile : f.high_profile;
  const float level = d.bed[forward ? f.low : f.high] + from.h;
  // Water held back at a gate keeps a velocity that leads nowhere, so its energy is capped at the lake's.
  const Column lake = d.column(d.before(step.number), d.breaches[d.rules[first_rule].breach].lake);
  const float lake_energy = lake.z + lake.h + velocity_head(lake.u, lake.v);
  const Heads heads{smaller(level + velocity_head(from.u, from.v), larger(level, lake_energy)),
                    d.bed[forward ? f.high : f.low] + (forward ? f.high_profile.h : f.low_profile.h)};
  const float sill = larger(d.bed[f.low], d.bed[f.high]);
  const float wanted = fabsf(free.mass) * static_cast<float>(d.cell_size);
  float share = -1;
  int governing = first_rule;
  for (int r = first_rule; r != no_rule; r = d.rules[r].next) {
    const FaceRule& gate = d.rules[r];
    const float passed =
        d.breaches[gate.breach].whole
            ? 1
            : share_passed(d.breach_states[gate.breach].opening, heads, gate.from, gate.to, sill, wanted);
    if (passed > share) {
      share = passed;
      governing = r;
    }
  }
  return {{share * free.mass, share * free.low, share * free.high, share * free.tangential}, governing};
}

SPATE_HD RuledFlux ruled_flux(const Domain& d, const Step& step, const FaceWater& f, int rule) {
  if (rule != no_rule && d.rules[rule].kind != FaceRule::Kind::Gate)
    return {edge_flux(d, f, d.rules[rule]), rule};
  // First-order profiles have no slopes, so the second-order form serves both.
  const Flux free = flux_between<2>(low_side(f), high_side(f), d.bed[f.high] - d.bed[f.low]);
  return rule == no_rule ? RuledFlux{free, no_rule} : gate_flux(d, step, f, free, rule);
}

/// What crosses one face of a special cell, and the cell's surface push along that axis.
struct SpecialFace {
  Exchange exchange;
  float push;
};

/// Faces 0 to 3 are west, east, south and north. Adds what crosses to the ledger or the breach's flow.
SPATE_HD SpecialFace special_face(const Domain& d, const Step& step, const SpecialCell& special, int side) {
  const Axis axis = side < 2 ? Axis::X : Axis::Y;
  const bool cell_is_low = side % 2 == 1;
  const Cell low{special.cell.i - (side == 0 ? 1 : 0), special.cell.j - (side == 2 ? 1 : 0)};
  const FaceWater water = water_at(d, step, {low, axis});
  const RuledFlux ruled = ruled_flux(d, step, water, special.rules[side]);
  const Exchange exchange =
      exchange_of(ruled.flux, low_side(water).side.h + high_side(water).side.h, step.ratio);

  if (ruled.rule != no_rule) {
    const FaceRule& rule = d.rules[ruled.rule];
    const float leaving = static_cast<float>(rule.direction) * ruled.flux.mass;
    if (rule.kind != FaceRule::Kind::Gate) {
      (leaving > 0 ? d.tallies->edge_out : d.tallies->edge_in).add(fabsf(exchange.depth));
    } else if (cell_is_low) {
      d.breach_states[rule.breach].flow.add(leaving);
    }
  }
  return {exchange,
          cell_is_low ? surface_push(water.low_profile, axis) : surface_push(water.high_profile, axis)};
}

/// Whether nothing can cross the cell's faces, as along most of a valley's border.
SPATE_HD bool lies_dry(const Domain& d, const Step& step, const SpecialCell& special) {
  const WaterFields water = d.before(step.number);
  const std::ptrdiff_t k = d.index(special.cell);
  const float deepest =
      larger(larger(water.depth(k - 1), water.depth(k + 1)),
             larger(water.depth(k), larger(water.depth(k - d.pitch), water.depth(k + d.pitch))));
  bool held = false;
  for (const int rule : special.rules)
    held |= rule != no_rule && d.rules[rule].kind == FaceRule::Kind::LevelEdge;
  return deepest <= film_depth && !held;
}

SPATE_HD void store_special_cell(const Domain& d, const Step& step, std::ptrdiff_t k, const Column& before,
                                 Water now) {
  d.after(step.number).store(k, now);
  if (now.h > dry_depth) d.tallies->fastest.offer(wave_speed(now));
  record_if_kept(d.maxima, k, before, now, step);
}

SPATE_HD void update_dry_cell(const Domain& d, const Step& step, Cell cell) {
  const float depth = d.before(step.number).depth(d.index(cell));
  store_special_cell(d, step, d.index(cell), {depth, 0, 0, 0}, {depth + step.rain, 0, 0});
}

SPATE_HD void update_special_cell(const Domain& d, const Step& step, Cell cell,
                                  const SpecialFace (&faces)[4]) {
  const std::ptrdiff_t k = d.index(cell);
  const Column column = d.column(d.before(step.number), k);
  store_special_cell(
      d, step, k, column,
      update(column, outflow<2>(faces[0].exchange, faces[1].exchange, faces[0].push),
             outflow<2>(faces[2].exchange, faces[3].exchange, faces[2].push), step, d.roughness_at(k)));
}

}  // namespace spate
