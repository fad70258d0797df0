#pragma once

#include "app/desktop/view/view_captions.h"

class QMenu;
class QToolBar;

namespace spate {

/// Films, pictures of the view, and screenshots of the window.
void add_export_actions(Workspace& workspace, ViewCaptions& captions, QMenu& menu, QToolBar& toolbar);

}  // namespace spate
