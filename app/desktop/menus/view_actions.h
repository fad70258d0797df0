#pragma once

#include "app/desktop/view/flood_view.h"

class QMenu;
class QToolBar;

namespace spate {

/// The layers, the map view, and the ways to find a place.
void add_view_actions(Workspace& workspace, FloodView& view, QMenu& menu, QToolBar& toolbar);

}  // namespace spate
