#pragma once

#include <algorithm>
#include <cstdlib>

#include "render/gl/headless.h"
#include "render/scene/renderer.h"

namespace spate::test {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;

  Colour at(ScreenPoint point) const {
    return pixels.at(static_cast<int>(point.y * height) * width + static_cast<int>(point.x * width));
  }
};

/// The largest difference in any channel.
inline int difference(Colour a, Colour b) {
  return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

inline int count_differing(const Picture& a, const Picture& b, int tolerance = 0) {
  int count = 0;
  for (std::size_t k = 0; k < a.pixels.size(); ++k) count += difference(a.pixels[k], b.pixels[k]) > tolerance;
  return count;
}

/// A renderer with somewhere to draw.
struct Studio {
  static constexpr int width = 240;
  static constexpr int height = 180;
  static constexpr double aspect = static_cast<double>(width) / height;

  explicit Studio(const RendererOptions& options = {}) : renderer(options) {}

  Picture shoot(const Camera& camera, const Style& style = {}, float pixel_ratio = 1) {
    renderer.draw(camera, style, {context.framebuffer(), width, height, pixel_ratio});
    Picture picture{width, height, std::vector<Colour>(width * height)};
    context.read({reinterpret_cast<std::uint8_t*>(picture.pixels.data()), 4 * picture.pixels.size()});
    return picture;
  }

  HeadlessContext context{width, height};
  Renderer renderer;
};

/// 1 km square, with a V-shaped valley that runs north along x = 500 m and banks that rise 1 in 5.
inline Raster<float> v_valley() {
  return sample({100, 100, 10}, [](Point at) { return std::abs(at.x - 500) / 5; });
}

/// Water up to a level, flowing north, with its depth as its value.
inline std::shared_ptr<WaterFrame> water_to(const Raster<float>& bed, float level,
                                            Memory memory = Memory::Host, float speed = 0) {
  std::vector<WaterSample> samples;
  for (const float ground : bed.values()) {
    const float depth = ground < level ? level - ground : 0;
    samples.push_back({depth, 0, depth > 0 ? speed : 0, depth});
  }
  return std::make_shared<WaterFrame>(WaterFrame{.grid = bed.grid(), .samples = {memory, samples}});
}

inline Style showing(Layer layer) {
  Style style;
  style.show(layer);
  return style;
}

}  // namespace spate::test
