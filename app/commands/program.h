#pragma once

namespace spate {

/// Runs the command line and returns the exit status: 0 done, 2 bad input, 1 anything else.
int run_program(int argc, char** argv);

}  // namespace spate
