#pragma once

#include <filesystem>

#include "app/response/defence_study.h"
#include "app/response/evacuation.h"

namespace spate {

/// The study's report, followed by who is cut off and whom to warn first.
void write_evacuation_report(const std::filesystem::path& file, const Evacuation& evacuation,
                             const Scenario& scenario, const Model& model);

/// The study's report, followed by what to build. Options from a CSV have no `model`, and get only that part.
void write_defence_report(const std::filesystem::path& file, const DefenceStudy& study,
                          const Scenario& scenario, const Model* model);

}  // namespace spate
