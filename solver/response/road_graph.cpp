#include "solver/response/road_graph.h"

#include <algorithm>
#include <numeric>

namespace spate {
namespace {

std::vector<std::uint32_t> links_sorted_by(const std::vector<Link>& links, Vertex Link::* end) {
  std::vector<std::uint32_t> order(links.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t link) { return links[link].*end; });
  return order;
}

Graph graph_of(Vertex vertex_count, const std::vector<Link>& links, const std::vector<std::uint32_t>& order,
               Vertex Link::* tail, Vertex Link::* head) {
  Graph graph;
  graph.first_edge.resize(vertex_count + 1);
  for (const std::uint32_t link : order) {
    ++graph.first_edge[links[link].*tail + 1];
    graph.target.push_back(links[link].*head);
    graph.passage.push_back(links[link].passage);
  }
  std::partial_sum(graph.first_edge.begin(), graph.first_edge.end(), graph.first_edge.begin());
  return graph;
}

/// Follows the edges that explain each label back to a source of the search. Every edge takes time, so
/// the walk cannot loop; taking the first such edge makes it the same after any processor.
template <LabelKind Kind>
Route retrace(const Graph& towards_source, const std::vector<std::uint32_t>& link_of, Vertex vertex,
              std::span<const Ticks> labels) {
  Route route;
  if (!is_reached(labels[vertex])) return route;
  std::uint32_t edge = towards_source.first_edge[vertex];
  while (edge < towards_source.first_edge[vertex + 1]) {
    const Vertex next = towards_source.target[edge];
    if (is_reached(labels[next]) &&
        LabelRule<Kind>::across(labels[next], towards_source.passage.data(), edge) == labels[vertex]) {
      route.push_back(link_of[edge]);
      vertex = next;
      edge = towards_source.first_edge[vertex];
    } else {
      ++edge;
    }
  }
  return route;
}

}  // namespace

RoadGraph::RoadGraph(Vertex vertex_count, std::vector<Link> links, Processor processor)
    : links_(std::move(links)),
      forward_link_(links_sorted_by(links_, &Link::from)),
      backward_link_(links_sorted_by(links_, &Link::to)),
      forward_(graph_of(vertex_count, links_, forward_link_, &Link::from, &Link::to), processor),
      backward_(graph_of(vertex_count, links_, backward_link_, &Link::to, &Link::from), processor) {}

std::vector<Ticks> RoadGraph::cut_off_times(std::span<const Vertex> safe) {
  return backward_.run(LabelKind::CutOff, safe, end_of_time);
}

std::vector<Ticks> RoadGraph::latest_departures(std::span<const Vertex> safe) {
  return backward_.run(LabelKind::LatestDeparture, safe, end_of_time);
}

std::vector<Ticks> RoadGraph::earliest_arrivals(Vertex from, Ticks departure) {
  return forward_.run(LabelKind::EarliestArrival, {&from, 1}, departure);
}

Route RoadGraph::escape_route(Vertex from, std::span<const Ticks> latest_departures) const {
  return retrace<LabelKind::LatestDeparture>(forward_.graph(), forward_link_, from, latest_departures);
}

Route RoadGraph::quickest_route(Vertex to, std::span<const Ticks> earliest_arrivals) const {
  Route route = retrace<LabelKind::EarliestArrival>(backward_.graph(), backward_link_, to, earliest_arrivals);
  std::ranges::reverse(route);
  return route;
}

}  // namespace spate
