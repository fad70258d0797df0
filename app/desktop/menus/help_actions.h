#pragma once

class QMenu;

namespace spate {

void add_help_actions(QMenu& menu);

}  // namespace spate
