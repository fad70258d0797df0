#include "app/commands/response_command.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "app/commands/bench_table.h"

namespace spate {

void add_response_flags(CLI::App& command, ResponseFlags& flags, const std::string& input_help) {
  command.add_option("input", flags.input, input_help)->required();
  command.add_option("-o,--output", flags.folder, "The folder for the results")->required();
  const auto choose = [&flags](const std::string& name) {
    flags.processor = name == "cpu" ? Processor::Cpu : name == "gpu" ? Processor::Gpu : Processor::Automatic;
  };
  command
      .add_option_function<std::string>("--search-on", choose,
                                        "Where to search (default: whichever is faster)")
      ->check(CLI::IsMember({"auto", "cpu", "gpu"}));
  command.add_flag("--report", flags.report, "Also write report.pdf");
}

bool writes_report(bool asked, const CommonOptions& common) {
  constexpr bool can_draw = SPATE_WITH_DESKTOP;
  if (asked && !can_draw) common.say("Warning: this build has no Qt, so it writes no report.");
  return asked && can_draw;
}

void print_table(const std::string& title, const WordTable& table) {
  if (table.rows.empty()) return;
  BenchTable text{title, table.header, {}};
  for (const std::vector<std::string>& row : table.rows) text.rows.emplace_back(row.begin(), row.end());
  std::cout << to_text(text) << '\n';
}

}  // namespace spate
