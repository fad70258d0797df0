#pragma once

#include "app/picture/film.h"

namespace spate {

struct FrameRate {
  FilmSummary film;
  double slowest_frame = 0;     // s; the 99th percentile
  double steps_per_second = 0;  // of the solver, meanwhile
};

/// Draws as the window does, for `seconds`, while the solver runs flat out on another thread and the camera
/// travels the film's path. The flood is first advanced to the film's start. Nothing is written.
FrameRate measure_frame_rate(const FloodSetup& setup, const Film& film, double seconds);

}  // namespace spate
