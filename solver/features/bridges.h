#pragma once

#include "solver/features/structure_log.h"
#include "solver/features/weirs.h"
#include "solver/scheme/bridge_flow.h"

namespace spate {

/// The law on the faces that a bridge's line crosses. Each holds the same step in the water's level, and
/// passes the flow of its own stretch of the line, so the staircase acts as the line does.
///
/// Beside a stepped bank, cells hold more discharge than their faces pass, even in steady flow. The law would
/// take that for a wave on its way, so it follows the surplus slowly and leaves it out.
struct Bridges : Feature {
  struct Crossed {
    int bridge;
    float direction;         // +1 if the line's right is east or north, else −1
    float right_x, right_y;  // the line's unit normal
    Face face;
  };
  struct Span : BridgeSpan {
    std::ptrdiff_t left, right;  // where its levels are read
    Range faces;
    float opening;  // m²
  };

  struct Flows {
    ExactSum passed, carried;  // m²/s to the line's right in this step, by its faces and by their cells
  };

  static constexpr const char* saved_as = "bridge scales";
  static constexpr const char* surpluses_saved_as = "bridge surpluses";
  static constexpr float surplus_pace = 1 / 16.0f;  // a step
  List<const Span> spans;
  const Crossed* faces;
  float* scales;  // the openings' and then the decks'; 0 until the first step has measured the faces
  /// For each bridge, as a share of what its cells carry, and then for each face, in m²/s east or north. Each
  /// has two, which the steps read by turns.
  float* surpluses;
  Flows* flows;
  StructureLog log;
  int first_task;

  void lay_out(Site& site) {
    std::vector<Span> placed;
    std::vector<Crossed> crossed;
    for (const Bridge& bridge : site.features.bridges) {
      require(
          length(bridge.line) > 0 && bridge.soffit <= bridge.deck && bridge.piers >= 0 && bridge.piers < 1,
          "a bridge needs a line, a deck above its soffit, and room between its piers");
      const std::optional<Cell> deepest = site.cell_of(bridge.deepest);
      require(deepest.has_value(), "a bridge lies outside the terrain");
      const std::ptrdiff_t middle = site.domain.index(*deepest);
      Span span{{bridge.soffit, bridge.deck, 1 - bridge.piers, bridge.form_loss}, middle, middle};
      const std::size_t first = crossed.size();
      double nearest = never;
      for (std::size_t k = 1; k < bridge.line.size(); ++k) {
        const Polyline part{bridge.line[k - 1], bridge.line[k]};
        for (const auto& [face, direction] : faces_crossed(site.footprint.grid(), part)) {
          if (!site.footprint.contains(face.low) || !site.footprint.contains(face.high())) continue;
          const Point along = (1 / length(part)) * (part[1] - part[0]);
          site.rule(face, static_cast<int>(crossed.size()));
          crossed.push_back({static_cast<int>(placed.size()), static_cast<float>(direction),
                             static_cast<float>(along.y), static_cast<float>(-along.x), face});
          const double away = std::hypot(face.low.i + face.high().i - 2 * deepest->i,
                                         face.low.j + face.high().j - 2 * deepest->j) -
                              0.5 * std::abs(face.axis == Axis::X ? along.y : along.x);
          if (away >= nearest) continue;
          nearest = away;
          span.left = site.domain.index(direction > 0 ? face.low : face.high());
          span.right = site.domain.index(direction > 0 ? face.high() : face.low);
        }
      }
      span.faces = range_since(first, crossed);
      span.opening = bridge.opening;
      placed.push_back(span);
    }
    spans = site.place(placed);
    faces = site.place(crossed).items;
    scales = site.keep(saved_as, site.recall<float>(saved_as, 2 * placed.size())).items;
    const std::size_t kept = 2 * (placed.size() + crossed.size());
    surpluses = site.keep(surpluses_saved_as, site.recall<float>(surpluses_saved_as, kept)).items;
    flows = site.scratch(std::vector<Flows>(placed.size())).items;
    log.lay_out(site, "bridge", placed.size());
    first_task = site.add_tasks(placed.size());
  }

