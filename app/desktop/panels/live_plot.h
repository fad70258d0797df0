#pragma once

#include <functional>

#include "app/desktop/playback/solver_thread.h"
#include "app/geo/units.h"
#include "app/picture/chart.h"

class QWidget;

namespace spate {

/// Calls `show` after the flood has moved, a few times a second at most, so plots cost no frame rate.
void follow_flood(SolverThread& flood, QWidget& panel, const std::function<void()>& show);

/// An empty chart against time.
Chart time_chart(const std::string& quantity, const Unit& unit);

/// One instrument's readings in `unit`, from the first that it has.
Curve curve_of(const std::vector<Readings>& readings, const Unit& unit,
               const std::function<float(const Readings&)>& value_of);

}  // namespace spate
