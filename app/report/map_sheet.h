#pragma once

#include "app/report/report.h"

namespace spate {

bool suits_landscape(const MapSheet& sheet);

/// The map, and below it the legend, the compass and the title block. The painter has 96 units to the inch.
void paint_map_sheet(QPainter& painter, const QRectF& area, const MapSheet& sheet);

}  // namespace spate
