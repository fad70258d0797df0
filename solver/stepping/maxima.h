#pragma once

#include <cstddef>

#include "solver/scheme/water.h"
#include "solver/stepping/atomics.h"

namespace spate {

/// All that must be read to know whether a cell has set a record, in one 16-byte load.
struct alignas(16) Peaks {
  float depth;              // m
  float speed_squared;      // m²/s²
  float discharge_squared;  // m⁴/s², the square of depth times speed
  float arrival_depth;      // m; infinite once the flood has arrived
};

/// The maps kept over a run. Times are on the run's clock.
struct Maxima {
  Peaks* peaks;  // null when maxima are off
  float* level;
  float* peak_time;
  float* arrival;
  float* wet_time;  // the times of drying less the times of wetting
  float wet_depth;
};

/// Speeds in thinner water than this (m) say little about danger, and are left out of the maxima.
inline constexpr float speed_record_depth = 0.01f;
/// Slower water (m/s) is rounding noise. Ignoring it spares a still lake all memory traffic.
inline constexpr float still_speed = 1e-4f;

SPATE_HD float discharge_squared(Water w) { return w.qx * w.qx + w.qy * w.qy; }

SPATE_HD bool crosses_wet_depth(const Maxima& maxima, float depth_before, float depth) {
  return (depth_before > maxima.wet_depth) != (depth > maxima.wet_depth);
}

SPATE_HD bool may_set_record(const Maxima& maxima, float depth_before, Water now) {
  const float still = still_speed * now.h;
  return (now.h > depth_before) | (discharge_squared(now) > still * still) |
         crosses_wet_depth(maxima, depth_before, now.h);
}

/// `peaks` is the cell's present record, which a kernel may have fetched early.
SPATE_HD void record(const Maxima& maxima, std::ptrdiff_t k, Peaks peaks, float bed, float depth_before,
                     Water now, float time) {
  const float discharge = discharge_squared(now);
  const float speed = now.h > speed_record_depth ? discharge * reciprocal(now.h * now.h) : 0;
  const bool deeper = now.h > peaks.depth;
  const bool arrives = now.h >= peaks.arrival_depth;
  if (deeper) {
    raise_to(maxima.level[k], bed + now.h);
    maxima.peak_time[k] = time;
  }
  if (arrives) maxima.arrival[k] = time;
  if (deeper | arrives | (speed > peaks.speed_squared) | (discharge > peaks.discharge_squared)) {
    maxima.peaks[k] = {larger(peaks.depth, now.h), larger(peaks.speed_squared, speed),
                       larger(peaks.discharge_squared, discharge), arrives ? INFINITY : peaks.arrival_depth};
  }
  if (crosses_wet_depth(maxima, depth_before, now.h))
    maxima.wet_time[k] += now.h > depth_before ? -time : time;
}

SPATE_HD void record_if_kept(const Maxima& maxima, std::ptrdiff_t k, float bed, float depth_before, Water now,
                             float time) {
  if (maxima.peaks != nullptr && may_set_record(maxima, depth_before, now)) {
    record(maxima, k, maxima.peaks[k], bed, depth_before, now, time);
  }
}

}  // namespace spate
