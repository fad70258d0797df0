// A layer's colours. They take no light and no haze, so that they are exactly the legend's.

const int paints_nothing = 0, paints_depth = 1, paints_speed = 2, paints_value = 3;

uniform int painted;
uniform sampler2D palette;
uniform vec2 scale_range;
uniform bool scale_square_root;

vec3 layer_colour(float value) {
  float share = clamp((value - scale_range.x) / max(scale_range.y - scale_range.x, 1e-20), 0.0, 1.0);
  if (scale_square_root) share = sqrt(share);
  float entries = float(textureSize(palette, 0).x);
  return texelFetch(palette, ivec2(share * (entries - 1.0) + 0.5, 0), 0).rgb;
}
