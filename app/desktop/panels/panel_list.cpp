#include "app/desktop/panels/panel_list.h"

namespace spate {

std::vector<PanelEntry> panel_list() {
  std::vector<PanelEntry> panels;
  return panels;
}

}  // namespace spate
