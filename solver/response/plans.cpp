#include "solver/response/plans.h"

#include <algorithm>
#include <numeric>

#include "solver/core/error.h"
#include "solver/response/plan_search.h"

namespace spate {
namespace {

struct Scale {
  std::int64_t origin = 0;
  std::int64_t unit = 1;
};

/// Shifts each site's lowest value to 0 and divides by the common factor. This keeps the order of plans,
/// and lets a bound see that no sum falls between two multiples.
Scale reduce(std::vector<Site>& sites, std::int64_t Worth::* part) {
  Scale scale{.origin = 0, .unit = 0};
  for (Site& site : sites) {
    const std::int64_t lowest = std::ranges::min(site, {}, part).*part;
    scale.origin += lowest;
    for (Worth& option : site) scale.unit = std::gcd(scale.unit, option.*part -= lowest);
  }
  scale.unit = std::max<std::int64_t>(scale.unit, 1);
  for (Site& site : sites) {
    for (Worth& option : site) option.*part /= scale.unit;
  }
  return scale;
}

/// Asks first for the benefit of the bound itself, then for less and less, until nothing that an attempt
/// set aside could belong in its answer.
std::vector<Plan> search_until_certain(const PlanProblem& problem, PlanEffort effort) {
  constexpr std::int64_t widening = 3;
  const PlanBound bound(problem.sites, problem.budget);
  const std::int64_t ceiling = bound.most_benefit(0);
  for (std::int64_t wanted = ceiling;;) {
    PlanSearch search(problem, bound, wanted, effort);
    std::vector<Plan> plans = search.run();
    const std::int64_t last = plans.size() == problem.count ? plans.back().worth.benefit : no_benefit;
    const std::int64_t set_aside = search.best_set_aside();
    if (set_aside == no_benefit || last > set_aside) return plans;
    wanted = std::max({std::int64_t{0}, last, std::min(set_aside, ceiling - widening * (ceiling - wanted))});
  }
}

/// Small fronts are quick to build, and are enough when bounds prune well or many plans reach the bound.
std::vector<Plan> search_with_rising_effort(const PlanProblem& problem) {
  constexpr PlanEffort modest{.front_entries = 1 << 20, .steps = 1 << 25};
  constexpr PlanEffort utmost{.front_entries = 1 << 25, .steps = std::size_t{1} << 32};  // 512 MB
  for (const PlanEffort effort : {modest, utmost}) {
    try {
      return search_until_certain(problem, effort);
    } catch (const OutOfSteps&) {
      continue;
    }
  }
  throw InputError(
      "too many plans are almost equal to rank them exactly; round the costs and benefits to fewer digits");
}

}  // namespace

bool ranks_before(const Plan& a, const Plan& b) {
  return a.worth == b.worth ? a.choices < b.choices : is_better(a.worth, b.worth);
}

std::vector<Plan> best_plans(const std::vector<Site>& sites, std::int64_t budget, std::size_t count,
                             Processor processor, const Progress& keep_going) {
  PlanProblem problem{.sites = sites, .count = count, .processor = processor, .keep_going = keep_going};
  const Scale benefit = reduce(problem.sites, &Worth::benefit);
  const Scale cost = reduce(problem.sites, &Worth::cost);
  if (sites.empty() || count == 0 || budget < cost.origin) return {};
  problem.budget = (std::min(budget, largest_worth) - cost.origin) / cost.unit;

  std::vector<Plan> plans = search_with_rising_effort(problem);
  for (Plan& plan : plans)
    plan.worth = {benefit.origin + benefit.unit * plan.worth.benefit,
                  cost.origin + cost.unit * plan.worth.cost};
  return plans;
}

}  // namespace spate
