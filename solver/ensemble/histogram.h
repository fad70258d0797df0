#pragma once

#include <cstdint>
#include <iosfwd>
#include <vector>

namespace spate {

/// Whole-number weights over bins 0 to 255, so that the order of adding changes nothing. A value is given
/// by its `position` among the bins. Only the bins between the extremes take memory.
class Histogram {
 public:
  static constexpr int bin_count = 256;

  void add(float position, std::uint32_t weight);
  std::uint32_t weight() const { return weight_; }
  /// The position with `weight_below` of the weight under it: linear within a bin, and never beyond the
  /// extremes, so that values which all agree come back exactly. It must not be empty.
  double quantile(double weight_below) const;

  void write(std::ostream& out) const;
  /// Sets the stream's fail bit if what it holds is no histogram.
  void read(std::istream& in);

 private:
  float lowest_ = 0;
  float highest_ = 0;
  std::uint32_t weight_ = 0;
  std::vector<std::uint32_t> bins_;  // from the bin of `lowest_` to that of `highest_`
};

}  // namespace spate
