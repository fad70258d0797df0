#include "render/scene/patches.h"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>

namespace spate {
namespace {

/// The lowest and highest heights in scene space. Water may stand above the highest ground.
std::pair<double, double> height_range(const Ground& ground, const Lens& lens) {
  const double headroom = std::min(300.0, std::max(ground.grid().width(), ground.grid().height()));
  return {(ground.base() - 1) * lens.camera.exaggeration,
          (ground.highest() + headroom) * lens.camera.exaggeration};
}

/// A quadtree over the lattice, whose nodes split while they look too coarse.
class PatchTree {
 public:
  PatchTree(const Ground& ground, const Lens& lens, double quad_share)
      : ground_(ground),
        lens_(lens),
        matrix_(scene_matrix(ground, lens)),
        quad_share_(quad_share),
        end_{ground.grid().nx + 2 * lattice_margin - 1, ground.grid().ny + 2 * lattice_margin - 1} {
    const auto patches_across =
        static_cast<unsigned>(std::max(end_.i, end_.j) + patch_quads - 1) / patch_quads;
    root_.stride = static_cast<int>(std::bit_ceil(patches_across));
  }

  std::vector<Patch> leaves() const {
    std::vector<Patch> found;
    collect(root_, found);
    return found;
  }

 private:
  static int span(const Patch& patch) { return patch.stride * patch_quads; }

  static Patch quarter(const Patch& patch, bool east, bool north) {
    const int half = span(patch) / 2;
    return {.i = patch.i + (east ? half : 0), .j = patch.j + (north ? half : 0), .stride = patch.stride / 2};
  }

  double metres(int lattice) const { return (lattice - lattice_margin + 0.5) * ground_.grid().cell_size; }

  bool splits(const Patch& patch) const {
    if (patch.stride == 1) return false;
    const Point nearest{std::clamp(lens_.eye.x, metres(patch.i), metres(patch.i + span(patch))),
                        std::clamp(lens_.eye.y, metres(patch.j), metres(patch.j + span(patch)))};
    const double away = lens_.camera.top_down
                            ? lens_.camera.distance
                            : glm::distance(lens_.eye, lens_.in_scene(ground_.position(nearest)));
    return patch.stride * ground_.grid().cell_size > quad_share_ * 2 * half_field * away;
  }

  bool in_view(const Patch& patch) const {
    const auto [bottom, top] = height_range(ground_, lens_);
    unsigned all_beyond = 0b1111;  // one bit for each side of the picture
    for (const int i : {patch.i, patch.i + span(patch)}) {
      for (const int j : {patch.j, patch.j + span(patch)}) {
        for (const double z : {bottom, top}) {
          const glm::dvec4 p = matrix_ * glm::dvec4(metres(i), metres(j), z, 1);
          all_beyond &=
              (p.x < -p.w ? 1 : 0) | (p.x > p.w ? 2 : 0) | (p.y < -p.w ? 4 : 0) | (p.y > p.w ? 8 : 0);
        }
      }
    }
    return all_beyond == 0;
  }

  /// The stride along the side that `patch` shares with whatever holds the lattice point (i, j).
  int shared_stride(const Patch& patch, int i, int j) const {
    if (i < 0 || j < 0 || i >= end_.i || j >= end_.j) return patch.stride;
    Patch node = root_;
    while (node.stride > patch.stride && splits(node)) {
      node = quarter(node, i >= node.i + span(node) / 2, j >= node.j + span(node) / 2);
    }
    return node.stride;
  }

  void collect(Patch patch, std::vector<Patch>& found) const {
    if (patch.i >= end_.i || patch.j >= end_.j || !in_view(patch)) return;
    if (splits(patch)) {
      const bool east = lens_.eye.x > metres(patch.i + span(patch) / 2);
      const bool north = lens_.eye.y > metres(patch.j + span(patch) / 2);
      for (const bool y : {north, !north}) {
        for (const bool x : {east, !east}) collect(quarter(patch, x, y), found);
      }
      return;
    }
    patch.west = shared_stride(patch, patch.i - 1, patch.j);
    patch.east = shared_stride(patch, patch.i + span(patch), patch.j);
    patch.south = shared_stride(patch, patch.i, patch.j - 1);
    patch.north = shared_stride(patch, patch.i, patch.j + span(patch));
    found.push_back(patch);
  }

  const Ground& ground_;
  const Lens& lens_;
  glm::dmat4 matrix_;
  double quad_share_;
  Cell end_;  // the last lattice point
  Patch root_;
};

}  // namespace

glm::dmat4 scene_matrix(const Ground& ground, const Lens& lens) {
  const auto [bottom, top] = height_range(ground, lens);
  return lens.matrix({0, 0, bottom}, {ground.grid().width(), ground.grid().height(), top});
}

std::vector<Patch> visible_patches(const Ground& ground, const Lens& lens, double quad_share) {
  return PatchTree(ground, lens, quad_share).leaves();
}

}  // namespace spate
