#include "solver/ensemble/histogram.h"

#include <algorithm>
#include <numeric>

#include "solver/ensemble/raw_stream.h"

namespace spate {
namespace {

int bin_of(float position) { return static_cast<int>(std::min<float>(position, Histogram::bin_count - 1)); }

}  // namespace

void Histogram::add(float position, std::uint32_t weight) {
  if (bins_.empty()) lowest_ = highest_ = position;
  if (position < lowest_) {
    bins_.insert(bins_.begin(), bin_of(lowest_) - bin_of(position), 0);
    lowest_ = position;
  }
  highest_ = std::max(highest_, position);
  bins_.resize(bin_of(highest_) - bin_of(lowest_) + 1);
  bins_[bin_of(position) - bin_of(lowest_)] += weight;
  weight_ += weight;
}

double Histogram::quantile(double weight_below) const {
  std::size_t k = 0;
  for (; k + 1 < bins_.size() && bins_[k] < weight_below; ++k) weight_below -= bins_[k];
  const double bin = bin_of(lowest_) + static_cast<double>(k);
  const double from = k == 0 ? lowest_ : bin;
  const double to = k + 1 == bins_.size() ? highest_ : bin + 1;
  return from + (to - from) * std::clamp(weight_below / bins_[k], 0.0, 1.0);
}

void Histogram::write(std::ostream& out) const {
  write_raw(out, lowest_);
  write_raw(out, highest_);
  write_list(out, bins_);
}

void Histogram::read(std::istream& in) {
  read_raw(in, lowest_);
  read_raw(in, highest_);
  read_list(in, bins_, bin_count);
  weight_ = std::accumulate(bins_.begin(), bins_.end(), std::uint32_t{0});
  const bool sound = bins_.empty() || (0 <= lowest_ && lowest_ <= highest_ &&
                                       std::ssize(bins_) == bin_of(highest_) - bin_of(lowest_) + 1);
  if (!sound) in.setstate(std::ios::failbit);
}

}  // namespace spate
