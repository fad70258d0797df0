#include "solver/core/cuda_check.h"
#include "solver/response/classic_orderings.h"
#include "solver/response/migration.h"
#include "solver/response/warning_problem.h"
#include "solver/response/warp.h"

namespace spate {
namespace {

constexpr unsigned individuals_a_block = 4;

/// A warp to an individual: its lanes try different jumps or moves on the same order.
struct WarpTeam {
  template <class Function>
  __device__ static void each(int count, Function function) {
    for (int k = this_lane(); k < count; k += lanes_a_warp) function(k);
    __syncwarp();
  }

  template <class Function>
  __device__ static Pick best_of(int count, Function score_of) {
    Pick best;
    each(count, [&](int k) {
      const Score score = score_of(k);
      if (score < best.score) best = {score, k};
    });
    for (unsigned step = lanes_a_warp / 2; step > 0; step /= 2) {
      const Pick other{__shfl_xor_sync(every_lane, best.score, step),
                       __shfl_xor_sync(every_lane, best.index, step)};
      if (other.score < best.score || (other.score == best.score && other.index < best.index)) best = other;
    }
    return best;
  }
};

template <class Cost>
__global__ void advance_swarm(Swarm swarm, Cost cost, int migration) {
  const int who = blockIdx.x * individuals_a_block + threadIdx.x / lanes_a_warp;
  if (who >= swarm.settings.population) return;
  if (migration == 0) {
    start_individual<WarpTeam>(swarm, cost, who);
  } else {
    migrate<WarpTeam>(swarm, cost, who, migration);
  }
}

__global__ void find_leader(Swarm swarm) { choose_leader<WarpTeam>(swarm); }

}  // namespace

template <class Cost>
void migrate_on_gpu(const Swarm& swarm, const Cost& cost) {
  const unsigned blocks = blocks_for(swarm.settings.population, individuals_a_block);
  for (int migration = 0; migration <= swarm.settings.migrations; ++migration) {
    advance_swarm<<<blocks, individuals_a_block * lanes_a_warp, 0, cudaStreamPerThread>>>(swarm, cost,
                                                                                          migration);
    check_launch("start a migration");
    find_leader<<<1, lanes_a_warp, 0, cudaStreamPerThread>>>(swarm);
    check_launch("choose a leader");
  }
  wait_for_gpu("find an order");
}

template void migrate_on_gpu(const Swarm&, const FlowShop::Cost&);
template void migrate_on_gpu(const Swarm&, const Tour::Cost&);
template void migrate_on_gpu(const Swarm&, const WarningProblem::Cost&);

}  // namespace spate
