#pragma once

// Fluxes at the edge of the domain, in a frame whose normal points outwards. A wall needs no rule: the bed
// outside stands far above the water.

#include "solver/scheme/flux.h"

namespace spate {

inline constexpr float wall_bed = 1e9f;  // m

/// The same flux seen with the axis reversed.
SPATE_HD Flux mirrored(const Flux& f) { return {-f.mass, f.high, f.low, -f.tangential}; }

/// How far the ground is taken to fall over the cell beyond an open edge, in m. Ground that falls towards the
/// edge goes on falling, which gives a channel its normal depth. Elsewhere the fall just balances friction.
SPATE_HD float fall_beyond_edge(const Side& inside, float bed_fall, float roughness, float cell_size) {
  if (bed_fall > 0) return bed_fall;
  const float outward = larger(inside.normal, 0);
  return cell_size * roughness / gravity * outward * outward * inverse_power<4>(larger(inside.h, dry_depth));
}

/// Lets water out and never in.
SPATE_HD Flux open_edge_flux(const Side& inside, float fall, int order) {
  const Side leaving{inside.h, larger(inside.normal, 0), inside.tangential};
  Flux flux = face_flux(leaving, leaving, -fall);
  if (order == 2) {
    // An edge cell has no slopes, so its inner face sees half the drop. That leaves the upstream
    // characteristic short of u·c·fall/2, which is made up here; without it a channel backs up by 6%.
    const float celerity = square_root(gravity * inside.h);
    flux.low -= 0.5f * smaller(leaving.normal, celerity) * celerity * smaller(fall, inside.h);
  }
  return flux;
}

/// Still water of a fixed depth lies beyond the edge.
SPATE_HD Flux level_edge_flux(const Side& inside, float depth_outside) {
  return face_flux(inside, {larger(depth_outside, 0), larger(inside.normal, 0), 0}, 0);
}

}  // namespace spate
