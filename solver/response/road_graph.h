#pragma once

#include <span>
#include <vector>

#include "solver/response/graph_search.h"

namespace spate {

/// One direction of a road.
struct Link {
  Vertex from = 0;
  Vertex to = 0;
  Passage passage;
};

/// Positions in the list of links, in driving order.
using Route = std::vector<std::uint32_t>;

/// Questions about roads that close. Each search gives one time a vertex; test it with `is_reached`.
class RoadGraph {
 public:
  RoadGraph(Vertex vertex_count, std::vector<Link> links, Processor processor);

  const std::vector<Link>& links() const { return links_; }
  bool on_gpu() const { return forward_.on_gpu(); }

  /// When the last way to any of `safe` closes.
  std::vector<Ticks> cut_off_times(std::span<const Vertex> safe);
  /// The last time to set out and be off every road before it closes. Where a way stays open, this is
  /// `end_of_time` less the quickest such drive.
  std::vector<Ticks> latest_departures(std::span<const Vertex> safe);
  std::vector<Ticks> earliest_arrivals(Vertex from, Ticks departure);

  /// The route that allows the latest departure. Empty on safe ground, and where there is no way.
  Route escape_route(Vertex from, std::span<const Ticks> latest_departures) const;
  /// The route that gives the earliest arrival. Empty at the start, and where there is no way.
  Route quickest_route(Vertex to, std::span<const Ticks> earliest_arrivals) const;

 private:
  std::vector<Link> links_;
  std::vector<std::uint32_t> forward_link_;  // the link behind each edge
  std::vector<std::uint32_t> backward_link_;
  GraphSearch forward_;
  GraphSearch backward_;
};

}  // namespace spate
