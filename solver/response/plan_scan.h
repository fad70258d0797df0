#pragma once

#include <span>

#include "solver/core/buffer.h"
#include "solver/core/portable.h"
#include "solver/response/plans.h"

// Meeting in the middle. The last sites are summed up in a front: what they can add, in order of rising
// cost and benefit. A scan joins choices at the first sites to the best that the money left can buy there.

namespace spate {

using Front = std::vector<Worth>;

SPATE_HD Worth operator+(Worth a, Worth b) { return {a.benefit + b.benefit, a.cost + b.cost}; }
SPATE_HD bool is_better(Worth a, Worth b) {
  return a.benefit != b.benefit ? a.benefit > b.benefit : a.cost < b.cost;
}
inline bool is_cheaper(Worth a, Worth b) {
  return a.cost != b.cost ? a.cost < b.cost : a.benefit > b.benefit;
}

/// Takes entries in the order of `is_cheaper`, and keeps those that add benefit.
inline void extend_front(Front& front, Worth entry) {
  if (front.empty() || entry.benefit > front.back().benefit) front.push_back(entry);
}

/// Worse than any plan, since the search shifts benefits to start at 0.
inline constexpr std::int64_t no_benefit = -1;

/// The best plan that begins with `start`; it has `no_benefit` if none is within the budget.
SPATE_HD Worth complete(Worth start, const Worth* front, std::size_t size, std::int64_t budget) {
  const std::int64_t left = budget - start.cost;
  if (size == 0 || front->cost > left) return {no_benefit, 0};
  for (; size > 1; size -= size / 2) front += front[size / 2].cost <= left ? size / 2 : 0;
  return start + *front;
}

struct ScanHit {
  Worth worth;
  std::uint32_t pair = 0;  // start × options + option
};

/// Every start, with every option of one more site, completed from a front.
struct Scan {
  const Worth* starts;
  const Worth* options;
  const Worth* front;
  std::uint32_t start_count;
  std::uint32_t option_count;
  std::size_t front_size;
  std::int64_t budget;
  Worth to_beat;

  SPATE_HD std::uint32_t pair_count() const { return start_count * option_count; }
  SPATE_HD Worth worth_of(std::uint32_t pair) const {
    return complete(starts[pair / option_count] + options[pair % option_count], front, front_size, budget);
  }
};

/// Runs scans of one site and front, on the CPU or the GPU.
class PlanScanner {
 public:
  PlanScanner(std::span<const Worth> options, std::span<const Worth> front, std::int64_t budget, bool on_gpu);
  /// The pairs that are better than `to_beat`, in any order.
  std::vector<ScanHit> scan(std::span<const Worth> starts, Worth to_beat);

 private:
  std::vector<ScanHit> scan_on_gpu(Scan scan);

  Scan scan_;
  Buffer<Worth> gpu_options_, gpu_front_, gpu_starts_;
  Buffer<ScanHit> gpu_hits_;
  Buffer<std::uint32_t> gpu_hit_count_;
};

}  // namespace spate
