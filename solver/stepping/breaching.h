#pragma once

// Starting and growing breaches, from the run's own clock.

#include "solver/stepping/domain.h"

namespace spate {

/// −∞ where the lake's cell is dry.
SPATE_HD float lake_level(const Domain& d, const WaterFields& water, const BreachPlan& plan) {
  const float depth = water.depth(plan.lake);
  return depth > dry_depth ? d.bed[plan.lake] + depth : -INFINITY;
}

/// From 0 to 1.
SPATE_HD float growth(const BreachPlan& plan, const BreachState& state, double time) {
  if (time < state.start) return 0;
  if (time >= state.start + plan.duration) return 1;
  const auto share = static_cast<float>((time - state.start) / plan.duration);
  constexpr float pi = 3.14159265f;
  return plan.sine ? 0.5f - 0.5f * cosf(pi * share) : share;
}

/// An open breach falls from the crest as it widens. A pipe grows up and down from its own level.
SPATE_HD Opening opening_at(const BreachPlan& plan, bool roof_fallen, float grown) {
  const float origin = plan.piped ? plan.pipe_level : plan.crest;
  Opening opening{plan.bottom + (1 - grown) * (origin - plan.bottom), grown * plan.half_width,
                  plan.side_slope, plan.crest, INFINITY};
  if (plan.piped && roof_fallen) {
    opening.side_slope *= grown;
  } else if (plan.piped) {
    // The pipe takes the breach's average width, since a bottom width may be zero.
    opening.half_width += 0.5f * grown * grown * plan.side_slope * (plan.crest - plan.bottom);
    opening.side_slope = 0;
    opening.roof = origin + grown * (plan.crest - origin);
  }
  return opening;
}

/// Marks the breaches that start now. The host then gives them their gates.
SPATE_HD bool start_due_breaches(const Domain& d, const WaterFields& water, double time) {
  bool any = false;
  for (int b = 0; b < d.breaches.count; ++b) {
    const BreachPlan& plan = d.breaches[b];
    if (d.breach_states[b].start > time && time >= plan.start &&
        lake_level(d, water, plan) >= plan.trigger_level) {
      d.breach_states[b].start = time;
      any = true;
    }
  }
  return any;
}

/// Lowers the bed and keeps the depth, so no water is made.
SPATE_HD void grow_breaches(const Domain& d, const WaterFields& water, double time, Team team) {
  for (int b = 0; b < d.breaches.count; ++b) {
    BreachState& state = d.breach_states[b];
    if (state.start > time || state.grown != 0) continue;
    const BreachPlan& plan = d.breaches[b];
    const float grown = growth(plan, state, time);
    const bool roof_fallen = state.roof_fallen != 0 || grown == 1 ||
                             opening_at(plan, false, grown).roof >= lake_level(d, water, plan);
    const Opening opening = opening_at(plan, roof_fallen, grown);
    team.meet();
    for (int c = team.rank; c < plan.cuts.count; c += team.size) {
      const Cut& cut = d.cuts[plan.cuts.first + c];
      const float level = plan.whole ? cut.final_level + (1 - grown) * (plan.crest - cut.final_level)
                                     : opening_level(opening, cut.distance);
      if (level >= d.bed[cut.index]) continue;
      keep_highest_level(d.maxima, cut.index, d.bed[cut.index], water.depth(cut.index));
      d.bed[cut.index] = level;
    }
    if (team.leads()) {
      state.opening = opening;
      state.roof_fallen = roof_fallen ? 1 : 0;
      state.grown = grown == 1 ? 1 : 0;
    }
    team.meet();
  }
}

SPATE_HD void record_breach_flows(const Domain& d, const Control& control, Team team) {
  for (int b = team.rank; b < d.breaches.count; b += team.size) {
    BreachState& state = d.breach_states[b];
    const double discharge = state.flow.value() * d.cell_size;
    state.flow = {};
    state.volume += discharge * control.step.dt;
    if (discharge > state.peak_discharge) {
      state.peak_discharge = discharge;
      state.peak_time = control.clock.time;
    }
  }
}

}  // namespace spate
