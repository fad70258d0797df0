#pragma once

#include "app/response/road_network.h"
#include "solver/response/road_graph.h"

namespace spate {

/// A road network with its closing times, ready to be searched. The network must outlive it.
class RoadRoutes {
 public:
  RoadRoutes(const RoadNetwork& network, const std::vector<double>& closing_times, Processor processor);

  RoadGraph& graph() { return graph_; }
  Polyline line_of(const Route& route) const;
  double seconds_along(const Route& route) const;

 private:
  std::vector<Link> make_links(const std::vector<double>& closing_times);

  const RoadNetwork& network_;
  std::vector<std::size_t> stretch_of_;  // each link
  std::vector<bool> is_reversed_;
  RoadGraph graph_;
};

}  // namespace spate
