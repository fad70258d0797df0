#include "app/study/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <iostream>
#include <memory>

#include "app/geo/units.h"

namespace spate {
namespace {

constexpr const char* erase_line = "\r\033[K";

std::atomic<bool> stop_requested = false;

void request_stop(int signal) {
  // Schedulers and `timeout` send their signal twice, so only a person's second Ctrl-C ends the program.
  if (stop_requested.exchange(true) && signal == SIGINT && isatty(STDERR_FILENO) != 0) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

ProgressLine::ProgressLine(std::string label, bool quiet)
    : label_(std::move(label)), quiet_(quiet), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (drawn_ && on_terminal_) std::cerr << erase_line;
}

bool ProgressLine::update(double share) {
  using namespace std::chrono_literals;
  const Clock::time_point now = Clock::now();
  if (!first_share_) first_share_ = share;
  if (!quiet_ && now - shown_ >= (on_terminal_ ? 200ms : 10s)) {
    std::string line = fmt::format("{} {:3.0f}%", label_, std::floor(100 * share));
    if (const double gained = share - *first_share_; gained > 0.01) {
      const double elapsed = std::chrono::duration<double>(now - started_).count();
      line += fmt::format(", about {} left", format_duration(std::ceil(elapsed * (1 - share) / gained)));
    }
    std::cerr << (on_terminal_ ? erase_line + line : line + '\n');
    shown_ = now;
    drawn_ = true;
  }
  return !InterruptGuard::interrupted();
}

StagedProgress staged_progress_line(bool quiet) {
  return [quiet, shown = std::string(), line = std::shared_ptr<ProgressLine>()](const std::string& stage,
                                                                                double share) mutable {
    if (!line || stage != shown) line = std::make_shared<ProgressLine>(stage, quiet);
    shown = stage;
    return line->update(share);
  };
}

InterruptGuard::InterruptGuard() {
  stop_requested = false;
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, request_stop);
}

InterruptGuard::~InterruptGuard() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
}

bool InterruptGuard::interrupted() { return stop_requested; }

}  // namespace spate
