#pragma once

// The bookkeeping around a step, the same for every kernel:
//   open_step, the kernel's sweep, special cells and instruments, close_step, open_step, ...

#include "solver/stepping/instruments.h"
#include "solver/stepping/sources.h"

namespace spate {

/// No flood is this fast (m/s), so a step that would need it has collapsed.
inline constexpr float collapse_speed = 2000;

SPATE_HD bool limit_reached(const Control& control) {
  const Clock& clock = control.clock;
  const Limits& limits = control.limits;
  return clock.time >= limits.until || clock.time >= limits.duration || clock.steps >= limits.last_step;
}

/// Chooses Δt, or leaves the step inactive if the host is needed.
SPATE_HD void plan_step(const Domain& d, Control& control) {
  Clock& clock = control.clock;
  Step& step = control.step;
  const float fastest = d.tallies->fastest.value;
  step.number = static_cast<int>(clock.steps);
  step.active = 0;
  if (limit_reached(control) || clock.time >= control.limits.next_event || control.rows >= d.readings.batch)
    return;
  control.collapsed = fastest < collapse_speed ? 0 : 1;
  control.breach_started = start_due_breaches(d, d.before(step.number), clock.time) ? 1 : 0;
  if (control.collapsed != 0 || control.breach_started != 0) return;

  // Still water on a cliff has no wave speed to warn of the speed it is about to gain. So the run starts from
  // the free-fall speed of its tallest bed step, and Δt at most doubles from one step to the next.
  const double speed = fmax(static_cast<double>(fastest), clock.speed_floor);
  clock.speed_floor = fmax(0.5 * speed, 1e-9);
  d.tallies->fastest.value = 0;
  const auto stable = static_cast<float>(fmin(courant * d.cell_size / speed, d.longest_step));
  control.step_end = fmin(clock.time + stable, fmin(control.limits.duration, control.limits.next_event));

  step.dt = static_cast<float>(control.step_end - clock.time);
  step.ratio = step.dt / static_cast<float>(d.cell_size);
  step.rain = take_rain(d, control);
  step.end_time = static_cast<float>(control.step_end);
  const bool reading_due = sample_time(d, control, clock.next_sample) <= control.step_end ||
                           control.step_end == control.limits.duration;
  step.sampling = reading_due ? 1 : 0;
  step.active = 1;
}

SPATE_HD void open_step(const Domain& d, Control& control, Team team) {
  if (team.leads()) plan_step(d, control);
  team.meet();
  if (control.step.active != 0) {
    grow_breaches(d, d.before(control.step.number), 0.5 * (control.clock.time + control.step_end), team);
  }
}

SPATE_HD void close_step(const Domain& d, Control& control, Team team) {
  const bool sampling = control.step.sampling != 0;
  pour_sources(d, control, team);
  if (sampling) take_readings(d, control, team);
  record_breach_flows(d, control, team);
  team.meet();
  if (!team.leads()) return;
  const double area = d.cell_size * d.cell_size;
  control.clock.added += d.tallies->edge_in.value() * area;
  control.clock.removed += d.tallies->edge_out.value() * area;
  d.tallies->edge_in = d.tallies->edge_out = {};
  control.clock.time = control.step_end;
  ++control.clock.steps;
}

}  // namespace spate
