#pragma once

#include <cstdint>

#include "solver/core/grid.h"
#include "solver/state/atomics.h"
#include "solver/state/maxima.h"

namespace spate {

/// The bed outside the domain, in m. It stands so far above the water that a wall needs no rule.
inline constexpr float wall_bed = 1e9f;

/// A view of an array in the memory where the stepping runs.
template <class T>
struct List {
  T* items;
  int count;
  SPATE_HD T& operator[](int k) const { return items[k]; }
};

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

/// The run's running totals, which are saved with it.
struct Clock {
  double time;  // s
  std::int64_t steps;
  std::int64_t next_sample;
  double added, removed;  // m³
  double speed_floor;     // m/s; see `Bookkeeper::plan`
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

  SPATE_HD bool limit_reached() const {
    return clock.time >= limits.until || clock.time >= limits.duration || clock.steps >= limits.last_step;
  }
};

/// What all threads add to during a step.
struct Tallies {
  SharedMaximum fastest;    // m/s
  ExactSum added, removed;  // m of depth on one cell
};

/// Readings waiting for the host: a time and `width` values a row.
struct ReadingRows {
  static constexpr int batch = 512;  // rows after which stepping pauses; there is room for one more step's

  double* times;
  float* values;
  int width;
  double interval;  // s
};

/// The face between a cell and its neighbour to the east (X) or north (Y).
struct Face {
  Cell low;
  Axis axis;
  SPATE_HD Cell high() const { return axis == Axis::X ? Cell{low.i + 1, low.j} : Cell{low.i, low.j + 1}; }
};

/// Which feature sets the flux through a face.
struct FaceRule {
  static constexpr std::int16_t none = -1;

  std::int16_t feature = none;  // its place in `AllFeatures`
  bool counts = false;          // true for one of the face's cells, so that its flow is counted once
  int item = 0;                 // the feature's own number for the face
};

/// A cell with a ruled face. Kernels leave it to the stepper.
struct SpecialCell {
  Cell cell;
  FaceRule rules[4];  // west, east, south, north
  bool is_spring;     // water may enter it while it and its neighbours are dry
};

/// Rows to a word of `Domain::swept`.
inline constexpr int swept_rows = 32;

/// A view of a simulation's grid, passed to kernels by value. Fields are indexed by `index`, and are
/// bordered by at least two cells of wall.
struct Domain {
  int nx, ny;
  std::ptrdiff_t pitch, plane;  // from row to row, and from plane to plane of a field
  WaterFields water[2];         // step n reads water[n % 2] and writes the other
  float* bed;
  float* roughness_map;  // null where one value serves
  float roughness;
  int order;
  // Sub-grid ground. Each column's 1/n against the lowest's is 1 + easing_weight × easing, so that with one n
  // the weight is 0 and any field will do.
  int pixels_per_cell;
  float easing_weight;
  float* easing;
  float* tilt;                 // see `Relief::tilt`
  const std::uint32_t* swept;  // a bit a cell, set unless the cell is special or outside
  Maxima maxima;
  Control* control;
  Tallies* tallies;

  double cell_size;     // m
  double longest_step;  // s
  List<const SpecialCell> special_cells;
  int probes;          // the most items that any feature probes in a step
  bool has_processes;  // whether any feature acts in every wet cell
  int tasks;           // that the features work on side by side, once the cells are updated
  ReadingRows readings;

  SPATE_HD double cell_area() const { return cell_size * cell_size; }
  SPATE_HD std::ptrdiff_t index(int i, int j) const { return j * pitch + i; }
  SPATE_HD std::ptrdiff_t index(Cell c) const { return index(c.i, c.j); }
  SPATE_HD WaterFields before(int step_number) const { return step_number & 1 ? water[1] : water[0]; }
  SPATE_HD WaterFields after(int step_number) const { return step_number & 1 ? water[0] : water[1]; }
  SPATE_HD float roughness_at(std::ptrdiff_t k) const { return roughness_map ? roughness_map[k] : roughness; }
  /// Bit r says whether the kernel updates cell (i, j + r), up to the next multiple of `swept_rows`.
  SPATE_HD std::uint32_t swept_from(int i, int j) const {
    return swept[index(i, j / swept_rows)] >> j % swept_rows;
  }
};

}  // namespace spate
