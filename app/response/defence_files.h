#pragma once

#include "app/geo/files.h"
#include "app/response/defence_study.h"

namespace spate {

/// Writes plans.csv and defences.json and, for a scenario, the simulated figures. The caller commits.
void write_defences(const StagedFolder& folder, const DefenceStudy& study);

/// The files whose ranks would mislead if an earlier study left them beside a later plans.csv.
std::vector<std::filesystem::path> simulated_defence_files();

std::string defences_json(const DefenceStudy& study);

}  // namespace spate
