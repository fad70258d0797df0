#pragma once

#include <optional>

#include "solver/flood/intact_flood.h"
#include "solver/flood/peak_watch.h"

namespace spate {

/// The longest that a run with no set duration lasts, in s: a week, or less if its readings would not fit.
double longest_run(const Features& features, double sample_interval);

/// Whose water counts as an arrival. Telling the failure's from a river's takes a second simulation.
enum class ArrivalOf { TheFailure, AnyWater };

/// For work that shows only its flood's share done: lets it stop a steady start.
inline Progress at_its_start(const Progress& progress) { return part_of(progress, 0, 0); }

/// A simulation that knows whether its flood has peaked. With a duration of `never` it ends soon after that.
/// Like the flood itself, its end does not depend on how the run is divided into calls.
class FloodRun {
 public:
  /// `settling` is as for a Simulation.
  explicit FloodRun(const FloodSetup& setup, std::string_view kernel = "auto", const Tuning& tuning = {},
                    ArrivalOf arrival = ArrivalOf::TheFailure, const Progress& settling = {});

  /// As `Simulation::advance`.
  std::int64_t advance(double until = never, std::int64_t max_steps = INT64_MAX);

  const Simulation& simulation() const { return simulation_; }
  double time() const { return simulation_.time(); }
  bool finished() const { return simulation_.finished(); }
  /// If not, ground that is dry may yet flood.
  bool has_peaked() const { return watch_.peaked != 0; }
  bool knows_its_end() const { return duration_ != never || has_peaked() || finished(); }
  /// The end if it is known, else a time that the run will at least reach.
  double earliest_end() const;
  /// From 0 to 1, and never falling. It is a guess until the end is known.
  double share_done() const;

  /// Null unless it tells the failure's water from other water.
  const IntactFlood* intact() const { return intact_ ? &*intact_ : nullptr; }
  /// In s after the first breach.
  Raster<float> arrival() const;

  void set_duration(double duration);
  /// Only for a run with no `intact` flood.
  void set_features(const Features& features);
  void use_kernel(std::string_view name, const Tuning& tuning) { simulation_.use_kernel(name, tuning); }

  Snapshot snapshot() const;
  /// It may be a bare simulation's.
  void restore(const Snapshot& snapshot);

 private:
  double next_look() const { return watch_.next_look(sources_settle_, duration_); }
  void set_end();

  Simulation simulation_;
  Features features_;
  double sources_settle_, duration_, sample_interval_;  // s
  int pixels_per_cell_;
  PeakWatch watch_;
  std::optional<IntactFlood> intact_;
};

}  // namespace spate