  /// Calls `visit(width, bed)` for each strip of a face, lowest first.
  template <class Ground>
  SPATE_HD static void for_each_strip(const Domain& d, std::ptrdiff_t low, Axis axis, auto visit) {
    if constexpr (Ground::columns == 1) {
      visit(1.0f, larger(d.bed[low], d.bed[low + (axis == Axis::X ? 1 : d.pitch)]));
    } else {
      const int plane = axis == Axis::X ? Ground::east_plane : Ground::north_plane;
      for (int m = 0; m < Ground::columns; ++m) visit(Ground::width(m), d.bed[low + (plane + m) * d.plane]);
    }
  }

  SPATE_HD float surplus(int n, const Step& step) const { return surpluses[2 * n + (step.number & 1)]; }
  SPATE_HD void follow_surplus(int n, const Step& step, float now) const {
    surpluses[2 * n + (~step.number & 1)] = blend(surplus(n, step), now, surplus_pace);
  }

  /// m/s to the line's right.
  SPATE_HD static float speed_across(const Profile& water, const Crossed& face) {
    return water.u * face.right_x + water.v * face.right_y;
  }
  /// The line's length for each metre of the face.
  SPATE_HD static float stretch_of(const Crossed& face) {
    return fabsf(face.face.axis == Axis::X ? face.right_x : face.right_y);
  }

  /// Under the soffit the piers are a drag, which holds a step in the level as high as their `loss`. The
  /// water's speed is `across` the line, towards the high cell.
  template <class Ground>
  SPATE_HD static Flux past_piers(const StepView<Ground>& s, const FaceWater<Ground>& f, float across,
                                  float loss) {
    const Flux flux = f.free_flux(s);
    const Passage beyond = passage_from(s.d, f, across < 0);
    const float area = 0.5f * (beyond.area + passage_from(s.d, f, across > 0).area);
    const float held = smaller(Ground::volume(f.low_profile), Ground::volume(f.high_profile));
    const float drag =
        copysignf(smaller(gravity * area * loss, 0.5f * held * fabsf(across) / s.step.ratio), across);
    // The two waves from the face share the drag, and the step that it holds drives no flow.
    const float celerity = square_root(gravity * larger(beyond.head, dry_depth));
    const float froude =
        smaller(larger(0.5f * (f.low_side().side.normal + f.high_side().side.normal) / celerity, -1), 1);
    const float held_back = 0.5f * fabsf(drag) / celerity * beyond.freedom * ramp(fabsf(froude), 1, 0.8f);
    const float kept = flux.mass * drag > 0 ? larger(1 - held_back / fabsf(flux.mass), 0) : 1;
    return {kept * flux.mass, flux.low + 0.5f * (1 - froude) * drag, flux.high - 0.5f * (1 + froude) * drag,
            kept * flux.tangential};
  }

