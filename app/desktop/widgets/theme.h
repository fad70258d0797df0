#pragma once

namespace spate {

/// Dark slate, so that the terrain and the water carry the colour. A widget's `role` property may be
/// "heading", "note" or, for the button that does a panel's main work, "primary".
void apply_theme();

}  // namespace spate
