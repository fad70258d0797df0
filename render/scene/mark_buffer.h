#pragma once

#include "render/gl/objects.h"
#include "render/scene/ground.h"
#include "render/scene/marks.h"

namespace spate {

/// Marks laid on the ground, as instances for `marks.vert`.
class MarkBuffer {
 public:
  MarkBuffer();

  void fill(const Marks& marks, const Ground& ground);
  void draw() const;

 private:
  gl::VertexArray layout_;
  gl::VertexBuffer instances_;
  int count_ = 0;
};

}  // namespace spate
