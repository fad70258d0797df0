#pragma once

#include "solver/response/graph.h"

namespace spate {

/// The Graph 500 generator: 2^`scale` shuffled vertices and 16 two-way edges for each, drawn with
/// probabilities 0.57, 0.19, 0.19 and 0.05. A few hubs hold most edges.
Graph rmat_graph(int scale, std::uint64_t seed);

/// A `side` × `side` street grid with 30% of its streets missing, which leaves a road network's 2.8 edges
/// a vertex. Streets take 5 to 60 s, and one in ten closes within a day.
Graph road_like_graph(int side, std::uint64_t seed);

}  // namespace spate
