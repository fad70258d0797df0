#pragma once

// All of a step but the sweep, the same for every kernel on CPU and GPU:
//   Bookkeeper::open, the sweep, the Stepper's special cells, probes, processes and tasks, Bookkeeper::close,
//   open,
//   ...

#include "solver/features/all_features.h"

namespace spate {

/// What crosses one face of a special cell, and the cell's surface push along that axis.
struct SpecialFace {
  Exchange exchange;
  float push;
};

/// The slow, general path, for cells with a ruled face. It reads the water before the step.
template <class Ground>
struct Stepper : StepView<Ground> {
  using StepView<Ground>::d;
  using StepView<Ground>::step;
  const AllFeatures& features;

  SPATE_HD const StepView<Ground>& view() const { return *this; }

  SPATE_HD FaceWater<Ground> water_at(Face face) const {
    const WaterFields water = d.before(step.number);
    const std::ptrdiff_t low = d.index(face.low);
    const std::ptrdiff_t high = d.index(face.high());
    if (d.order == 1) {
      return {face.axis, low, high, profile_at<Ground, 1>(d, water, step, low),
              profile_at<Ground, 1>(d, water, step, high)};
    }
    return {face.axis, low, high, profile_at<Ground, 2>(d, water, step, low),
            profile_at<Ground, 2>(d, water, step, high)};
  }

  SPATE_HD Flux flux(const FaceWater<Ground>& water, FaceRule rule) const {
    if (rule.feature == FaceRule::none) return water.free_flux(*this);
    Flux ruled{};
    int place = 0;
    features.for_each([&](const auto& feature) {
      if (place++ == rule.feature) ruled = feature.flux(view(), water, rule);
    });
    return ruled;
  }

  /// Faces 0 to 3 are west, east, south and north.
  SPATE_HD SpecialFace special_face(const SpecialCell& special, int side) const {
    const Axis axis = side < 2 ? Axis::X : Axis::Y;
    const Cell low{special.cell.i - (side == 0 ? 1 : 0), special.cell.j - (side == 2 ? 1 : 0)};
    const FaceWater<Ground> water = water_at({low, axis});
    return {water.exchange(flux(water, special.rules[side]), step),
            side % 2 == 1 ? surface_push<Ground>(water.low_profile, axis)
                          : surface_push<Ground>(water.high_profile, axis)};
  }

  /// Whether nothing can cross the cell's faces, as along most of a valley's border.
  SPATE_HD bool lies_dry(const SpecialCell& special) const {
    const WaterFields water = d.before(step.number);
    const std::ptrdiff_t k = d.index(special.cell);
    const float most =
        larger(larger(water.depth(k - 1), water.depth(k + 1)),
               larger(water.depth(k), larger(water.depth(k - d.pitch), water.depth(k + d.pitch))));
    return most <= Ground::narrowest * film_depth && !special.is_spring;
  }

  SPATE_HD void update_dry_cell(Cell cell) const {
    const std::ptrdiff_t k = d.index(cell);
    const float held = d.before(step.number).depth(k);
    if (held + step.rain + d.after(step.number).depth(k) == 0) return;
    finish_cell(k, {Ground::stand(d, k, held).depth, 0, 0, 0},
                {{held + step.rain, 0, 0}, Ground::stand(d, k, held + step.rain).depth});
  }

  SPATE_HD void update_special_cell(Cell cell, const SpecialFace (&faces)[4]) const {
    const std::ptrdiff_t k = d.index(cell);
    const auto column = this->before(k);
    finish_cell(k, column,
                update<Ground>(d, k, column, outflow<2>(faces[0].exchange, faces[1].exchange, faces[0].push),
                               outflow<2>(faces[2].exchange, faces[3].exchange, faces[2].push), step,
                               d.roughness_at(k)));
  }

  SPATE_HD void finish_cell(std::ptrdiff_t k, const Column& was, const Outcome& now) const {
    if (now.h > dry_depth) d.tallies->fastest.offer(wave_speed(now));
    this->store(k, was, now);
  }

  SPATE_HD void probe(int item) const {
    features.for_each([&](const auto& feature) { feature.probe(*this, item); });
  }

  /// A drier cell may lie in a tile that sleeps, where nothing may change. None sleeps while it rains.
  SPATE_HD void act_on_cell(std::ptrdiff_t k) const {
    if (d.before(step.number).depth(k) <= film_depth && !(step.rain > 0 && d.bed[k] < wall_bed)) return;
    features.for_each([&](const auto& feature) { feature.act_on_cell(view(), k); });
  }

