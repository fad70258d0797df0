#include "solver/response/classic_orderings.h"

#include <fmt/core.h>

#include <random>

#include "solver/core/error.h"

namespace spate {

FlowShop::Cost FlowShop::cost(CostTables& tables) const {
  if (machines > most_machines)
    throw InputError(fmt::format("a flow shop has at most {} machines, not {}", most_machines, machines));
  return {tables.keep(times), size(), machines};
}

FlowShop taillard_flow_shop(int jobs, int machines, std::int32_t seed) {
  std::minstd_rand0 generator(seed);
  FlowShop shop{machines, std::vector<std::int32_t>(static_cast<std::size_t>(jobs) * machines)};
  for (int machine = 0; machine < machines; ++machine) {
    for (int job = 0; job < jobs; ++job)
      shop.times[job * machines + machine] =
          1 + static_cast<int>(generator() * 99 / std::minstd_rand0::modulus);
  }
  return shop;
}

}  // namespace spate
