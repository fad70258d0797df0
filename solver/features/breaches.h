#pragma once

#include "solver/features/tailwater.h"
#include "solver/features/weirs.h"
#include "solver/scheme/scour.h"

namespace spate {

/// Breaches start by the run's own clock, and grow by it or by erosion. Each lowers the ground, and meters
/// its flow by a law on the faces along its dam.
struct Breaches : Feature {
  struct Plan {
    double start, duration;  // s
    float trigger_level;     // m; −∞ for none
    BreachGrowth<float> growth;
    bool whole;
    std::ptrdiff_t lake;  // where its level is read
    WayToTailwater way_out;
    float inertia;  // m; the length of water that the difference drives
    Range cuts;
    const ErodingBreach* eroding;  // null for one that grows by the clock
    float cut_slack;               // m by which the cut of an eroding one runs ahead of its sides

    /// Of a height that it lowers.
    SPATE_HD float level_of(float distance, float final_level, const Opening& opening, float grown) const {
      return whole ? final_level + (1 - grown) * larger(opening.crest - final_level, 0)
                   : larger(final_level, opening_level(opening, distance));
    }
  };

  struct State {
    double start = never;  // s
    double peak_discharge = 0, peak_time = 0, volume = 0;
    ExactSum flow{};  // m²/s through its faces in this step
    Opening opening{};
    int roof_fallen = 0;
    int grown = 0;
  };

  /// What an eroding breach has beside its `State`.
  struct Wear {
    Scour scour;
    float discharge = 0;  // m³/s in the last step
    Opening cut{};        // how far the ground has been lowered, which is a little ahead of the scour
    float cut_shift = 0;  // m along the dam
    int started = 0, cut_anew = 0;

    /// Of a height that lies `along` m from the breach's station.
    SPATE_HD float level_of(float along, float slack, float final_level) const {
      return larger(final_level, opening_level(cut, larger(fabsf(along - cut_shift) - slack, 0)));
    }
  };

  /// The flow of a breach that its tailwater drowns.
  struct Drowning {
    float weight = 0;  // from 0, when it flows freely, to 1
    float speed = 0;   // m/s out of the lake, with no loss
    float tail = 0;    // m; the lower of the two levels
  };

  /// A height that a breach lowers.
  struct Cut {
    std::ptrdiff_t cell;
    int plane;       // of `Domain::bed`
    float distance;  // m along the dam from the breach's centre to the cell's near side, or if it erodes, to
                     // its middle, with a sign
    float final_level;  // m; it sinks no further
    bool holds_lake;    // a plain cell, or a column of a sub-grid one, on the lake's side
  };

  /// A face on a dam's line.
  struct MeteredFace {
    int breach;
    int direction;   // +1 if the way out of the lake is east or north, else −1
    float from, to;  // m along the dam from the breach's centre
    int next;        // the same face as another breach has it, or −1
  };

  static constexpr int values_each = 4;
  List<const Plan> plans;
  List<State> states;
  Wear* wears;
  float* start_levels;  // m; the lake's when each started
  Tailwater* tailwaters;
  Drowning* drownings;  // two each, which the steps read by turns
  const Cut* cuts;
  const MeteredFace* faces;
  int first_value;

  /// A breach gets its cuts and faces only once it has started, so a run is the same up to then whether the
  /// breach was planned from the start or drawn at that moment.
  void lay_out(Site& site);

  /// Gives the records of eroding breaches their sizes.
  void add_erosion(std::vector<BreachRecord>& records, Memory memory) const;

  /// −∞ where the lake's cell is dry.
  SPATE_HD static float lake_level(const auto& s, const Plan& plan) {
    const Column lake = s.before(plan.lake);
    return lake.h > dry_depth ? lake.z + lake.h : -INFINITY;
  }

  /// From 0 to 1.
  SPATE_HD static float grown_at(const Plan& plan, const State& state, double time) {
    if (time < state.start) return 0;
    if (time >= state.start + plan.duration) return 1;
    return plan.growth.grown_by(static_cast<float>((time - state.start) / plan.duration));
  }

  SPATE_APART void seek_tailwater(const Domain& d, int b) const {
    tailwaters[b] = plans[b].way_out.follow(d);
  }

