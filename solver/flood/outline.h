#pragma once

#include <cstdint>
#include <vector>

#include "solver/flood/setup.h"
#include "solver/stepping/fixtures.h"

namespace spate {

struct RuledFace {
  Face face;
  FaceRule rule;
};

/// The shape of the domain: which cells are in it, and what lies beyond each part of its border.
class Outline {
 public:
  explicit Outline(const FloodSetup& setup);

  const Grid& grid() const { return inside_.grid(); }
  bool contains(Cell cell) const { return grid().contains(cell) && inside_[cell] != 0; }
  double area() const { return area_; }
  /// The faces on open and fixed-level edges. Walls need no rule.
  const std::vector<RuledFace>& edge_faces() const { return edge_faces_; }
  /// The deepest water held beyond a fixed-level edge, in m.
  float deepest_held() const { return deepest_held_; }
  /// `Domain::swept` before any cell is made special.
  const std::vector<std::uint32_t>& inside_bits() const { return inside_bits_; }

 private:
  void find_edge_faces(const FloodSetup& setup);
  void add_edge_face(const FloodSetup& setup, Cell cell, Cell beyond);

  Raster<std::uint8_t> inside_;
  std::vector<std::uint32_t> inside_bits_;
  std::vector<RuledFace> edge_faces_;
  double area_ = 0;
  float deepest_held_ = 0;
};

}  // namespace spate
