#pragma once

#include <optional>
#include <span>

#include "solver/response/gpu_search.h"
#include "solver/response/processor.h"

namespace spate {

/// Searches one graph any number of times. On the CPU, several threads may do so at once.
class GraphSearch {
 public:
  GraphSearch(Graph graph, Processor processor);

  const Graph& graph() const { return graph_; }
  bool on_gpu() const { return gpu_.has_value(); }
  /// Every vertex's label, when all `sources` have the label `start`. Test each with `is_reached`.
  std::vector<Label> run(LabelKind kind, std::span<const Vertex> sources, Label start);

 private:
  Graph graph_;
  std::optional<GpuSearch> gpu_;
};

/// One CPU thread: a queue for steps, and Dijkstra's heap for times.
std::vector<Label> search_serially(const Graph& graph, LabelKind kind, std::span<const Vertex> sources,
                                   Label start);

}  // namespace spate
