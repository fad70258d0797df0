#include "app/commands/command.h"

#include <iostream>

namespace spate {

void CommonOptions::say(const std::string& message) const {
  if (!quiet) std::cerr << message << '\n';
}

}  // namespace spate
