#pragma once

#include "solver/response/dice.h"
#include "solver/response/dsoma.h"

// A `Team` works on one individual: a warp on the GPU, one thread on the CPU. It offers
//   each(count, f)     runs f(0) to f(count − 1) in any order, and waits for them;
//   best_of(count, f)  does the same and returns the lowest score, the first on a tie.

namespace spate {

struct Pick {
  Score score = INT64_MAX;
  int index = 0;
};

/// An order as it would be after one move. Nothing is copied, so each lane can try a different move.
class MovedOrder {
 public:
  SPATE_HD static int move_count(int size) { return 2 * size * size; }

  /// For each pair of positions, one move carries an item from the first to the second, and another
  /// reverses the run between them (first before second) or swaps them (second before first).
  SPATE_HD MovedOrder(const Item* order, int size, int move) : order_(order) {
    const int first = move / (2 * size);
    const int second = move % size;
    low_ = first < second ? first : second;
    high_ = first + second - low_;
    into_low_ = high_;
    into_high_ = low_;
    if (move / size % 2 == 1) {
      if (first < second) {
        offset_ = low_ + high_;
        direction_ = -1;
      }
    } else if (first < second) {
      offset_ = 1;
      into_low_ = low_ + 1;
    } else {
      offset_ = -1;
      into_high_ = high_ - 1;
    }
  }

  SPATE_HD Item operator[](int position) const {
    int source = position < low_ || position > high_ ? position : offset_ + direction_ * position;
    if (position == high_) source = into_high_;
    if (position == low_) source = into_low_;
    return order_[source];
  }

 private:
  const Item* order_;
  int low_, high_;            // the positions that change
  int into_low_, into_high_;  // where their new items come from
  int offset_ = 0, direction_ = 1;
};

template <class Team, class Order>
SPATE_HD void copy_order(Item* to, const Order& from, int size) {
  Team::each(size, [&](int position) { to[position] = from[position]; });
}

template <class Team>
SPATE_HD void make_move(Item* order, Item* spare, int size, int move) {
  copy_order<Team>(spare, MovedOrder(order, size, move), size);
  copy_order<Team>(order, spare, size);
}

struct Descent {
  Score cost = 0;
  int evaluations = 0;
  bool settled = false;  // no move improves the order
};

/// Tries moves a batch at a time, and makes the best of each batch if it improves the order.
template <class Team, class Cost>
SPATE_HD Descent descend(const Cost& cost, Item* order, Item* spare, int size, Score start, int limit,
                         Dice& dice) {
  constexpr int batch = 32;
  const int moves = MovedOrder::move_count(size);
  Descent descent{start};
  int next = dice.below(moves);
  for (int untried = moves; untried > 0; next = (next + batch) % moves) {
    if (descent.evaluations >= limit) return descent;
    const Pick best =
        Team::best_of(batch, [&](int k) { return cost(MovedOrder(order, size, (next + k) % moves)); });
    descent.evaluations += batch;
    untried -= batch;
    if (best.score >= descent.cost) continue;
    make_move<Team>(order, spare, size, (next + best.index) % moves);
    descent.cost = best.score;
    untried = moves;
  }
  descent.settled = true;
  return descent;
}

}  // namespace spate
