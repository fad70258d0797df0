#pragma once

#include <functional>
#include <string>

#include "solver/core/progress.h"
#include "solver/response/processor.h"

namespace spate {

struct ResponseOptions {
  std::string kernel = "auto";                 // for the floods
  Processor processor = Processor::Automatic;  // for searching and optimising
  Progress progress;                           // returning false throws Cancelled
};

}  // namespace spate