  /// The law's flow for the levels at the face. Those differ from the cells' by the waves that any change of
  /// flow sends out, which makes the law implicit. The cells bring it `brought` m²/s towards the high one,
  /// and `pressed` is the share of the law that is the soffit's and not the piers'.
  template <class Ground>
  SPATE_HD static Flux by_law(const StepView<Ground>& s, const FaceWater<Ground>& f, const Span& span,
                              const Crossed& face, bool forward, Heads levels, float brought, float pressed) {
    const float sign = forward ? 1 : -1;
    const auto low = f.low_side().side;
    const auto high = f.high_side().side;
    const Passage from = passage_from(s.d, f, forward);
    const Passage to = passage_from(s.d, f, !forward);
    const float arriving = sign * (forward ? low.normal : high.normal);
    const float leaving = sign * (forward ? high.normal : low.normal);
    const Profile upstream = forward ? f.low_profile : f.high_profile;
    const float energy =
        levels.energy + velocity_head(larger(sign * face.direction * speed_across(upstream, face), 0), 0);
    const float loss = larger(energy - levels.tail, least_law_fall);
    const Heads heads{energy, energy - loss};
    const float fall = larger(levels.energy - levels.tail, least_law_fall);
    float law = 0;
    for_each_strip<Ground>(s.d, f.low, f.axis, [&](float width, float bed) {
      law += width * blend(pier_flow(span, heads, fall, bed), pressure_flow(span, heads, bed), pressed);
    });
    law = larger(law * stretch_of(face), 1e-9f);

    const float celerity = square_root(gravity * from.head);
    const float per_fall =
        0.5f * celerity * from.area / from.head * smaller(from.freedom, to.freedom);  // m/s
    const float unhindered = sign * brought + per_fall * (levels.energy - levels.tail);
    const float hindered =
        law * root_with_loss(per_fall * loss / law, (unhindered + per_fall * (energy - levels.energy)) / law);
    const float mass =
        smaller(larger(smaller(hindered, unhindered), -Ground::spare(forward ? high : low) / s.step.ratio),
                Ground::spare(forward ? low : high) / s.step.ratio);
    const float behind = mass * arriving + celerity * (from.area * arriving - mass);
    const float ahead = mass * leaving + square_root(gravity * to.head) * (mass - to.area * leaving);
    const float tangential = sign * mass * (sign * mass > 0 ? low.tangential : high.tangential);
    return Ground::limit({sign * mass, forward ? behind : ahead, forward ? ahead : behind, tangential}, low,
                         high, 0, s.step);
  }

  template <class Ground>
  SPATE_APART Flux ruled_flux(const Domain& d, Step step, FaceWater<Ground> f, FaceRule rule) const {
    const StepView<Ground> s{d, step};
    const Crossed face = faces[rule.item];
    Span span = spans[face.bridge];
    if (const float deck_scale = scales[spans.count + face.bridge]; deck_scale > 0) {
      span.scale = scales[face.bridge];
      span.deck_scale = deck_scale;
    }
    Flux passed{};
    float bed = INFINITY;
    float unpassed = 0;
    for_each_strip<Ground>(s.d, f.low, f.axis,
                           [&](float /*width*/, float strip) { bed = smaller(bed, strip); });
    if (bed >= span.deck) {
      passed = f.free_flux(s);
    } else {
      const float low = s.d.bed[f.low] + f.low_profile.h;
      const float high = s.d.bed[f.high] + f.high_profile.h;
      const Heads levels{larger(low, high), smaller(low, high)};
      const float across = 0.5f * face.direction * (1 - surplus(face.bridge, s.step)) *
                           (speed_across(f.low_profile, face) + speed_across(f.high_profile, face));
      const float beyond = passage_from(s.d, f, across < 0).head;
      const float depth = 0.5f * (beyond + passage_from(s.d, f, across > 0).head);
      const float loss = pier_loss(span, depth, fabsf(across), beyond);
      // A drag can hold a step no higher than the wave that would stop the flow, so a law takes over.
      const float stopping_wave = larger(fabsf(across) * square_root(depth / gravity), dry_depth);
      const float touching = ramp(levels.energy - span.soffit, 0, larger(0.05f * (span.soffit - bed), 1e-3f));
      const float lawful = passage_from(s.d, f, low > high).area <= dry_depth
                               ? 0
                               : larger(touching, ramp(loss / stopping_wave, 0.4f, 0.7f));
      if (lawful < 1) passed = past_piers(s, f, across, loss);
      if (lawful > 0) {
        const float carried = 0.5f * (passage_from(s.d, f, true).area * f.low_side().side.normal +
                                      passage_from(s.d, f, false).area * f.high_side().side.normal);
        const Flux law = by_law(s, f, span, face, low > high, levels,
                                carried - surplus(spans.count + rule.item, s.step), touching / lawful);
        unpassed = carried - law.mass;
        passed = blend(passed, law, lawful);
      }
    }
    if (!rule.counts) return passed;
    follow_surplus(spans.count + rule.item, s.step, unpassed);
    flows[face.bridge].passed.add(face.direction * passed.mass);
    flows[face.bridge].carried.add(0.5f * stretch_of(face) *
                                   (Ground::volume(f.low_profile) * speed_across(f.low_profile, face) +
                                    Ground::volume(f.high_profile) * speed_across(f.high_profile, face)));
    return passed;
  }

