#pragma once

#include <cstdint>
#include <vector>

namespace spate {

using Vertex = std::uint32_t;

/// Hundredths of a second. Whole numbers make the CPU's and the GPU's answers identical.
using Ticks = std::int32_t;
inline constexpr Ticks ticks_a_second = 100;
/// The closing time of a road that stays open: 124 days.
inline constexpr Ticks end_of_time = 1 << 30;

/// Rounds to ticks. Infinity becomes `end_of_time`.
Ticks to_ticks(double seconds);
/// Times in the second half of `end_of_time` differ from it only by a drive, and become infinity.
double to_seconds(Ticks time);

struct Passage {
  Ticks travel = 1;            // at least 1
  Ticks closes = end_of_time;  // a vehicle must be off the road by then
};

/// A directed graph in compressed rows.
struct Graph {
  std::vector<std::uint32_t> first_edge{0};  // one a vertex, and one more
  std::vector<Vertex> target;                // one an edge
  std::vector<Passage> passage;              // one an edge; may be empty if only steps are counted

  std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(first_edge.size() - 1); }
  std::size_t edge_count() const { return target.size(); }
};

}  // namespace spate