  SPATE_HD bool interrupts(const auto& books) const {
    const double time = books.control.clock.time;
    bool any = false;
    for (int b = 0; b < plans.count; ++b) {
      const Plan& plan = plans[b];
      // It is sought once the breach has its size.
      if (states[b].start <= time && tailwaters[b].search == Tailwater::Search::Due)
        seek_tailwater(books.d, b);
      if (states[b].start > time && time >= plan.start && lake_level(books, plan) >= plan.trigger_level) {
        states[b].start = time;
        start_levels[b] = lake_level(books, plan);
        any = true;
      }
    }
    return any;
  }

  /// The water well clear of a breach, in m; −∞ where there is none.
  struct FarWater {
    float energy, toe;
    float tail;      // no higher than further out, so that the breach's own jet is not taken for it
    float standing;  // from 0 for water on a hillside, to 1 where all three are deep
  };

  SPATE_HD static FarWater far_water(const auto& s, const Plan& plan, const Tailwater& cells, float floor) {
    float standing = 1;
    const auto level_of = [&](const Column& column) {
      const float share = ramp(column.h / larger(column.z - floor, dry_depth), 0.5f, 1);
      standing = smaller(standing, share);
      return share > 0 ? column.z + column.h : -INFINITY;
    };
    const Column lake = s.before(plan.lake);
    const float energy = level_of(lake) + velocity_head(lake.u, lake.v);
    if (cells.search != Tailwater::Search::Found) return {energy, -INFINITY, -INFINITY, 0};
    const float toe = level_of(s.before(s.d.index(cells.toe)));
    const float plain = level_of(s.before(s.d.index(cells.plain)));
    return {energy, toe, smaller(toe, plain), standing};
  }

  /// Lowers the bed to `cut_to(cut)` and keeps the depth, so no water is made. Sunk at once to a pipe's
  /// floor, ground under the lake would leave a hole in it, and set it sloshing. So that goes no lower than
  /// `shelf`, which sinks from the lake's surface at three times the pipe's pace so as never to throttle it.
  SPATE_HD void lower_ground(const auto& books, const Plan& plan, float shelf, auto cut_to) const {
    const Domain& d = books.d;
    const auto level_of = [&](const Cut& cut) {
      return larger(cut_to(cut), cut.holds_lake ? shelf : -INFINITY);
    };
    for (int c = books.team.rank; c < plan.cuts.count; c += books.team.size) {
      const Cut& cut = cuts[plan.cuts.first + c];
      if (cut.plane == 0 && level_of(cut) < d.bed[cut.cell])
        keep_highest_level(d.maxima, cut.cell, d.bed[cut.cell], books.before(cut.cell).h);
    }
    books.team.meet();
    for (int c = books.team.rank; c < plan.cuts.count; c += books.team.size) {
      const Cut& cut = cuts[plan.cuts.first + c];
      const float level = level_of(cut);
      float& height = d.bed[cut.cell + cut.plane * d.plane];
      if (level < height) height = level;
    }
  }

  template <class Ground>
  SPATE_APART static void erode(StepView<Ground> s, const Plan& plan, const Tailwater& tailwater,
                                State& state, Wear& wear) {
    const ErodingBreach& breach = *plan.eroding;
    Scour now = wear.started != 0 ? wear.scour : breach.start(lake_level(s, plan));
    const bool was_pipe = now.is_pipe();
    const FarWater far = far_water(s, plan, tailwater, static_cast<float>(now.floor));
    const bool flows_back = wear.discharge < 0 && far.tail > far.energy;
    breach.erode(now, flows_back ? far.tail : far.energy, flows_back ? far.energy : far.tail, wear.discharge,
                 s.step.dt);
    wear.scour = now;
    const auto single = [](double value) { return static_cast<float>(value); };
    const OpeningIn<double> open = breach.opening(now);
    state.opening = {single(open.floor), single(open.half_width), single(open.side_slope), single(open.crest),
                     single(open.roof)};

    const bool outgrown = state.opening.floor < wear.cut.floor || now.width() > 2 * wear.cut.half_width;
    wear.cut_anew = wear.started == 0 || was_pipe || outgrown ? 1 : 0;
    wear.started = 1;
    if (wear.cut_anew == 0) return;
    const double ahead = 0.002 * (breach.crest - breach.bottom);
    wear.cut = {single(fmax(now.floor - ahead, breach.bottom)), single(now.width() / 2 + ahead),
                single(now.side_slope), single(breach.crest), INFINITY};
    wear.cut_shift = single(now.shift());
  }

