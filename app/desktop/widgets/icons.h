#pragma once

#include <QIcon>

namespace spate {

enum class Glyph {
  Open,
  Save,
  Undo,
  Redo,
  Look,
  Dam,
  Fill,
  Breach,
  Levee,
  Gauge,
  Section,
  Inflow,
  Play,
  Pause,
  Reset,
  Map,
  Film,
  Study,
  Close
};

/// Drawn as lines in the palette's colours, so it is sharp on every screen.
QIcon icon(Glyph glyph);

}  // namespace spate
