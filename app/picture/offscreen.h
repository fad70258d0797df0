#pragma once

namespace spate {

/// Lets QPainter write text in a program that has no window. Does nothing if Qt has started.
/// Call it from the main thread.
void start_qt_offscreen();

}  // namespace spate
