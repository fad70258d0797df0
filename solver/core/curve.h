#pragma once

#include <vector>

#include "solver/core/portable.h"

namespace spate {

struct CurvePoint {
  double x = 0;
  double y = 0;
  bool operator==(const CurvePoint&) const = default;
};

/// A table in order of rising x: a hydrograph, a rating curve or a stage-volume table.
using Curve = std::vector<CurvePoint>;

/// The last point at or before `x`, or the first point. There must be at least one.
SPATE_HD int point_before(const CurvePoint* points, int count, double x) {
  int low = 0;
  for (int high = count; high - low > 1;) {
    const int middle = (low + high) / 2;
    (points[middle].x <= x ? low : high) = middle;
  }
  return low;
}

/// Linear between points; the first and last values hold beyond the ends.
SPATE_HD double interpolate(const CurvePoint* points, int count, double x) {
  const int k = point_before(points, count, x);
  if (k + 1 == count || x <= points[k].x) return points[k].y;
  const double share = (x - points[k].x) / (points[k + 1].x - points[k].x);
  return points[k].y + share * (points[k + 1].y - points[k].y);
}

inline double interpolate(const Curve& curve, double x) {
  return interpolate(curve.data(), static_cast<int>(curve.size()), x);
}

}  // namespace spate
