#pragma once

#include <span>
#include <vector>

#include "solver/ensemble/breach_space.h"

namespace spate {

/// A sample and its routed peak in m³/s.
struct RankedPeak {
  float peak = 0;
  std::uint32_t sample = 0;
  auto operator<=>(const RankedPeak&) const = default;
};

/// The samples from the lowest peak to the highest; ties stay in the order drawn.
std::vector<RankedPeak> rank_peaks(std::span<const float> peaks);

struct Exceedance {
  double probability = 0;
  double peak = 0;  // m³/s, exceeded with that probability
};

/// From the lowest peak (probability 1) to the highest (0): every hundredth, and each further power of
/// ten in the tails that ten samples support.
std::vector<Exceedance> exceedance_curve(std::span<const RankedPeak> ranked);

struct Influence {
  Input input = Width;
  double variance_share = 0;  // of the peak, explained by this input alone: Sobol's first-order index
  double correlation = 0;     // Pearson's, with the peak
};

/// The inputs that vary, the most influential first.
std::vector<Influence> rank_inputs(std::span<const BreachSample> samples, std::span<const float> peaks);

/// Pearson's correlation of weighted pairs.
class Correlation {
 public:
  void add(double x, double y, double weight = 1);
  /// 0 if either side is constant.
  double value() const;
  double mean_y() const { return mean_y_; }
  double squares_y() const { return squares_y_; }

 private:
  double weight_ = 0, mean_x_ = 0, mean_y_ = 0, squares_x_ = 0, squares_y_ = 0, products_ = 0;
};

}  // namespace spate
