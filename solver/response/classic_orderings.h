#pragma once

#include "solver/core/portable.h"
#include "solver/response/dsoma.h"

// Problems with published optima, against which DSOMA is checked.

namespace spate {

/// Jobs pass through every machine in the same order. The cost is the time at which the last one ends.
struct FlowShop {
  static constexpr int most_machines = 20;
  int machines = 1;
  std::vector<std::int32_t> times;  // job after job

  struct Cost {
    const std::int32_t* times;
    int jobs;
    int machines;

    template <class Order>
    SPATE_HD Score operator()(const Order& order) const {
      std::int32_t free_at[most_machines] = {};
      std::int32_t done = 0;
      for (int position = 0; position < jobs; ++position) {
        const std::int32_t* job = times + order[position] * machines;
        done = 0;
        // The fixed bound lets the GPU unroll the loop and keep `free_at` in registers.
        for (int machine = 0; machine < most_machines; ++machine) {
          if (machine == machines) break;
          done = free_at[machine] = (done > free_at[machine] ? done : free_at[machine]) + job[machine];
        }
      }
      return done;
    }
  };

  int size() const { return static_cast<int>(times.size()) / machines; }
  Cost cost(CostTables& tables) const;
};

/// Taillard's (1993) generator, which makes each of his instances from its published seed.
FlowShop taillard_flow_shop(int jobs, int machines, std::int32_t seed);

struct TimeWindow {
  std::int32_t opens = 0;
  std::int32_t closes = INT32_MAX;
};

/// A round trip from city 0; item k is city k + 1. The cost is the time of return, waiting included,
/// plus a penalty for lateness that any punctual tour beats.
struct Tour {
  int cities = 0;
  std::vector<std::int32_t> travel;  // from each city to each
  std::vector<TimeWindow> windows;   // one a city, or empty for the plain travelling salesman

  struct Cost {
    const std::int32_t* travel;
    const TimeWindow* windows;
    int cities;

    template <class Order>
    SPATE_HD Score operator()(const Order& order) const {
      Score time = 0;
      Score lateness = 0;
      for (int position = 0, from = 0; position < cities; ++position) {
        const int to = position < cities - 1 ? order[position] + 1 : 0;
        time += travel[from * cities + to];
        from = to;
        if (!windows) continue;
        if (time < windows[to].opens) time = windows[to].opens;
        if (time > windows[to].closes) lateness += time - windows[to].closes;
      }
      return lateness > 0 ? INT32_MAX + lateness : time;
    }
  };

  int size() const { return cities - 1; }
  Cost cost(CostTables& tables) const { return {tables.keep(travel), tables.keep(windows), cities}; }
};

}  // namespace spate
