#include "solver/response/graph_search.h"

#include <queue>
#include <utility>

namespace spate {
namespace {

/// Below this a serial search ends before the graph has reached the GPU (`spate bench --case search`).
constexpr std::size_t edges_that_repay_a_gpu = 20'000;

std::vector<Label> count_steps(const Graph& graph, std::span<const Vertex> sources, Label start) {
  std::vector<Label> labels(graph.vertex_count(), LabelRule<LabelKind::Steps>::unreached);
  std::vector<Vertex> queue;
  queue.reserve(labels.size());
  const auto visit = [&](Vertex vertex, Label label) {
    if (labels[vertex] != LabelRule<LabelKind::Steps>::unreached) return;
    labels[vertex] = label;
    queue.push_back(vertex);
  };
  for (const Vertex source : sources) visit(source, start);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Vertex from = queue[next];
    const Label offer = labels[from] + 1;
    const std::uint32_t end = graph.first_edge[from + 1];
    for (std::uint32_t edge = graph.first_edge[from]; edge < end; ++edge) visit(graph.target[edge], offer);
  }
  return labels;
}

template <LabelKind Kind>
std::vector<Label> settle_times(const Graph& graph, std::span<const Vertex> sources, Label start) {
  using Offer = std::pair<Label, Vertex>;
  const auto worse = [](const Offer& a, const Offer& b) { return LabelRule<Kind>::beats(b.first, a.first); };
  std::priority_queue<Offer, std::vector<Offer>, decltype(worse)> offers;
  std::vector<Label> labels(graph.vertex_count(), LabelRule<Kind>::unreached);
  const auto offer = [&](Vertex vertex, Label label) {
    if (!LabelRule<Kind>::beats(label, labels[vertex])) return;
    labels[vertex] = label;
    offers.emplace(label, vertex);
  };
  for (const Vertex source : sources) offer(source, start);
  while (!offers.empty()) {
    const auto [label, from] = offers.top();
    offers.pop();
    if (label != labels[from]) continue;
    for (std::uint32_t edge = graph.first_edge[from]; edge < graph.first_edge[from + 1]; ++edge)
      offer(graph.target[edge], LabelRule<Kind>::across(label, graph.passage.data(), edge));
  }
  return labels;
}

}  // namespace

std::vector<Label> search_serially(const Graph& graph, LabelKind kind, std::span<const Vertex> sources,
                                   Label start) {
  return with_label_kind(kind, [&]<LabelKind Kind>(std::integral_constant<LabelKind, Kind>) {
    if constexpr (Kind == LabelKind::Steps) {
      return count_steps(graph, sources, start);
    } else {
      return settle_times<Kind>(graph, sources, start);
    }
  });
}

GraphSearch::GraphSearch(Graph graph, Processor processor) : graph_(std::move(graph)) {
  if (!takes_gpu(processor, graph_.edge_count() >= edges_that_repay_a_gpu)) return;
  if constexpr (SPATE_WITH_CUDA) gpu_.emplace(graph_);
}

std::vector<Label> GraphSearch::run(LabelKind kind, std::span<const Vertex> sources, Label start) {
  if constexpr (SPATE_WITH_CUDA) {
    if (gpu_) {
      gpu_->run(kind, sources, start);
      return gpu_->labels();
    }
  }
  return search_serially(graph_, kind, sources, start);
}

}  // namespace spate
