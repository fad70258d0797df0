#include "app/commands/ensemble_bench.h"

#include <fmt/core.h>
#include <omp.h>

#include <map>

#include "app/ensemble/ensemble.h"
#include "app/scenario/examples.h"
#include "app/scenario/model.h"
#include "solver/core/error.h"
#include "solver/core/gpu.h"
#include "solver/ensemble/routing.h"

namespace spate {
namespace {

UncertainFlood uncertain_demo(const Scenario& demo) {
  return uncertain_flood(demo, build_model(demo, load_terrain(demo)));
}

BenchTable rate_table(std::string title) {
  return {std::move(title), {"stage", "path", "count", "wall_s", "count_per_s", "speed_up"}, {}};
}

/// Adds a stage's row for the CPU and, if there is one, the GPU. `time` gives the count done and the seconds.
void compare_paths(BenchTable& table, const std::string& stage,
                   const std::function<std::pair<long long, double>(Memory)>& time) {
  const auto [count, wall] = time(Memory::Host);
  table.rows.push_back(
      {stage, fmt::format("CPU, {} threads", omp_get_max_threads()), count, wall, count / wall, 1.0});
  if (!gpu_status().usable) return;
  const auto [gpu_count, gpu_wall] = time(Memory::Device);
  const double rate = gpu_count / gpu_wall;
  table.rows.push_back({stage, gpu_status().name, gpu_count, gpu_wall, rate, rate / (count / wall)});
}

std::vector<BenchTable> bench_sampling(const BenchRequest& request) {
  const long long count = request.size > 0 ? request.size : 10'000'000;
  if (count > max_ensemble_samples)
    throw InputError(fmt::format("--size: use at most {}", max_ensemble_samples));
  const int repeat = request.repeat > 0 ? request.repeat : 3;
  const UncertainFlood flood = uncertain_demo(demo_scenario(request.common.overrides));

  BenchTable table = rate_table("Possible breaches of the demo's dam");
  std::map<Memory, Buffer<BreachSample>> samples;
  compare_paths(table, "sampling", [&](Memory memory) {
    const auto draw = [&] { samples[memory] = sample_breaches(flood.space(), 1, count, memory); };
    return std::pair(count, median_seconds(repeat, draw));
  });
  compare_paths(table, "routing", [&](Memory memory) {
    return std::pair(count, median_seconds(repeat, [&] { route_breaches(flood.pool(), samples[memory]); }));
  });
  return {table};
}

void run_and_reduce(const UncertainFlood& flood, const std::vector<Member>& members,
                    const std::string& kernel) {
  ThreadCrew crew = make_crew(flood, {.kernel = kernel}, members.size());
  Reduction reduction(flood.setup(), members.size());
  reduce_members(members, std::array<Crew*, 1>{&crew}, reduction, [](std::size_t) { return true; });
  if (!reduction.failures.empty())
    throw std::runtime_error("a member failed: " + reduction.failures.begin()->second);
}

std::vector<BenchTable> bench_members(const BenchRequest& request) {
  const Scenario demo = demo_scenario(request.common.overrides);
  const UncertainFlood flood = uncertain_demo(demo);
  const long long wanted = request.size > 0 ? request.size : 1000;

  BenchTable table = rate_table("Members of the demo's ensemble; the CPU runs at most three a thread");
  compare_paths(table, "members", [&](Memory memory) {
    EnsembleSettings settings = demo.ensemble;
    settings.members = memory == Memory::Device ? wanted : std::min(wanted, 3LL * omp_get_max_threads());
    const std::vector<Member> members = plan_ensemble(flood, settings, memory).members;
    const auto run = [&] { run_and_reduce(flood, members, memory == Memory::Device ? "sparse" : "simd"); };
    return std::pair<long long, double>(settings.members, median_seconds(std::max(1, request.repeat), run));
  });
  return {table};
}

}  // namespace

std::vector<BenchCase> ensemble_bench_cases() {
  return {{"sampling", bench_sampling}, {"members", bench_members}};
}

}  // namespace spate
