#pragma once

#include "solver/ensemble/members.h"
#include "solver/ensemble/sampling.h"
#include "solver/ensemble/uncertain_flood.h"

namespace spate {

/// What the samples show, and which of them to run in two dimensions.
struct EnsemblePlan {
  Rejections rejections;
  std::vector<Exceedance> exceedance;
  std::vector<Influence> ranking;
  std::vector<Member> members;
  double sampling_wall = 0;  // s
  double routing_wall = 0;   // s
};

/// Samples and routes on the processor that owns `memory`. Throws InputError, or Cancelled.
EnsemblePlan plan_ensemble(const UncertainFlood& flood, const EnsembleSettings& settings, Memory memory,
                           const StagedProgress& progress = {});

}  // namespace spate
