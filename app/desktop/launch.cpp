#include "app/desktop/launch.h"

#include <QApplication>
#include <QOpenGLContext>
#include <clocale>

#include "app/desktop/main_window.h"
#include "app/desktop/menus/file_actions.h"
#include "app/desktop/panels/performance_panel.h"
#include "app/desktop/view/flood_view.h"
#include "app/desktop/widgets/theme.h"
#include "app/scenario/scenario_file.h"

namespace spate {
namespace {

constexpr auto remedy_without_window = "`spate run` simulates and `spate render` draws without one";

void require_display() {
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
    if (!qEnvironmentVariableIsEmpty(variable)) return;
  }
  throw std::runtime_error(std::string("there is no display to open the window on; ") +
                           remedy_without_window);
}

void require_opengl() {
  QOpenGLContext context;
  if (context.create() && context.format().version() >= std::pair(3, 3)) return;
  throw std::runtime_error(
      std::string(
          "the window needs OpenGL 3.3; update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1. ") +
      remedy_without_window);
}

}  // namespace

void run_window(const WindowOptions& options) {
  choose_kernel(options.kernel);
  Scenario scenario = options.file.empty() ? demo_to_breach(options.overrides)
                                           : open_scenario_or_terrain(options.file, options.overrides);
  require_display();

  QCoreApplication::setOrganizationName("spate");
  QCoreApplication::setApplicationName("spate");
  QGuiApplication::setDesktopFileName("spate");
  QSurfaceFormat::setDefaultFormat(FloodView::surface_format(options.vsync && vsync_wanted()));
  int argument_count = 1;
  char program[] = "spate";
  char* arguments[] = {program, nullptr};
  const QApplication application(argument_count, arguments);
  std::setlocale(LC_NUMERIC, "C");  // Qt has taken the user's, in which C libraries may misread "0.035"
  require_opengl();
  apply_theme();

  Workspace workspace(options.kernel, options.threads);
  MainWindow window(workspace);
  window.show();
  window.files().adopt(std::move(scenario), options.file);
  QApplication::exec();
}

}  // namespace spate
