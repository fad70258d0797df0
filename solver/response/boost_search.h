#pragma once

#include <functional>

#include "solver/response/label_rule.h"

namespace spate {

/// A baseline: copies the graph into the Boost Graph Library's compressed rows, and returns its
/// breadth-first search, which counts steps from a source.
std::function<std::vector<Label>(Vertex source)> prepare_boost_search(const Graph& graph);

}  // namespace spate
