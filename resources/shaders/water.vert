// The water's height comes from the vertex buffer. Clipping where the depth runs out draws the shoreline.

layout(location = 0) in vec4 place;  // x, y, bed, depth
layout(location = 1) in vec4 flow;   // u, v, and the surface's slope
layout(location = 2) in float value;

uniform float visible_depth;  // m

out vec3 position;
centroid out float depth;
centroid out vec2 velocity;
centroid out vec2 slope;
centroid out vec2 layer;

void main() {
  position = vec3(place.xy, (place.z + place.w) * exaggeration);
  depth = place.w;
  velocity = flow.xy;
  slope = flow.zw;
  layer = weighted(value);
  gl_ClipDistance[0] = place.w - visible_depth;
  gl_Position = to_clip * vec4(position, 1.0);
}
