#pragma once

#include "solver/features/structure_log.h"
#include "solver/scheme/culvert_flow.h"
#include "solver/scheme/gate_flow.h"

namespace spate {

/// Gates, pumps and culverts, which carry water between two mouths. Each finds its flow from the water before
/// the step. Those that share a cell then move it one after another, and all others side by side.
struct Links : Feature {
  enum class Kind { Gate, Pump, Culvert };

  struct End {
    Range cells;  // the lowest first
    std::ptrdiff_t gauge;
    float sill;          // m; only water above it is drawn
    float out_x, out_y;  // the unit vector from the mouth to its gauge
  };

  struct Link {
    Kind kind;
    int item;           // among those of its kind
    End inlet, outlet;  // the outlet's cells follow the inlet's
    float inertia;      // m; the length of water that the fall drives
    float reach;        // m from gauge to gauge
  };

  struct Sluice {
    float width, coefficient;
    Range opening;
    bool follows_level;
  };
  struct Pumping {
    float discharge, on_level, off_level;
  };

  /// m that the water at a mouth's gauge stands over that in the mouth, and its velocity head.
  struct Approach {
    float rise = 0, head = 0;
  };

  struct State {
    float discharge = 0;  // m³/s
    int running = 0;
    float undrawn = 0, unpoured = 0;  // m on one cell that rounding has left over
    Approach inlet, outlet;
  };

  static constexpr const char* saved_as = "links";
  List<const Link> links;  // in the order of their readings
  List<const Range> groups;
  const int* grouped;
  int first_task;
  const std::ptrdiff_t* cells;
  const Sluice* sluices;
  const CurvePoint* openings;
  const Pumping* pumps;
  const Barrel* barrels;
  const InletCurve* inlet_curves;  // two for each inlet: a box's and a pipe's
  State* states;
  StructureLog log;

  void lay_out(Site& site);

  struct Pool {
    float level, energy;  // m
    bool wet;
  };

  /// Drawing water lowers a mouth's own cells, and pouring raises them, by an amount that depends on the
  /// grid. So the level is the gauge's, as far as that can explain the difference. The gauge counts only as a
  /// wave crosses `lag` m, since otherwise its delay would pump up a seiche.
  template <class Ground>
  SPATE_HD Pool pool_at(const StepView<Ground>& s, const End& end, float drawn, float lag,
                        Approach& approach) const {
    const auto near = s.before(cells[end.cells.first]);
    float level = near.z + near.h;
    if (near.h <= dry_depth) {
      approach = {};
      return {level, level, false};
    }
    // The mean is by volume, as the water is drawn.
    float volume = Ground::volume(near);
    float moment = 0;
    for (int c = 1; c < end.cells.count; ++c) {
      const auto other = s.before(cells[end.cells.first + c]);
      volume += Ground::volume(other);
      moment += Ground::volume(other) * ((other.z - near.z) + (other.h - near.h));
    }
    level += moment / volume;
    Approach seen;
    const auto far = s.before(end.gauge);
    const float celerity = square_root(gravity * larger(near.h, far.h));
    if (far.h > dry_depth) {
      const float width = static_cast<float>(s.d.cell_size) * Ground::volume(near) / near.h *
                          square_root(static_cast<float>(end.cells.count));
      seen.rise = minmod(3 * drawn / (width * celerity), (far.z + far.h) - level);
      const float speed = drawn > 0 ? larger(-(far.u * end.out_x + far.v * end.out_y), 0) : 0;
      seen.head = smaller(velocity_head(speed, 0), 0.5f * near.h);
    }
    const float pace = celerity * s.step.dt / (lag + celerity * s.step.dt);
    approach = {blend(approach.rise, seen.rise, pace), blend(approach.head, seen.head, pace)};
    return {level + approach.rise, level + approach.rise + approach.head, true};
  }

  SPATE_HD Passing law(const Link& link, Heads levels, bool onward, float inlet_level,
                       const Step& step) const {
    if (link.kind == Kind::Culvert) {
      const Barrel barrel = barrels[link.item];
      return culvert_flow(barrel,
                          inlet_curves[2 * static_cast<int>(barrel.inlet) + (barrel.is_round ? 1 : 0)],
                          levels, onward);
    }
    const Sluice gate = sluices[link.item];
    const float sill = link.inlet.sill;
    if (levels.energy <= sill) return {0, Regime::Dry};
    const auto opening =
        static_cast<float>(interpolate(openings + gate.opening.first, gate.opening.count,
                                       gate.follows_level ? inlet_level : step.end_time - 0.5f * step.dt));
    const Passing strip = gate_flow({levels.energy - sill, levels.tail - sill}, opening, gate.coefficient);
    return {gate.width * strip.flow, strip.regime};
  }

  /// A law answers so sharply to a small fall that it would chatter. So the flow has the inertia of the water
  /// between the mouths, and the law gives its loss: (L/gA)·dQ/dt = fall − fall·(Q/law)².
  SPATE_HD Passing flow_by_gravity(const Link& link, const Pool& inlet, const Pool& outlet, float was,
                                   const Step& step) const {
    const bool onward = inlet.energy > outlet.energy;
    const Pool from = onward ? inlet : outlet;
    if (!from.wet) return {0, Regime::Dry};
    const float floor = larger(link.inlet.sill, link.outlet.sill);
    const float tail = onward ? outlet.level : inlet.level;
    const Passing steady =
        law(link, {from.energy, smaller(tail, from.energy - least_law_fall)}, onward, inlet.level, step);
    if (!(steady.flow > 0)) return {0, steady.regime};
    const float fall = larger(from.energy - larger(tail, floor), 0);
    const float loss = larger(fall, least_law_fall);
    // A = law/√(2g·loss) is the opening's effective area.
    const float pace = step.dt * gravity * steady.flow / (speed_from_fall(loss) * link.inertia);
    const float sign = onward ? 1 : -1;
    return {steady.flow * root_with_loss(pace * loss / steady.flow, (was + sign * pace * fall) / steady.flow),
            steady.regime};
  }

