#pragma once

#include <optional>

#include "app/scenario/scenario.h"

class QWidget;

namespace spate {

/// Asks for a place, and returns a new scenario whose terrain is the Copernicus DEM around it.
std::optional<Scenario> ask_for_download_area(QWidget& window);

}  // namespace spate
