#pragma once

#include <string>
#include <string_view>

#include "app/scenario/scenario.h"

namespace spate {

/// An entry as messages and --set name it: `dam.0`, followed by its own name if it has one.
std::string entry_key(std::string_view table, std::size_t index, const std::string& name = {});

/// Throws InputError if keys contradict each other, or if one that another needs is missing.
void require_consistent(const Scenario& scenario);

}  // namespace spate
