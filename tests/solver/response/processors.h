#pragma once

#include <rapidcheck.h>

#include "solver/response/processor.h"
#include "tests/support/support.h"

namespace spate {

/// Runs each test of a suite on the CPU, and on the GPU where there is one.
class OnEachProcessor : public ::testing::TestWithParam<Processor> {
 protected:
  void SetUp() override {
    if (GetParam() == Processor::Gpu) {
      SKIP_WITHOUT_GPU();
    }
  }
};

inline std::string processor_name(const ::testing::TestParamInfo<Processor>& info) {
  return info.param == Processor::Gpu ? "Gpu" : "Cpu";
}

/// Inside a property: a number from `low` to `high`, both included.
inline int any_from(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

}  // namespace spate

#define TEST_ON_EACH_PROCESSOR(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values(Processor::Cpu, Processor::Gpu), processor_name)
