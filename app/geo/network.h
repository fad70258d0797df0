#pragma once

#include "solver/core/error.h"

namespace spate {

/// An input lies on the network, and the user has not agreed to that. The window may ask and try again.
class NetworkRefused : public InputError {
 public:
  using InputError::InputError;
};

/// Until this is turned on nothing reaches the network, not even through a file that points at a URL.
void allow_network(bool allowed);
bool network_allowed();

}  // namespace spate
