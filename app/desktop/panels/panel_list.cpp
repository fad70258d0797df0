#include "app/desktop/panels/panel_list.h"

#include "app/desktop/panels/breach_panel.h"
#include "app/desktop/panels/defence_panel.h"
#include "app/desktop/panels/ensemble_panel.h"
#include "app/desktop/panels/evacuation_panel.h"
#include "app/desktop/panels/performance_panel.h"
#include "app/desktop/panels/plots_panel.h"
#include "app/desktop/panels/scenario_panel.h"
#include "app/desktop/panels/study_panel.h"
#include "app/desktop/panels/view_panel.h"

namespace spate {
namespace {

template <class Panel>
QWidget* make_panel(Workspace& workspace) {
  return new Panel(workspace);
}

}  // namespace

std::vector<PanelEntry> panel_list() {
  return {
      {"Scenario", make_panel<ScenarioPanel>, Qt::LeftDockWidgetArea},
      {"View", make_panel<ViewPanel>, Qt::LeftDockWidgetArea},
      {"Performance", make_panel<PerformancePanel>, Qt::LeftDockWidgetArea},
      {"Breach", make_panel<BreachPanel>},
      {"Plots", make_panel<PlotsPanel>},
      {"Study", make_panel<StudyPanel>},
      {"Ensemble", make_panel<EnsemblePanel>},
      {"Evacuate", make_panel<EvacuationPanel>},
      {"Defend", make_panel<DefencePanel>},
  };
}

}  // namespace spate
