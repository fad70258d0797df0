#pragma once

#include <string_view>

#include "solver/response/plans.h"

namespace spate {

/// How benefit follows cost in a made-up problem. The closer it follows, the less a bound can prune.
enum class Payoff { Unrelated, Diminishing, NearCost, EqualToCost, ManyTies };

struct NamedPayoff {
  Payoff payoff;
  std::string_view name;
};

inline constexpr NamedPayoff sample_payoffs[] = {{Payoff::Unrelated, "unrelated to cost"},
                                                 {Payoff::Diminishing, "diminishing returns"},
                                                 {Payoff::NearCost, "within 0.001% of cost"},
                                                 {Payoff::EqualToCost, "equal to cost"},
                                                 {Payoff::ManyTies, "ten values, many ties"}};

/// No option of `sample_sites` costs more.
inline constexpr std::int64_t dearest_sample = 1'000'000'000'000;

std::vector<Site> sample_sites(int sites, int options, Payoff payoff, std::uint64_t seed);

}  // namespace spate
