#pragma once

#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace spate {

/// Flags that every command takes. They are filled in before a command's callback runs.
struct CommonOptions {
  std::string kernel = "auto";
  int threads = 0;
  std::vector<std::string> overrides;  // table.key=value
  bool json = false;
  bool quiet = false;

  /// Writes a line to stderr, unless `quiet`.
  void say(const std::string& message) const;
};

// Each adds its subcommand, whose callback throws on failure.
/// `spate [FILE]`, which runs when no subcommand is named.
void add_window_command(CLI::App& app, const CommonOptions& common);
void add_run_command(CLI::App& app, const CommonOptions& common);
void add_bench_command(CLI::App& app, const CommonOptions& common);
void add_validate_command(CLI::App& app, const CommonOptions& common);
void add_breach_command(CLI::App& app, const CommonOptions& common);
void add_ensemble_command(CLI::App& app, const CommonOptions& common);
void add_evacuate_command(CLI::App& app, const CommonOptions& common);
void add_defend_command(CLI::App& app, const CommonOptions& common);
void add_render_command(CLI::App& app, const CommonOptions& common);

}  // namespace spate
