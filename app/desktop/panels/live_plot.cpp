#include "app/desktop/panels/live_plot.h"

#include <cmath>

namespace spate {

Chart time_chart(const std::string& quantity, const Unit& unit) {
  return {.y_label = quantity + ", " + std::string(unit.label), .x_is_time = true};
}

Curve curve_of(const std::vector<Readings>& readings, const Unit& unit,
               const std::function<float(const Readings&)>& value_of) {
  Curve curve;
  for (const Readings& row : readings) {
    const float value = value_of(row);
    if (!curve.empty() || !std::isnan(value)) curve.push_back({row.time, unit.from_si(value)});
  }
  return curve;
}

}  // namespace spate
