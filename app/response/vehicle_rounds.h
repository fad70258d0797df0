#pragma once

#include <span>

#include "app/response/evacuation.h"
#include "app/response/road_routes.h"

namespace spate {

/// Fills in each of the evacuation's rounds, and when each place is warned. `anchors` has one entry a
/// vehicle.
void send_vehicles(Evacuation& evacuation, RoadRoutes& routes, const std::vector<VehicleSpec>& vehicles,
                   std::span<const std::optional<Vertex>> anchors, const ResponseOptions& options);

}  // namespace spate
