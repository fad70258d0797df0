#pragma once

// A feature is a small struct of lists, which `lay_out` fills on the host and the stepper carries to wherever
// the steps run. It derives from Feature and replaces the hooks that it needs.

#include "solver/features/crew.h"
#include "solver/ground/cell_surface.h"
#include "solver/ground/grounds.h"
#include "solver/scheme/passing.h"
#include "solver/setup/records.h"
#include "solver/state/prefetch.h"

/// Marks a large function that few floods call. Each of the GPU's kernels would otherwise compile its own
/// copy.
#ifdef __CUDACC__
#define SPATE_APART __host__ __device__ __noinline__
#else
#define SPATE_APART
#endif

namespace spate {

class Fields;
class Site;
struct Features;

/// The threads that run a piece of bookkeeping together: one on the CPU, a block on the GPU.
struct Team {
  int rank, size;

  SPATE_HD bool leads() const { return rank == 0; }
  SPATE_HD void meet() const {
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
  }
};

/// Part of a longer list.
struct Range {
  int first, count;
};

/// The cells as a feature sees them during a step.
template <class Ground>
struct StepView {
  const Domain& d;
  const Step& step;

  SPATE_HD typename Ground::Column before(std::ptrdiff_t k) const {
    return column_at<Ground>(d, d.before(step.number), k);
  }
  SPATE_HD typename Ground::Column after(std::ptrdiff_t k) const {
    return column_at<Ground>(d, d.after(step.number), k);
  }
  /// The water over one pixel, whose bed is NaN or a wall if it has no ground.
  SPATE_HD Column at_pixel(const WaterFields& water, const PlacedPixel& at) const {
    if constexpr (Ground::columns == 1) {
      return column_at<Ground>(d, water, d.index(at.cell));
    } else {
      const auto depth_at = [&](std::ptrdiff_t k) { return Ground::depth_of(d, k, water.depth(k)); };
      return CellSurface(d, at.cell, depth_at).water(water, at);
    }
  }
  /// What the cell holds after the sweep, in m over its whole area.
  SPATE_HD float volume(std::ptrdiff_t k) const { return d.after(step.number).depth(k); }

  /// Asks at once for all that a change to the cell will read, so that the GPU waits only once.
  SPATE_HD void expect_change(std::ptrdiff_t k) const {
    const WaterFields water = d.after(step.number);
    for (const float* field : {water.h, water.qx, water.qy}) fetch_soon(field + k * water.stride);
    for (int m = 0; m < Ground::columns; ++m) fetch_soon(d.bed + k + m * d.plane);
    if (d.maxima.peaks != nullptr) fetch_soon(d.maxima.peaks + k);
  }

  /// Sets the cell's water at the end of the step, which was `was`.
  SPATE_HD void store(std::ptrdiff_t k, const Column& was, const Outcome& now) const {
    d.after(step.number).store(k, now);
    record_if_kept<Ground>(d, k, was, now, step);
  }

  /// Poured water brings no momentum; water drawn off takes its own with it.
  SPATE_HD void change_volume(std::ptrdiff_t k, float change) const {
    const Water was = d.after(step.number).load(k);
    const float h = was.h + change;
    const float kept = h <= dry_depth ? 0 : change < 0 ? h / was.h : 1;
    const Outcome now{{h, kept * was.qx, kept * was.qy}, Ground::stand(d, k, h).depth};
    if (change > 0) d.tallies->fastest.offer(wave_speed(now));
    store(k, Ground::column(d, k, was, 0), now);
  }

  /// Adds to a wet cell's discharges, in m²/s.
  SPATE_HD void change_discharge(std::ptrdiff_t k, float east, float north) const {
    const Water swept = d.after(step.number).load(k);
    if (swept.h <= dry_depth) return;
    const Outcome now{{swept.h, swept.qx + east, swept.qy + north}, Ground::stand(d, k, swept.h).depth};
    d.tallies->fastest.offer(wave_speed(now));
    Column was = before(k);
    if (crosses_wet_depth(d.maxima, was.h, now.depth)) was.h = now.depth;  // the sweep has counted that
    store(k, was, now);
  }
};

/// The same for the team that opens and closes the step, which may change its control.
template <class Ground>
struct Books : StepView<Ground> {
  Control& control;
  Team team;
};

/// A face with the water on its two sides, at the middle of the step.
template <class Ground>
struct FaceWater {
  Axis axis;
  std::ptrdiff_t low, high;
  typename Ground::Profile low_profile, high_profile;

  // First-order profiles have no slopes, so the second-order forms serve both.
  SPATE_HD FaceValue<Ground> low_side() const { return face_value<Ground, 2, high_face>(low_profile, axis); }
  SPATE_HD FaceValue<Ground> high_side() const { return face_value<Ground, 2, low_face>(high_profile, axis); }
  /// What would cross with no rule.
  SPATE_HD Flux free_flux(const StepView<Ground>& s) const {
    return flux_between<Ground, 2>(low_side(), high_side(), s.d.bed[high] - s.d.bed[low], s.step);
  }
  SPATE_HD Exchange exchange(const Flux& flux, const Step& step) const {
    return exchange_of(flux, low_side().side.h + high_side().side.h, step.ratio);
  }
};

/// Every hook, in the order in which they are called. `books` is a Books, and `s` a StepView.
struct Feature {
  /// Asks for the arrays that it needs a value of in every cell.
  void use_fields(Fields& /*fields*/, const Features& /*features*/) {}
  // Each feature has `void lay_out(Site&)`, which throws InputError for what is impossible.

  /// Before Δt is chosen, on the leading thread. True stops the steps, for the host to lay all out again.
  SPATE_HD bool interrupts(const auto& /*books*/) const { return false; }
  /// Once Δt is chosen, on the leading thread.
  SPATE_HD void plan(const auto& /*books*/) const {}
  /// Before the sweep, on the whole team.
  SPATE_HD void open(const auto& /*books*/) const {}

  /// A law on a face: the flux through one that `Site::rule` claimed.
  SPATE_HD Flux flux(const auto& /*s*/, const auto& /*face_water*/, FaceRule /*rule*/) const { return {}; }
  /// Looks at the water before the step, for each item up to `Domain::probes`, side by side.
  SPATE_HD void probe(const auto& /*stepper*/, int /*item*/) const {}
  /// A process in a cell: called for each one that was wet before the step or has rain, side by side, after
  /// its update.
  SPATE_HD void act_on_cell(const auto& /*s*/, std::ptrdiff_t /*k*/) const {}
  /// Follows the processes, for each item up to `Domain::tasks`, each on a whole Crew. No two may share a
  /// cell.
  SPATE_HD void work(const auto& /*s*/, int /*item*/) const {}
  /// A source, or a link between many cells: moves the step's water, on the whole team.
  SPATE_HD void close(const auto& /*books*/) const {}

  /// Fills its part of a row of readings, for a time that lies `share` of the way through the step.
  SPATE_HD void write_readings(const auto& /*books*/, double /*time*/, float /*share*/,
                               float* /*row*/) const {}
  /// Last in the step, on the whole team.
  SPATE_HD void settle(const auto& /*books*/) const {}
  /// Takes its part of a row, on the host.
  void read(const float* /*row*/, Readings& /*readings*/) const {}
};

}  // namespace spate
