#pragma once

#include <stdexcept>

namespace spate {

/// Something the user can mend. The message is one line naming the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user stopped the work.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace spate
