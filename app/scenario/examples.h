#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/scenario/scenario.h"

namespace spate {

/// A scenario that is built into the program. Its files keep working in a copy saved elsewhere.
struct Example {
  std::string title;
  std::filesystem::path file;  // for `load_scenario`
  bool downloads = false;      // its terrain comes from the network
};

/// The examples that need no data from the user, with the demo first.
std::vector<Example> bundled_examples();

/// The demo, with its breach. Clear `breaches` to leave the dam for the user to breach.
Scenario demo_scenario(const std::vector<std::string>& overrides = {});

}  // namespace spate
