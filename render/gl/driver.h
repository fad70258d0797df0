#pragma once

#include <string>

namespace spate::gl {

struct Driver {
  std::string device;
  bool is_software = false;
};

/// Loads OpenGL's functions for the current context. Throws GraphicsError if it is older than 3.3.
Driver load_driver();

}  // namespace spate::gl
