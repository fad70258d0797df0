#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "app/desktop/playback/timeline.h"

namespace spate {

struct Pace {
  double speed = 60;        // simulated seconds a second; `never` for as fast as possible
  int steps_per_frame = 0;  // if above 0, replaces `speed`: the frame rate then follows the kernel
};

/// Totals since the flood was loaded. Rates are differences between two of these.
struct SolverEffort {
  std::int64_t steps = 0;
  double stepping_s = 0;  // wall time spent in the kernel
  double simulated_s = 0;
};

/// Moves a timeline on at a chosen pace, in batches short enough for edits to come between them.
class Player {
 public:
  using Clock = std::chrono::steady_clock;

  Player(Timeline timeline, Pace pace) : timeline_(std::move(timeline)), pace_(pace) {}

  Timeline& timeline() { return timeline_; }
  const SolverEffort& effort() const { return effort_; }
  bool playing() const { return playing_; }
  /// The time that the flood is hurrying to, after a jump or an edit to its past.
  std::optional<double> destination() const { return destination_; }

  void play();
  /// A seek that has not begun still goes ahead.
  void pause();
  void stop();
  void set_pace(Pace pace);
  void seek(double time);
  /// Replays the flood up to the present if the change lies in its past. When an event is taken
  /// away, the clock returns to the moment before it.
  void set_features(const Features& features, double duration);
  /// Grants the steps of one more frame.
  void begin_frame() { frame_steps_left_ = pace_.steps_per_frame; }
  bool frame_complete() const { return !counts_steps() || frame_steps_left_ == 0; }

  /// When `work` next has something to do.
  std::optional<Clock::time_point> next_work() const;
  /// Takes one batch of steps. Returns false if none was due.
  bool work();

 private:
  bool counts_steps() const { return playing_ && !destination_ && pace_.steps_per_frame > 0; }
  void start_pacing();
  double paced_time();
  std::int64_t take_batch(double until, std::int64_t max_steps);
  void remember_if_due();

  Timeline timeline_;
  Pace pace_;
  bool playing_ = false;
  std::optional<double> destination_;
  bool must_jump_ = false;
  Clock::time_point paced_since_;
  double paced_from_ = 0;  // simulated s
  std::int64_t frame_steps_left_ = 0;
  std::int64_t batch_steps_ = 1;
  SolverEffort effort_;
  double next_snapshot_s_ = 0.1;  // in stepping time
};

}  // namespace spate
