#pragma once

#include <cstdint>

namespace spate {

/// sRGB, with opacity.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
  bool operator==(const Colour&) const = default;
};

/// Colour maps whose lightness changes in even steps, so that they read in grey and to colour-blind eyes.
enum class Palette {
  Water,      // pale aqua to deep violet
  Heat,       // pale yellow through red to dark purple
  Urgency,    // dark red to pale yellow, for times: the soonest is the strongest
  Hazard,     // six classes, H1 to H6
  Likelihood  // pale pink to dark indigo
};

/// What a scale's values are, which decides the legend's units.
enum class ScaleKind { Length, Speed, Time, Share, HazardClass };

/// Turns values in SI units into colours. Values beyond either end take that end's colour.
struct ColourScale {
  Palette palette = Palette::Water;
  ScaleKind kind = ScaleKind::Length;
  float low = 0;
  float high = 10;
  bool square_root = false;  // gives more of the colours to small values

  /// From 0 at `low` to 1 at `high`.
  float share_of(float value) const;
  Colour colour_of(float value) const;
  bool operator==(const ColourScale&) const = default;
};

/// The colour a share of the way along a palette.
Colour palette_colour(Palette palette, float share);

}  // namespace spate
