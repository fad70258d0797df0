#include "app/response/road_closure.h"

#include <algorithm>
#include <unordered_map>

namespace spate {
namespace {

/// Whether a bridge that ends at each vertex comes to land there, and does not run on as another span.
std::vector<bool> bridge_landings(const RoadNetwork& network) {
  std::vector<int> spans(network.vertices.size());
  std::vector<bool> lands(network.vertices.size());
  for (const Stretch& stretch : network.stretches) {
    for (const Vertex end : {stretch.from, stretch.to}) {
      if (network.is_bridge(stretch)) {
        ++spans[end];
      } else {
        lands[end] = true;
      }
    }
  }
  for (std::size_t vertex = 0; vertex < lands.size(); ++vertex)
    lands[vertex] = lands[vertex] || spans[vertex] == 1;
  return lands;
}

std::vector<Cell> cells_that_close(const RoadNetwork& network, const Stretch& stretch,
                                   const std::vector<bool>& lands, const Grid& grid) {
  if (!network.is_bridge(stretch)) return cells_along(grid, stretch.line);
  std::vector<Cell> cells;
  for (const Vertex end : {stretch.from, stretch.to}) {
    const std::optional<Cell> cell = grid.cell_at(network.vertices[end]);
    if (cell && lands[end]) cells.push_back(*cell);
  }
  return cells;
}

}  // namespace

RoadWatch::RoadWatch(const RoadNetwork& network, const FloodSetup& setup)
    : groups_(network.stretches.size() + network.vertices.size()) {
  const std::vector<bool> lands = bridge_landings(network);
  const std::vector<Vertex> bridge_at = connected_pieces(network, true);
  std::unordered_map<std::size_t, std::size_t> watched;
  for (const Stretch& stretch : network.stretches) {
    group_of_.push_back(network.is_bridge(stretch) ? network.stretches.size() + bridge_at[stretch.from]
                                                   : group_of_.size());
    Group& group = groups_[group_of_.back()];
    for (const Cell cell : cells_that_close(network, stretch, lands, setup.grid())) {
      if (std::isnan(setup.bed[cell])) continue;
      if (!setup.depth.empty() && setup.depth[cell] >= closing_depth) {
        group.starts_under_water = stretch.road.has_value();
        continue;
      }
      const auto [entry, is_new] = watched.try_emplace(setup.bed.index(cell), cells_.size());
      if (is_new) cells_.push_back(cell);
      group.cells.push_back(entry->second);
    }
  }
}

std::vector<double> RoadWatch::closing_times(const std::vector<double>& unsafe_times) const {
  std::vector<double> times;
  times.reserve(group_of_.size());
  for (const std::size_t group : group_of_) {
    double time = groups_[group].starts_under_water ? from_the_start : never;
    for (const std::size_t cell : groups_[group].cells) time = std::min(time, unsafe_times[cell]);
    times.push_back(time);
  }
  return times;
}

}  // namespace spate
