#pragma once

#include <span>
#include <string_view>

namespace spate {

/// A file built into the program by `spate_embed` (resources/cmake/Embed.cmake).
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace spate