  SPATE_HD void work(int item) const {
    features.for_each([&](const auto& feature) { feature.work(view(), item); });
    finish_fetching();
  }
};

/// No flood is this fast (m/s), so a step that would need it has collapsed.
inline constexpr float collapse_speed = 2000;

/// Opens and closes steps. The whole team calls each of its public functions.
template <class Ground>
class Bookkeeper {
 public:
  SPATE_HD Bookkeeper(const Domain& d, const AllFeatures& features, Control& control, Team team)
      : d_(d), features_(features), control_(control), team_(team) {}

  /// Leaves the step inactive if the host is needed.
  SPATE_HD void open() const {
    if (team_.leads()) plan();
    team_.meet();
    if (control_.step.active != 0) features_.for_each([&](const auto& feature) { feature.open(books()); });
  }

  /// Comes before `close`, unless the tasks have been shared out more widely.
  SPATE_HD void do_tasks() const {
    if (d_.tasks == 0) return;
    for (int item = team_.rank / Crew::size; item < d_.tasks; item += team_.size / Crew::size)
      Stepper<Ground>{{d_, control_.step}, features_}.work(item);
    team_.meet();
  }

  SPATE_HD void close() const {
    features_.for_each([&](const auto& feature) { feature.close(books()); });
    if (control_.step.sampling != 0) take_readings();
    features_.for_each([&](const auto& feature) { feature.settle(books()); });
    team_.meet();
    if (!team_.leads()) return;
    control_.clock.added += d_.tallies->added.value() * d_.cell_area();
    control_.clock.removed += d_.tallies->removed.value() * d_.cell_area();
    d_.tallies->added = d_.tallies->removed = {};
    control_.clock.time = control_.step_end;
    ++control_.clock.steps;
  }

 private:
  SPATE_HD Books<Ground> books() const { return {{d_, control_.step}, control_, team_}; }

  /// Chooses Δt.
  SPATE_HD void plan() const {
    Clock& clock = control_.clock;
    Step& step = control_.step;
    const Limits& limits = control_.limits;
    const float fastest = d_.tallies->fastest.value;
    step.number = static_cast<int>(clock.steps);
    step.active = 0;
    if (control_.limit_reached() || clock.time >= limits.next_event || control_.rows >= ReadingRows::batch)
      return;
    bool interrupted = false;
    features_.for_each([&](const auto& feature) { interrupted |= feature.interrupts(books()); });
    control_.breach_started = interrupted ? 1 : 0;
    control_.collapsed = fastest < collapse_speed ? 0 : 1;
    if (control_.collapsed != 0 || interrupted) return;

    // Still water on a cliff has no wave speed to warn of the speed it is about to gain. So the run starts
    // from the free-fall speed of its tallest bed step, and Δt at most doubles from one step to the next.
    const double speed = fmax(static_cast<double>(fastest), clock.speed_floor);
    clock.speed_floor = fmax(0.5 * speed, 1e-9);
    d_.tallies->fastest.value = 0;
    const auto stable = static_cast<float>(fmin(courant * d_.cell_size / speed, d_.longest_step));
    control_.step_end = fmin(clock.time + stable, fmin(limits.duration, limits.next_event));

    step.dt = static_cast<float>(control_.step_end - clock.time);
    step.ratio = step.dt / static_cast<float>(d_.cell_size);
    step.rain = 0;
    step.end_time = static_cast<float>(control_.step_end);
    step.sampling =
        sample_time(clock.next_sample) <= control_.step_end || control_.step_end == limits.duration ? 1 : 0;
    step.active = 1;
    features_.for_each([&](const auto& feature) { feature.plan(books()); });
  }

  /// Sample times are multiples of the interval. One within rounding of the end is the end.
  SPATE_HD double sample_time(std::int64_t number) const {
    const double time = static_cast<double>(number) * d_.readings.interval;
    return fabs(time - control_.limits.duration) < 1e-9 * time ? control_.limits.duration : time;
  }

  /// Writes the readings that fall in the step just taken, and one at the end of the run.
  SPATE_HD void take_readings() const {
    const double start = control_.clock.time;
    const double end = control_.step_end;
    int row = control_.rows;
    std::int64_t number = control_.clock.next_sample;
    for (double latest = -1; sample_time(number) <= end || (end == control_.limits.duration && latest != end);
         ++row) {
      latest = sample_time(number) <= end ? sample_time(number++) : end;
      if (team_.leads()) d_.readings.times[row] = latest;
      float* values = d_.readings.values + static_cast<std::ptrdiff_t>(row) * d_.readings.width;
      const auto share = static_cast<float>((latest - start) / (end - start));
      features_.for_each(
          [&](const auto& feature) { feature.write_readings(books(), latest, share, values); });
    }
    team_.meet();
    if (!team_.leads()) return;
    control_.rows = row;
    control_.clock.next_sample = number;
  }

  const Domain& d_;
  const AllFeatures& features_;
  Control& control_;
  Team team_;
};

}  // namespace spate