  template <class Ground>
  SPATE_HD Flux flux(const StepView<Ground>& s, const FaceWater<Ground>& f, FaceRule rule) const {
    return ruled_flux(s.d, s.step, f, rule);
  }

  /// A river a few cells wide may cross a face more or fewer than its width is worth.
  template <class Ground>
  SPATE_APART float scale_of(const Domain& d, Span span) const {
    float area = 0;
    for (int n = 0; n < span.faces.count; ++n) {
      const Crossed crossed = faces[span.faces.first + n];
      const float length = static_cast<float>(d.cell_size) * stretch_of(crossed);
      for_each_strip<Ground>(d, d.index(crossed.face.low), crossed.face.axis, [&](float width, float bed) {
        area += length * width * larger(span.soffit - bed, 0);
      });
    }
    return span.opening > 0 && area > 0 ? span.opening / area : 1;
  }

  /// A plain face has the higher of two beds. One that a bank closes on one side only is worth half its
  /// length of deck, unless that bank is a ridge along the line, as a road is.
  SPATE_APART float deck_scale_of(const Domain& d, Span span) const {
    float open = 0;
    float lost = 0;
    for (int n = 0; n < span.faces.count; ++n) {
      const Crossed crossed = faces[span.faces.first + n];
      const std::ptrdiff_t stride = crossed.face.axis == Axis::X ? 1 : d.pitch;
      const auto is_bank = [&](int cells) {
        return d.bed[d.index(crossed.face.low) + cells * stride] >= span.deck;
      };
      if (!is_bank(0) && !is_bank(1)) open += stretch_of(crossed);
      if (is_bank(0) != is_bank(1) && is_bank(is_bank(0) ? -1 : 2)) lost += 0.5f * stretch_of(crossed);
    }
    return open > 0 ? 1 + smaller(lost, 1) / open : 1;
  }

  template <class Ground>
  SPATE_HD void work(const StepView<Ground>& s, int task) const {
    const int b = task - first_task;
    if (b < 0 || b >= spans.count || !Crew::leads()) return;
    const Span span = spans[b];
    if (scales[spans.count + b] == 0) {
      scales[b] = scale_of<Ground>(s.d, span);
      scales[spans.count + b] = Ground::columns == 1 ? deck_scale_of(s.d, span) : 1;
    }
    const auto discharge = static_cast<float>(flows[b].passed.value() * s.d.cell_size);
    const auto carried = static_cast<float>(flows[b].carried.value() * s.d.cell_size);
    flows[b] = {};
    constexpr float most_surplus = 0.25f;  // more is no stair's, but a wave's
    follow_surplus(b, s.step,
                   carried * discharge > 0 ? smaller(larger(1 - discharge / carried, 0), most_surplus) : 0);
    const Column from = s.before(discharge >= 0 ? span.left : span.right);
    const Column to = s.before(discharge >= 0 ? span.right : span.left);
    const float level = from.z + from.h;
    const Regime regime = from.h <= dry_depth && discharge == 0 ? Regime::Dry
                          : level > span.deck                   ? Regime::Overtopped
                          : level > span.soffit                 ? Regime::Pressure
                                                                : Regime::Free;
    log.note(b, {fabsf(discharge), level, to.z + to.h, regime}, s.step);
  }

  SPATE_HD void write_readings(const auto& books, double /*time*/, float /*share*/, float* row) const {
    log.write(books.team, row);
  }
  void read(const float* row, Readings& readings) const { log.read(row, readings); }
};

}  // namespace spate
