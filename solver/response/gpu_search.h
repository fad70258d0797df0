#pragma once

#include <span>

#include "solver/core/buffer.h"
#include "solver/response/label_rule.h"

namespace spate {

/// A vertex waiting in the frontier, whose edges are numbered on from those of the entry before it.
struct FrontierEntry {
  std::uint32_t edges_end;   // frontier edges up to and including this vertex's
  std::uint32_t edge_shift;  // turns a frontier edge's number into the graph's
  Vertex vertex;
};

/// A graph held on the GPU. Defined only in builds with CUDA; `GraphSearch` is the portable way in.
class GpuSearch {
 public:
  explicit GpuSearch(const Graph& graph);

  /// Breadth-first search that gives every warp the same number of the frontier's edges (Merrill, Garland
  /// and Grimshaw 2012). For times, a vertex rejoins the frontier whenever its label improves.
  void run(LabelKind kind, std::span<const Vertex> sources, Label start);
  /// The baseline: a thread looks at a vertex, and walks all its edges if it is in the frontier.
  void count_steps_by_vertex(Vertex source);
  std::vector<Label> labels() const { return labels_.to_vector(); }

 private:
  Buffer<std::uint32_t> first_edge_;
  Buffer<Vertex> target_;
  Buffer<Passage> passage_;
  Buffer<Label> labels_;
  Buffer<std::uint32_t> queued_for_;
  Buffer<FrontierEntry> frontiers_;
  Buffer<unsigned long long> tallies_;
};

}  // namespace spate
