#pragma once

#include <string>
#include <string_view>

namespace spate {

bool is_url(std::string_view name);

/// Stands before each of GDAL's ways to the network. `start_gdal` calls it once the drivers are registered.
void install_network_gate();

/// Throws NetworkRefused if the gate has turned this thread away since it last forgot or threw.
void throw_if_network_was_refused(const std::string& file);
void forget_refused_address();

}  // namespace spate
