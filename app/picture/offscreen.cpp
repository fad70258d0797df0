#include "app/picture/offscreen.h"

#include <QGuiApplication>
#include <clocale>

namespace spate {

void start_qt_offscreen() {
  if (QCoreApplication::instance()) return;
  static char program[] = "spate", option[] = "-platform", platform[] = "offscreen";
  static char* arguments[] = {program, option, platform, nullptr};
  static int count = 3;
  // Never deleted: Qt's own static objects may be gone by the time that a static one would be.
  new QGuiApplication(count, arguments);
  std::setlocale(LC_NUMERIC, "C");  // Qt adopts the user's locale, whose decimal comma would reach files
}

}  // namespace spate
