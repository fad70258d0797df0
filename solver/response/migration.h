#pragma once

#include "solver/response/local_search.h"

// The steps of DSOMA, written once for the CPU and the GPU.

namespace spate {

struct Individual {
  Score cost = 0;
  std::int64_t evaluations = 0;
  bool settled = false;  // local search cannot improve it
};

struct Swarm {
  DsomaSettings settings;
  int size = 0;
  Individual* individuals = nullptr;
  Item* items = nullptr;            // for each individual: its order, a spare, and one trial a jump
  Item* leader_position = nullptr;  // where each item stands in the leader's order
  Pick* leader = nullptr;

  SPATE_HD std::size_t items_each() const { return static_cast<std::size_t>(2 + settings.jumps) * size; }
  SPATE_HD Item* order(int who) const { return items + who * items_each(); }
  SPATE_HD Item* spare(int who) const { return order(who) + size; }
  SPATE_HD Item* trial(int who, int jump) const { return order(who) + (2 + jump) * size; }
  SPATE_HD Dice dice(int who, int migration) const {
    return {settings.seed, static_cast<std::uint64_t>(migration) << 32 | who};
  }
};

template <class Team, class Cost>
SPATE_HD void start_individual(const Swarm& swarm, const Cost& cost, int who) {
  Team::each(1, [&](int) {
    Item* order = swarm.order(who);
    for (int position = 0; position < swarm.size; ++position) order[position] = static_cast<Item>(position);
    if (who > 0) swarm.dice(who, 0).deal(order, swarm.size);
    swarm.individuals[who] = {.cost = cost(order), .evaluations = 1};
  });
}

template <class Team>
SPATE_HD void choose_leader(const Swarm& swarm) {
  const Pick best =
      Team::best_of(swarm.settings.population, [&](int who) { return swarm.individuals[who].cost; });
  const Item* order = swarm.order(best.index);
  Team::each(swarm.size,
             [&](int position) { swarm.leader_position[order[position]] = static_cast<Item>(position); });
  Team::each(1, [&](int) { *swarm.leader = best; });
}

/// One individual's way to the leader. Only the items in one run of the leader's order move, which is
/// SOMA's perturbation vector in a form that keeps neighbours together.
struct Journey {
  const Item* order;
  const Item* leader_position;
  int size;
  int run_begin;
  int run_end;

  /// Where the item at `position` lands after `jump` of `jumps`; −1 if it takes no part.
  SPATE_HD int landing(int position, int jump, int jumps) const {
    const int goal = leader_position[order[position]];
    return goal < run_begin || goal >= run_end ? -1 : position + (goal - position) * jump / jumps;
  }

  /// Items that jump take their positions. The repair then fills the gaps with those that stayed or
  /// collided, in their old order.
  SPATE_HD void write_trial(Item* trial, int jump, int jumps) const {
    constexpr Item gap = UINT16_MAX;
    for (int position = 0; position < size; ++position) trial[position] = gap;
    for (int position = 0; position < size; ++position) {
      const int to = landing(position, jump, jumps);
      if (to >= 0) trial[to] = order[position];
    }
    for (int position = 0, next_gap = 0; position < size; ++position) {
      const int to = landing(position, jump, jumps);
      if (to >= 0 && trial[to] == order[position]) continue;
      while (trial[next_gap] != gap) ++next_gap;
      trial[next_gap] = order[position];
    }
  }
};

/// Local search for an individual that no trial improved. One that is already a local optimum searches
/// from its best trial instead, shaken so that it does not fall straight back.
template <class Team, class Cost>
SPATE_HD void relieve_stagnation(const Swarm& swarm, const Cost& cost, int who, Item* trial, Individual& self,
                                 Dice& dice) {
  constexpr int shakes = 2;
  Score start = self.cost;
  if (self.settled) {
    for (int k = 0; k < shakes; ++k)
      make_move<Team>(trial, swarm.spare(who), swarm.size, dice.below(MovedOrder::move_count(swarm.size)));
    start = Team::best_of(1, [&](int) { return cost(trial); }).score;
    ++self.evaluations;
  } else {
    copy_order<Team>(trial, swarm.order(who), swarm.size);
  }
  const Descent descent =
      descend<Team>(cost, trial, swarm.spare(who), swarm.size, start, swarm.settings.search_limit, dice);
  self.evaluations += descent.evaluations;
  // Copies of the leader would soon be the whole population.
  const bool joins_leader = descent.cost == swarm.leader->score && descent.cost < self.cost && self.settled;
  if (descent.cost > self.cost || joins_leader) return;
  copy_order<Team>(swarm.order(who), trial, swarm.size);
  self.cost = descent.cost;
  self.settled = descent.settled;
}

template <class Team, class Cost>
SPATE_HD void migrate(const Swarm& swarm, const Cost& cost, int who, int migration) {
  const int jumps = swarm.settings.jumps;
  Dice dice = swarm.dice(who, migration);
  const int run_length = 1 + dice.below((swarm.size + 1) / 2);
  const int run_begin = dice.below(swarm.size - run_length + 1);
  const Journey journey{swarm.order(who), swarm.leader_position, swarm.size, run_begin,
                        run_begin + run_length};

  Individual self = swarm.individuals[who];
  const Pick best = Team::best_of(jumps, [&](int jump) {
    journey.write_trial(swarm.trial(who, jump), jump + 1, jumps);
    return cost(swarm.trial(who, jump));
  });
  self.evaluations += jumps;
  if (best.score < self.cost) {
    copy_order<Team>(swarm.order(who), swarm.trial(who, best.index), swarm.size);
    self.cost = best.score;
    self.settled = false;
  } else if (swarm.settings.search_limit > 0) {
    relieve_stagnation<Team>(swarm, cost, who, swarm.trial(who, best.index), self, dice);
  }
  Team::each(1, [&](int) { swarm.individuals[who] = self; });
}

/// Runs every migration on a swarm in GPU memory. Defined only in builds with CUDA.
template <class Cost>
void migrate_on_gpu(const Swarm& swarm, const Cost& cost);

}  // namespace spate
