#pragma once

#include <cstdint>

#include "solver/stepping/fixtures.h"
#include "solver/stepping/maxima.h"

namespace spate {

/// Depths and discharges. The stride is 1 for separate arrays and 3 for an array of structures.
struct WaterFields {
  float *h, *qx, *qy;
  int stride;

  SPATE_HD float depth(std::ptrdiff_t k) const { return h[k * stride]; }
  SPATE_HD Water load(std::ptrdiff_t k) const { return {h[k * stride], qx[k * stride], qy[k * stride]}; }
  SPATE_HD void store(std::ptrdiff_t k, Water w) const {
    h[k * stride] = w.h;
    qx[k * stride] = w.qx;
    qy[k * stride] = w.qy;
  }
};

/// The run's running totals. Stored in checkpoints: a change needs a new snapshot version.
struct Clock {
  double time;  // s
  std::int64_t steps;
  std::int64_t next_sample;
  double added, removed;  // m³
  double rain_owed;       // m that have fallen but are too little to add yet
  double speed_floor;     // m/s; see `open_step`
};

/// When a batch of steps must stop.
struct Limits {
  double until, duration, next_event;  // s
  std::int64_t last_step;
};

/// Everything that passes from one step to the next. It lives beside the fields, so Δt never visits the host.
struct Control {
  Step step;
  Clock clock;
  Limits limits;
  double step_end;  // s
  int rows;         // readings waiting for the host
  int breach_started;
  int collapsed;
};

/// What all threads add to during a step.
struct Tallies {
  SharedMaximum fastest;       // m/s
  unsigned blocks_done;        // of the GPU launch that closes a step
  ExactSum edge_in, edge_out;  // m of depth on one cell
  ExactSum spilled;
};

/// Readings waiting for the host: a time and `width` values a row.
struct ReadingRows {
  double* times;
  float* values;
  int width;
  int batch;        // rows after which stepping pauses; there is room for one more step's worth
  double interval;  // s
};

/// Rows to a word of `Domain::swept`.
inline constexpr int swept_rows = 32;

/// A view of a whole simulation, passed to kernels by value. Fields are indexed by `index`, and are
/// bordered by at least two cells of wall.
struct Domain {
  int nx, ny;
  std::ptrdiff_t pitch;
  WaterFields water[2];  // step n reads water[n % 2] and writes the other
  float* bed;
  const float* roughness_map;  // null where one value serves
  float roughness;
  const std::uint32_t* swept;  // a bit a cell, set unless the cell is special or outside
  Maxima maxima;
  Control* control;
  Tallies* tallies;

  int order;
  double cell_size;     // m
  double rained_area;   // m²
  double longest_step;  // s

  List<const SpecialCell> special_cells;
  List<const FaceRule> rules;
  List<const BreachPlan> breaches;
  List<BreachState> breach_states;
  List<const Cut> cuts;
  List<const Source> sources;
  List<double> source_owed;  // m³ too little to pour yet
  List<const std::ptrdiff_t> source_cells;
  List<const CurvePoint> curves;
  List<const double> curve_totals;  // the integral up to each point
  Range rain;                       // of `curves`
  List<const std::ptrdiff_t> gauges;
  List<const SectionFace> section_faces;
  List<ExactSum> section_flows;  // m²/s
  List<const std::ptrdiff_t> watched;
  List<double> unsafe_times;
  ReadingRows readings;

  SPATE_HD std::ptrdiff_t index(int i, int j) const { return j * pitch + i; }
  SPATE_HD std::ptrdiff_t index(Cell c) const { return index(c.i, c.j); }
  SPATE_HD WaterFields before(int step_number) const { return step_number & 1 ? water[1] : water[0]; }
  SPATE_HD WaterFields after(int step_number) const { return step_number & 1 ? water[0] : water[1]; }
  SPATE_HD float roughness_at(std::ptrdiff_t k) const { return roughness_map ? roughness_map[k] : roughness; }
  SPATE_HD Column column(const WaterFields& fields, std::ptrdiff_t k) const {
    return to_column(fields.load(k), bed[k]);
  }
  /// Bit r says whether the kernel updates cell (i, j + r), up to the next multiple of `swept_rows`.
  SPATE_HD std::uint32_t swept_from(int i, int j) const {
    return swept[index(i, j / swept_rows)] >> j % swept_rows;
  }
};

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

inline constexpr Team one_thread{0, 1};

}  // namespace spate
