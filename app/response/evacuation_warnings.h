#pragma once

#include "app/response/evacuation.h"

namespace spate {

/// A sentence for each kind of trouble with the roads and places, naming the cause and the remedy.
std::vector<std::string> evacuation_warnings(const Evacuation& evacuation, const Scenario& scenario);

}  // namespace spate
