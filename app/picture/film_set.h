#pragma once

#include <QImage>

#include "app/picture/film.h"
#include "render/gl/headless.h"

namespace spate {

/// Draws a film's pictures with no window. Use it on the thread that makes it.
class FilmSet {
 public:
  FilmSet(const Raster<float>& bed, const Film& film, QSize size, const RendererOptions& options);

  /// Draws the scene, without writing, and waits for it.
  void draw(std::shared_ptr<const WaterFrame> water, const Camera& camera);
  /// The last scene, with its writing and this time on the clock.
  QImage develop(double time) const;
  const Renderer& renderer() const { return renderer_; }

 private:
  const Film& film_;
  QSize size_;
  float pixel_ratio_;
  HeadlessContext context_;
  Renderer renderer_;
  Camera camera_;
};

}  // namespace spate
