#include "solver/ensemble/statistics.h"

#include <algorithm>
#include <cmath>

namespace spate {
namespace {

/// The samples are independent, so this many of them fix an index to about 0.001.
constexpr std::size_t most_ranking_samples = 1'000'000;

/// The values that cut an input into classes of about equal size.
std::vector<float> class_limits(std::span<const BreachSample> samples, Input input) {
  std::vector<float> values;
  for (const BreachSample& sample : samples.first(std::min<std::size_t>(samples.size(), 1 << 14))) {
    values.push_back(sample[input]);
  }
  std::ranges::sort(values);
  const std::size_t classes = std::clamp<std::size_t>(samples.size() / 100, 2, 128);
  std::vector<float> limits;
  for (std::size_t k = 1; k < classes; ++k) limits.push_back(values[k * values.size() / classes]);
  return limits;
}

/// The variance of the peak's mean from class to class of the input, over its whole variance.
Influence influence_of(Input input, std::span<const BreachSample> samples, std::span<const float> peaks) {
  const std::vector<float> limits = class_limits(samples, input);
  std::vector<double> sums(limits.size() + 1);
  std::vector<double> counts(limits.size() + 1);
  Correlation all;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    const auto place = std::ranges::upper_bound(limits, samples[k][input]) - limits.begin();
    sums[place] += peaks[k];
    ++counts[place];
    all.add(samples[k][input], peaks[k]);
  }
  double between = 0;
  for (std::size_t k = 0; k < sums.size(); ++k) {
    if (counts[k] > 0) between += counts[k] * std::pow(sums[k] / counts[k] - all.mean_y(), 2);
  }
  if (all.squares_y() == 0) return {input};
  // The classes' means differ by chance too: take away what the scatter within them would give.
  const double freedom = std::max(1.0, static_cast<double>(samples.size()) - sums.size());
  const double by_chance = (all.squares_y() - between) * limits.size() / freedom;
  return {input, std::max(0.0, between - by_chance) / all.squares_y(), all.value()};
}

}  // namespace

std::vector<RankedPeak> rank_peaks(std::span<const float> peaks) {
  std::vector<RankedPeak> ranked(peaks.size());
  for (std::uint32_t k = 0; k < peaks.size(); ++k) ranked[k] = {peaks[k], k};
  std::ranges::sort(ranked);
  return ranked;
}

std::vector<Exceedance> exceedance_curve(std::span<const RankedPeak> ranked) {
  std::vector<double> probabilities;
  for (int percent = 0; percent <= 100; ++percent) probabilities.push_back(percent / 100.0);
  for (std::size_t one_in = 1000; 10 * one_in <= ranked.size(); one_in *= 10) {
    probabilities.insert(probabilities.end(), {1.0 / one_in, (one_in - 1.0) / one_in});
  }
  std::ranges::sort(probabilities, std::greater());
  std::vector<Exceedance> curve;
  curve.reserve(probabilities.size());
  for (const double probability : probabilities) {
    curve.push_back({probability, ranked[std::llround((1 - probability) * (ranked.size() - 1))].peak});
  }
  return curve;
}

std::vector<Influence> rank_inputs(std::span<const BreachSample> samples, std::span<const float> peaks) {
  samples = samples.first(std::min(samples.size(), most_ranking_samples));
  std::vector<Influence> ranking;
  for (int input = 0; input < input_count; ++input) {
    const auto differs = [&](const BreachSample& sample) { return sample[input] != samples[0][input]; };
    if (std::ranges::any_of(samples, differs)) {
      ranking.push_back(influence_of(static_cast<Input>(input), samples, peaks));
    }
  }
  std::ranges::stable_sort(ranking, std::greater(), &Influence::variance_share);
  return ranking;
}

// West's (1979) running sums, which lose nothing when a level varies by centimetres at a great height.
void Correlation::add(double x, double y, double weight) {
  weight_ += weight;
  const double dx = x - mean_x_;
  const double dy = y - mean_y_;
  mean_x_ += dx * (weight / weight_);
  mean_y_ += dy * (weight / weight_);
  squares_x_ += weight * dx * (x - mean_x_);
  squares_y_ += weight * dy * (y - mean_y_);
  products_ += weight * dx * (y - mean_y_);
}

double Correlation::value() const {
  return squares_x_ > 0 && squares_y_ > 0 ? products_ / std::sqrt(squares_x_ * squares_y_) : 0;
}

}  // namespace spate
