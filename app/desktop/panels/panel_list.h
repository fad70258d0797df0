#pragma once

#include <QString>
#include <functional>
#include <vector>

class QWidget;

namespace spate {

class Workspace;

/// A docked panel. The window gives it a scroll area, a tab and an entry in the View menu.
struct PanelEntry {
  QString title;
  std::function<QWidget*(Workspace&)> make;
  Qt::DockWidgetArea area = Qt::RightDockWidgetArea;
};

/// Every panel, in the order of their tabs.
std::vector<PanelEntry> panel_list();

}  // namespace spate
