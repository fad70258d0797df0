#pragma once

#include "solver/core/portable.h"
#include "solver/response/dsoma.h"
#include "solver/response/graph.h"

namespace spate {

struct WarningStop {
  Vertex vertex = 0;
  std::int32_t people = 1;
  Ticks deadline = 0;  // the warning must be complete by then
};

struct WarningVehicle {
  Vertex vertex = 0;
  Ticks start = 0;
  Ticks stop_time = 0;  // spent at each place
};

/// One way between two points, good for any departure up to `last_departure`.
struct Leg {
  Ticks travel = 0;
  Ticks last_departure = 0;
};

/// Who warns whom, as one order: the stops are its first items, and each further item hands the rest of
/// the order to the next vehicle. A stop that would be reached too late is passed over. The cost counts
/// the people left unwarned and then, to break ties, the sum of the warning times.
struct WarningProblem {
  /// These keep the two parts of the cost from overflowing into each other.
  static constexpr int most_stops = 256;
  static constexpr std::int64_t most_people = 1 << 24;
  static constexpr Score cost_a_person = Score{most_stops} * end_of_time;

  std::vector<WarningStop> stops;
  std::vector<WarningVehicle> vehicles;
  std::vector<std::uint32_t> first_leg;  // from each stop, then each vehicle, to each stop; and one more
  std::vector<Leg> legs;                 // the quickest first

  struct Cost {
    const WarningStop* stops;
    const WarningVehicle* vehicles;
    const std::uint32_t* first_leg;
    const Leg* legs;
    int stop_count;
    int item_count;

    /// `end_of_time` if no way is open.
    SPATE_HD Ticks arrival(int from, int to, Ticks departure) const {
      const std::uint32_t* range = first_leg + from * stop_count + to;
      for (std::uint32_t leg = range[0]; leg < range[1]; ++leg) {
        if (departure <= legs[leg].last_departure) return departure + legs[leg].travel;
      }
      return end_of_time;
    }

    /// Calls `warn(vehicle, stop)` for each stop reached in time, and returns the cost.
    template <class Order, class Warn>
    SPATE_HD Score drive(const Order& order, Warn warn) const {
      Score cost = 0;
      int vehicle = 0;
      int here = stop_count;
      Ticks time = vehicles[0].start;
      for (int position = 0; position < item_count; ++position) {
        const int stop = order[position];
        if (stop >= stop_count) {
          here = stop_count + ++vehicle;
          time = vehicles[vehicle].start;
          continue;
        }
        const Ticks done = arrival(here, stop, time) + vehicles[vehicle].stop_time;
        if (done > stops[stop].deadline) {
          cost += stops[stop].people * cost_a_person;
          continue;
        }
        warn(vehicle, stop);
        cost += done;
        here = stop;
        time = done;
      }
      return cost;
    }

    template <class Order>
    SPATE_HD Score operator()(const Order& order) const {
      return drive(order, [](int, int) {});
    }
  };

  int size() const { return static_cast<int>(stops.size() + vehicles.size()) - 1; }
  Cost cost(CostTables& tables) const {
    return {tables.keep(stops), tables.keep(vehicles),          tables.keep(first_leg),
            tables.keep(legs),  static_cast<int>(stops.size()), size()};
  }
};

}  // namespace spate