  SPATE_HD Passing flow_by_pump(const Link& link, const Pool& intake, State& state) const {
    const Pumping pump = pumps[link.item];
    if (intake.level <= pump.off_level) state.running = 0;
    if (intake.wet && intake.level >= pump.on_level) state.running = 1;
    if (!intake.wet) return {0, Regime::Dry};
    return state.running != 0 ? Passing{pump.discharge, Regime::Pumping} : Passing{0, Regime::Closed};
  }

  template <class Ground>
  SPATE_APART void find_flow(const Domain& d, Step step, int n) const {
    const StepView<Ground> s{d, step};
    const Link link = links[n];
    State& state = states[n];
    const float lag = link.kind == Kind::Pump ? 0 : 4 * link.reach;
    const Pool inlet = pool_at(s, link.inlet, state.discharge, lag, state.inlet);
    const Pool outlet = pool_at(s, link.outlet, -state.discharge, lag, state.outlet);
    const Passing wanted = link.kind == Kind::Pump
                               ? flow_by_pump(link, inlet, state)
                               : flow_by_gravity(link, inlet, outlet, state.discharge, step);
    log.latest[n] = {wanted.flow, inlet.level, outlet.level, wanted.regime};
  }

  template <class Ground>
  SPATE_HD void probe(const StepView<Ground>& s, int n) const {
    if (n < links.count) find_flow<Ground>(s.d, s.step, n);
  }

  /// Takes `wanted` m on one cell, in proportion to what each holds above the sill, or else half of that.
  /// Returns what it took.
  template <class Ground>
  SPATE_HD float draw(const StepView<Ground>& s, const End& end, float wanted, bool& starved) const {
    const auto spare = [&](std::ptrdiff_t k) {
      return larger(s.volume(k) - Ground::volume_at(s.d, k, larger(end.sill - s.d.bed[k], 0)), 0);
    };
    const std::ptrdiff_t* first = cells + end.cells.first;
    const float total = Crew::sum(end.cells.count, [&](int c) { return spare(first[c]); });
    starved = !(wanted < 0.5f * total);
    const float share = starved ? 0.5f : wanted / total;
    return -Crew::sum(end.cells.count, [&](int c) { return add(s, first[c], -share * spare(first[c])); });
  }

  /// Pours on the cells that lie under the lowest one's water, by their depth. Returns what it poured.
  template <class Ground>
  SPATE_HD float pour(const StepView<Ground>& s, const End& end, float volume) const {
    const std::ptrdiff_t* first = cells + end.cells.first;
    const float floor = s.d.bed[first[0]];
    const float depth = Ground::stand(s.d, first[0], s.volume(first[0]) + volume).depth + dry_depth;
    const auto weight = [&](std::ptrdiff_t k) {
      return Ground::volume_at(s.d, k, larger(depth - (s.d.bed[k] - floor), 0));
    };
    const float share = volume / Crew::sum(end.cells.count, [&](int c) { return weight(first[c]); });
    return Crew::sum(end.cells.count, [&](int c) { return add(s, first[c], share * weight(first[c])); });
  }

  /// Returns the change as the cell has rounded it.
  SPATE_HD static float add(const auto& s, std::ptrdiff_t k, float change) {
    const float held = s.volume(k);
    const float rounded = (held + change) - held;
    if (rounded != 0) s.change_volume(k, change);
    return rounded;
  }

  SPATE_HD void move_water(const auto& s, int n) const {
    StructureReading now = log.latest[n];
    State state = states[n];
    fetch_soon(&links[n]);
    fetch_soon(&log.records[n]);
    if (now.discharge != 0) {
      const Link link = links[n];
      Crew::share(link.inlet.cells.count + link.outlet.cells.count,
                  [&](int c) { s.expect_change(cells[link.inlet.cells.first + c]); });
      const bool onward = now.discharge > 0;
      const float per_discharge = s.step.dt / static_cast<float>(s.d.cell_area());
      const float wanted = fabsf(now.discharge) * per_discharge + state.undrawn;
      bool starved = false;
      const float drawn = wanted > 0 ? draw(s, onward ? link.inlet : link.outlet, wanted, starved) : 0;
      state.undrawn = starved ? 0 : wanted - drawn;
      state.unpoured += drawn;
      if (state.unpoured > 0) state.unpoured -= pour(s, onward ? link.outlet : link.inlet, state.unpoured);
      if (starved)
        now = {copysignf(drawn / per_discharge, now.discharge), now.upstream_level, now.downstream_level,
               Regime::Starved};
    }
    Crew::meet();  // all have read the state
    if (!Crew::leads()) return;
    state.discharge = now.discharge;
    states[n] = state;
    log.note(n, now, s.step);
  }

  template <class Ground>
  SPATE_HD void work(const StepView<Ground>& s, int task) const {
    const int g = task - first_task;
    if (g < 0 || g >= groups.count) return;
    const Range group = groups[g];
    for (int m = 0; m < group.count; ++m) move_water(s, grouped[group.first + m]);
  }

  SPATE_HD void write_readings(const auto& books, double /*time*/, float /*share*/, float* row) const {
    log.write(books.team, row);
  }
  void read(const float* row, Readings& readings) const { log.read(row, readings); }
};

}  // namespace spate
