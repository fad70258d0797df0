#include "solver/ensemble/members.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace spate {
namespace {

/// The fractional parts of multiples of an irrational `step` fill the range 0 to 1 evenly.
/// Each use takes another step, so that they do not move together.
double even_sequence(std::size_t index, double step) { return std::fmod(0.5 + index * step, 1.0); }

/// Breaches with one peak still differ in timing and roughness, which decide when the water arrives.
/// Among those at the middle of a band, successive members aim at ranks from all over these two ranges.
RankedPeak representative(std::span<const RankedPeak> band, std::size_t index,
                          std::span<const BreachSample> samples) {
  const std::size_t count = std::clamp<std::size_t>(band.size() / 3, 1, 512);
  const auto candidates = band.subspan((band.size() - count) / 2, count);
  std::vector<double> misses(count);
  std::vector<std::pair<float, std::size_t>> order(count);
  for (const auto& [input, step] :
       {std::pair(FormationTime, std::numbers::sqrt3), {Roughness, std::numbers::sqrt2}}) {
    for (std::size_t k = 0; k < count; ++k) order[k] = {samples[candidates[k].sample][input], k};
    std::ranges::sort(order);
    const double aim = even_sequence(index, step) * count - 0.5;
    for (std::size_t rank = 0; rank < count; ++rank)
      misses[order[rank].second] += (rank - aim) * (rank - aim);
  }
  return candidates[std::ranges::min_element(misses) - misses.begin()];
}

}  // namespace

std::vector<Member> pick_members(std::span<const BreachSample> samples, std::span<const RankedPeak> ranked,
                                 std::size_t count) {
  std::vector<Member> members;
  members.reserve(count);
  for (std::size_t k = 0, start = 0; k < count; ++k) {
    // Every band has one sample, and the spare ones are shared out along a cosine.
    const double share = (1 - std::cos(std::numbers::pi * (k + 1) / count)) / 2;
    const std::size_t end = k + 1 + std::llround(share * (ranked.size() - count));
    const RankedPeak chosen = representative(ranked.subspan(start, end - start), k, samples);
    members.push_back({samples[chosen.sample], chosen.peak, static_cast<std::uint32_t>(end - start)});
    start = end;
  }
  return members;
}

std::vector<int> running_order(std::size_t count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [](int member) { return even_sequence(member, std::numbers::phi); });
  return order;
}

}  // namespace spate