  SPATE_HD void open(const auto& books) const {
    const double time = 0.5 * (books.control.clock.time + books.control.step_end);
    for (int b = 0; b < plans.count; ++b) {
      State& state = states[b];
      if (state.start > time || state.grown != 0) continue;
      const Plan& plan = plans[b];
      if (plan.eroding != nullptr) {
        Wear& wear = wears[b];
        if (books.team.leads()) erode(books, plan, tailwaters[b], state, wear);
        books.team.meet();
        if (wear.cut_anew != 0) {
          const float shelf = lake_level(books, plan) - 3 * (state.opening.roof - state.opening.floor);
          lower_ground(books, plan, shelf, [&](const Cut& cut) {
            return wear.level_of(cut.distance, plan.cut_slack, cut.final_level);
          });
        }
        books.team.meet();
        continue;
      }
      const float grown = grown_at(plan, state, time);
      const bool roof_fallen =
          state.roof_fallen != 0 || plan.growth.roof_falls(grown, lake_level(books, plan));
      const Opening opening = plan.growth.opening(grown, roof_fallen);
      const float surface = larger(lake_level(books, plan), plan.growth.bottom);
      const float shelf =
          plan.whole || 3 * grown >= 1 ? -INFINITY : blend(surface, plan.growth.bottom, 3 * grown);
      lower_ground(books, plan, shelf, [&](const Cut& cut) {
        return plan.level_of(cut.distance, cut.final_level, opening, grown);
      });
      if (books.team.leads()) {
        state.opening = opening;
        state.roof_fallen = roof_fallen ? 1 : 0;
        state.grown = grown == 1 ? 1 : 0;
      }
      books.team.meet();
    }
  }

  /// Beside a drowned breach the levels differ by little and depend on the grid. So its flow is the weir's
  /// for the levels well clear of it, with the inertia of the water between, without which it would chatter.
  SPATE_HD void probe(const auto& s, int b) const {
    if (b >= plans.count) return;
    const Plan& plan = plans[b];
    const Opening& opening = states[b].opening;
    const auto [energy, toe, tail, standing] = far_water(s, plan, tailwaters[b], opening.floor);
    const float lower = smaller(energy, tail);
    const Drowning was = drownings[2 * b + (s.step.number & 1)];
    Drowning& next = drownings[2 * b + (~s.step.number & 1)] = {};
    if (states[b].start == never || plan.whole || !(lower > opening.floor)) return;
    // What the water loses beyond the toe is the valley's doing, and drives nothing through the breach.
    const float fall = energy - toe;
    const float speed = was.weight > 0 ? was.speed : copysignf(square_root(2 * gravity * fabsf(fall)), fall);
    const float pace = s.step.dt / plan.inertia;
    next = {
        standing * ramp((lower - opening.floor) / (larger(energy, tail) - opening.floor), 2 / 3.0f, 0.72f),
        (speed + pace * gravity * fall) / (1 + 0.5f * pace * fabsf(speed)), smaller(energy, toe)};
  }

