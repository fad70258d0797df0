#include "app/desktop/playback/player.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace spate {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double batch_s = 0.005;        // aimed at, so that a slow batch still ends within 8 ms
constexpr double longest_lag_s = 0.25;   // time lost by a slow kernel is not made up later
constexpr double snapshot_gap_s = 0.1;   // of stepping, which is what a rewind has to repeat
constexpr double snapshot_share = 0.05;  // of the solver's time

double seconds_since(Player::Clock::time_point start) {
  return Seconds(Player::Clock::now() - start).count();
}

}  // namespace

void Player::play() {
  if (timeline_.simulation().finished() && !destination_) seek(0);
  playing_ = true;
  start_pacing();
}

void Player::pause() {
  if (!must_jump_) destination_.reset();
  playing_ = false;
}

void Player::stop() {
  must_jump_ = false;
  pause();
}

void Player::set_pace(Pace pace) {
  pace_ = pace;
  start_pacing();
}

void Player::seek(double time) {
  // The jump waits for `work`, so that only the last of many quick seeks costs anything.
  destination_ = std::clamp(time, 0.0, timeline_.simulation().duration());
  must_jump_ = true;
}

void Player::set_features(const Features& features, double duration) {
  const Features& before = timeline_.features();
  double present = destination_.value_or(timeline_.time());
  if (features.breaches.size() < before.breaches.size() ||
      features.earthworks.size() < before.earthworks.size()) {
    present = std::min(present, first_difference(before, features));
  }
  timeline_.set_features(features);
  timeline_.set_duration(duration);
  if (destination_ || timeline_.time() < present) seek(present);
  start_pacing();
}

std::optional<Player::Clock::time_point> Player::next_work() const {
  if (destination_) return Clock::now();
  if (!playing_) return std::nullopt;
  if (counts_steps()) return frame_steps_left_ > 0 ? std::optional(Clock::now()) : std::nullopt;
  const Seconds due((timeline_.time() - paced_from_) / pace_.speed);
  return paced_since_ + std::chrono::duration_cast<Clock::duration>(due);
}

bool Player::work() {
  const auto due = next_work();
  if (!due || *due > Clock::now()) return false;
  if (destination_) {
    if (std::exchange(must_jump_, false)) timeline_.jump_towards(*destination_);
    take_batch(*destination_, batch_steps_);
    if (timeline_.time() >= *destination_) destination_.reset();
    start_pacing();
  } else if (counts_steps()) {
    frame_steps_left_ -= take_batch(never, std::min(batch_steps_, frame_steps_left_));
  } else {
    take_batch(paced_time(), batch_steps_);
  }
  if (timeline_.simulation().finished()) pause();
  remember_if_due();
  return true;
}

void Player::start_pacing() {
  paced_since_ = Clock::now();
  paced_from_ = timeline_.time();
  begin_frame();
}

double Player::paced_time() {
  if (std::isinf(pace_.speed)) return never;
  const double wanted = paced_from_ + pace_.speed * seconds_since(paced_since_);
  if (wanted - timeline_.time() > pace_.speed * longest_lag_s) start_pacing();
  return wanted;
}

std::int64_t Player::take_batch(double until, std::int64_t max_steps) {
  const double from = timeline_.time();
  const auto started = Clock::now();
  const std::int64_t steps = timeline_.advance(until, max_steps);
  const double spent_s = seconds_since(started);
  if (steps == 0) return 0;

  effort_.steps += steps;
  effort_.stepping_s += spent_s;
  effort_.simulated_s += timeline_.time() - from;
  const auto would_fit = static_cast<std::int64_t>(batch_s / spent_s * static_cast<double>(steps));
  batch_steps_ = std::clamp<std::int64_t>(would_fit, 1, 2 * batch_steps_);
  return steps;
}

void Player::remember_if_due() {
  if (effort_.stepping_s < next_snapshot_s_) return;
  const auto started = Clock::now();
  timeline_.remember();
  next_snapshot_s_ = effort_.stepping_s + std::max(snapshot_gap_s, seconds_since(started) / snapshot_share);
}

}  // namespace spate
