#pragma once

#include <span>
#include <vector>

#include "solver/ensemble/statistics.h"

namespace spate {

/// A sample that is run in two dimensions.
struct Member {
  BreachSample inputs{};
  float routed_peak = 0;     // m³/s
  std::uint32_t weight = 0;  // the number of samples that it stands for
  bool operator==(const Member&) const = default;
};

/// One member from each of `count` bands of peak outflow, lowest first. The bands narrow towards both
/// ends, so rare floods are run too, with small weights. There must be at least `count` samples.
std::vector<Member> pick_members(std::span<const BreachSample> samples, std::span<const RankedPeak> ranked,
                                 std::size_t count);

/// An order in which the members finished so far always span the whole range.
std::vector<int> running_order(std::size_t count);

}  // namespace spate