  /// The face's flux, were it this breach's alone.
  SPATE_HD Flux metered_flux(const auto& s, const auto& f, const Flux& free, const MeteredFace& face) const {
    const Domain& d = s.d;
    const Plan& plan = plans[face.breach];
    if (plan.whole) return free;
    const Opening& opening = states[face.breach].opening;
    const float shift = plan.eroding != nullptr ? static_cast<float>(wears[face.breach].scour.shift()) : 0;
    const float first = face.from - shift;
    const float last = face.to - shift;
    const Column lake = s.before(plan.lake);
    const auto heads_from = [&](bool low) {
      // Water held back at a face keeps a velocity that leads nowhere, so its energy is capped at the lake's.
      const Profile from = low ? f.low_profile : f.high_profile;
      const float level = d.bed[low ? f.low : f.high] + from.h;
      return Heads{smaller(level + velocity_head(from.u, from.v),
                           larger(level, lake.z + lake.h + velocity_head(lake.u, lake.v))),
                   d.bed[low ? f.high : f.low] + (low ? f.high_profile.h : f.low_profile.h)};
    };
    const auto cell_size = static_cast<float>(d.cell_size);
    const bool forward = free.mass > 0;
    const Passage over = passage_from(d, f, forward);
    const float sill =
        d.bed[forward ? f.low : f.high] + ((forward ? f.low_profile.h : f.high_profile.h) - over.head);
    const float share = share_passed(opening, heads_from(forward), first, last, sill,
                                     over.area / larger(over.head, film_depth), fabsf(free.mass) * cell_size);
    const Flux local{share * free.mass, share * free.low, share * free.high, share * free.tangential};

    const Drowning drowning = drownings[2 * face.breach + (s.step.number & 1)];
    if (drowning.weight == 0) return local;
    const bool onward = drowning.speed * static_cast<float>(face.direction) > 0;
    const Heads near = heads_from(onward);
    const float fall = velocity_head(drowning.speed, 0);
    const float flow = smaller(capacity(opening, {drowning.tail + fall, drowning.tail}, first, last),
                               capacity(opening, {near.energy, -INFINITY}, first, last));
    // If that would pump the water uphill, the far levels are not the ones that drive it. The law gives way
    // over more height than the longest step can add to the cell, or it would chatter.
    const float depth = larger(drowning.tail - opening.floor, dry_depth);
    const float allowed = larger(fall, 0.02f * depth);
    const float wave = square_root(gravity * depth) + fabsf(drowning.speed);
    const float given_up = allowed + larger(allowed, 4 * courant * flow / (wave * cell_size));
    return blend(local,
                 jet(s.step, f, (onward ? flow : -flow) / cell_size, weir_efficiency * fabsf(drowning.speed)),
                 drowning.weight * ramp(near.tail - near.energy, given_up, allowed));
  }

  SPATE_HD Flux flux(const auto& s, const auto& f, FaceRule rule) const {
    const Flux free = f.free_flux(s);
    Flux greatest{};
    int governing = rule.item;
    for (int item = rule.item; item >= 0; item = faces[item].next) {
      const Flux passed = metered_flux(s, f, free, faces[item]);
      if (item != rule.item && fabsf(passed.mass) <= fabsf(greatest.mass)) continue;
      greatest = passed;
      governing = item;
    }
    const MeteredFace& face = faces[governing];
    if (rule.counts) states[face.breach].flow.add(static_cast<float>(face.direction) * greatest.mass);
    return greatest;
  }

  SPATE_HD void write_readings(const auto& books, double time, float share, float* row) const {
    for (int b = books.team.rank; b < plans.count; b += books.team.size) {
      const Plan& plan = plans[b];
      const State& state = states[b];
      const Opening opening = plan.growth.opening(grown_at(plan, state, time), state.roof_fallen != 0);
      float* out = row + first_value + values_each * b;
      out[0] = static_cast<float>(state.flow.value() * books.d.cell_size);
      out[1] = books.d.bed[plan.lake] + blend(books.before(plan.lake).h, books.after(plan.lake).h, share);
      out[2] = time < state.start ? opening.crest : opening.floor;
      out[3] = 2 * opening.half_width;
      if (plan.eroding == nullptr || time < state.start) continue;
      out[2] = static_cast<float>(wears[b].scour.floor);
      out[3] = static_cast<float>(wears[b].scour.width());
    }
  }

  SPATE_HD void settle(const auto& books) const {
    for (int b = books.team.rank; b < plans.count; b += books.team.size) {
      State& state = states[b];
      const double discharge = state.flow.value() * books.d.cell_size;
      state.flow = {};
      if (plans[b].eroding != nullptr) wears[b].discharge = static_cast<float>(discharge);
      state.volume += discharge * books.step.dt;
      if (discharge > state.peak_discharge) {
        state.peak_discharge = discharge;
        state.peak_time = books.control.clock.time;
      }
    }
  }

  void read(const float* row, Readings& readings) const {
    for (int b = 0; b < plans.count; ++b) {
      const float* in = row + first_value + values_each * b;
      readings.breaches.push_back({in[0], in[1], in[2], in[3]});
    }
  }
};

}  // namespace spate
