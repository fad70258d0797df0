#pragma once

#include <cstdint>
#include <vector>

#include "solver/core/progress.h"
#include "solver/response/processor.h"

namespace spate {

/// In whole units, so that sums and ties are exact.
struct Worth {
  std::int64_t benefit = 0;
  std::int64_t cost = 0;
  bool operator==(const Worth&) const = default;
};

/// The options at one site.
using Site = std::vector<Worth>;

struct Plan {
  Worth worth;
  std::vector<std::uint32_t> choices;  // the option taken at each site
  bool operator==(const Plan&) const = default;
};

/// No plan's benefit or cost may be further from zero than this.
inline constexpr std::int64_t largest_worth = 2'000'000'000'000'000;

/// More benefit comes first, then less cost, then the earlier option at the first site that differs.
bool ranks_before(const Plan& a, const Plan& b);

/// Exactly the first `count` plans that cost at most `budget`, in that order. Every site needs an option.
/// The problem is NP-hard, so this throws InputError rather than run for hours on a case that defeats it.
/// `keep_going` is asked now and then, and throws Cancelled by returning false.
std::vector<Plan> best_plans(const std::vector<Site>& sites, std::int64_t budget, std::size_t count,
                             Processor processor, const Progress& keep_going = {});

}  // namespace spate
