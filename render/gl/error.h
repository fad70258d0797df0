#pragma once

#include <stdexcept>

namespace spate {

/// OpenGL is missing, too old or out of memory. The message gives the remedy.
class GraphicsError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace spate
