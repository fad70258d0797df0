#include "app/response/defence_study.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "app/study/study.h"
#include "solver/core/error.h"
#include "solver/flood/simulation.h"

namespace spate {
namespace {

/// Smaller rises are within what moving a levee by one cell would change.
constexpr double noticeable_rise = 0.05;  // m

/// What one flood does to the places, in an order that is the same for every flood.
using Harm = std::vector<PlaceOutcome>;

/// Floods the scenario behind one set of levees after another, and simulates none twice.
class LeveeTrials {
 public:
  LeveeTrials(const Scenario& scenario, const Terrain& terrain, std::vector<Place> places,
              const ResponseOptions& options)
      : scenario_(scenario),
        terrain_(terrain),
        places_(std::move(places)),
        options_(options),
        most_runs_(1 + scenario.plans.verify) {
    for (const DefenceSpec& defence : scenario.defences) most_runs_ += defence.heights.size();
  }

  StudyResults simulate(const PlanChoices& choices) {
    Scenario scenario = scenario_;
    std::ranges::move(levees_of(scenario.defences, choices), std::back_inserter(scenario.levees));
    const Model model = build_model(scenario, terrain_);
    Simulation simulation(model.setup, options_.kernel);
    const double share = 1 / static_cast<double>(most_runs_);
    const double done = share * static_cast<double>(harm_.size());
    if (!advance_with_progress(simulation, for_part(options_, done, done + share).progress))
      throw Cancelled();
    StudyResults results = gather_results(simulation, scenario, model, places_);
    std::ranges::sort(harm_[choices] = results.places, {}, [](const PlaceOutcome& outcome) {
      return std::tie(outcome.place.at.x, outcome.place.at.y, outcome.place.name, outcome.place.value);
    });
    return results;
  }

  CheckedPlan check(const PlanChoices& choices) {
    if (!harm_.contains(choices)) simulate(choices);
    const Harm& before = harm_.at(PlanChoices(choices.size()));
    const Harm& after = harm_.at(choices);
    CheckedPlan plan;
    for (std::size_t k = 0; k < before.size(); ++k) {
      const double added_damage = after[k].damage - before[k].damage;
      plan.benefit -= added_damage;
      if (after[k].reached() && after[k].max_depth > before[k].max_depth + noticeable_rise)
        plan.worsened.push_back({before[k].place, before[k].max_depth, after[k].max_depth, added_damage});
    }
    plan.benefit = std::round(plan.benefit * 100) / 100;
    std::ranges::stable_sort(plan.worsened, {}, [](const WorsenedPlace& place) {
      return std::pair(-place.added_damage, place.depth_before - place.depth_after);
    });
    return plan;
  }

 private:
  const Scenario& scenario_;
  const Terrain& terrain_;
  std::vector<Place> places_;
  const ResponseOptions& options_;
  std::size_t most_runs_;
  std::map<PlanChoices, Harm> harm_;
};

std::vector<Place> read_valued_places(const Scenario& scenario, const Model& model) {
  std::vector<Place> places = read_scenario_places(scenario, model);
  if (std::ranges::none_of(places, [](const Place& place) { return place.value > 0; }))
    throw InputError(scenario.source.name +
                     ": exposure.places gives no place a value, so there is no damage to avoid; "
                     "name a file with a value column");
  return places;
}

/// The sites with their lines and costs, but no benefits yet.
DefenceStudy lay_out_sites(const Scenario& scenario, const Model& model) {
  DefenceStudy study{.budget = scenario.plans.budget};
  const Projection projection(model.georeference, model.crs);
  for (const DefenceSpec& defence : scenario.defences) {
    const std::string name =
        defence.name.empty() ? fmt::format("Site {}", study.sites.size() + 1) : defence.name;
    const Polyline& line = study.lines.emplace_back(projection.to_local(defence.line));
    if (cells_along(model.setup.grid(), line).empty())
      throw InputError(fmt::format("{}: defence.line of {} misses the terrain; check its coordinates",
                                   scenario.source.name, name));
    DefenceSite& site = study.sites.emplace_back(DefenceSite{name, {{"none"}}});
    for (std::size_t k = 0; k < defence.heights.size(); ++k)
      site.options.push_back(
          {.name = fmt::format("{:g} m", defence.heights[k]), .cost = levee_cost(defence, k, length(line))});
  }
  return study;
}

}  // namespace

std::vector<LeveeSpec> levees_of(const std::vector<DefenceSpec>& defences, const PlanChoices& choices) {
  std::vector<LeveeSpec> levees;
  for (std::size_t site = 0; site < choices.size(); ++site) {
    const DefenceSpec& defence = defences[site];
    if (choices[site] > 0)
      levees.push_back(
          {.name = defence.name, .line = defence.line, .height = defence.heights[choices[site] - 1]});
  }
  return levees;
}

double levee_cost(const DefenceSpec& defence, std::size_t height_number, double length) {
  if (!defence.costs.empty()) return defence.costs.at(height_number);
  constexpr double top_width = 3;   // m
  constexpr double side_slope = 2;  // horizontal over vertical
  const double height = defence.heights[height_number];
  return std::round(
      length * (defence.cost_per_metre + defence.cost_per_m3 * height * (top_width + side_slope * height)));
}

DefenceStudy study_defences(const std::filesystem::path& options_file, const PlansSpec& plans,
                            const ResponseOptions& options) {
  DefenceStudy study{.sites = read_defence_sites(options_file), .budget = plans.budget};
  require_affordable(study.sites, study.budget, options_file.string());
  study.plans = rank_plans(study.sites, study.budget, plans.top, options);
  return study;
}

DefenceStudy study_defences(const Scenario& scenario, const Terrain& terrain,
                            const ResponseOptions& options) {
  if (scenario.defences.empty())
    throw InputError(scenario.source.name +
                     ": there is no [[defence]]; add one with a line and heights, or give a CSV of options");
  takes_gpu(options.processor, false);  // refuses a missing GPU before the long work
  const Model model = build_model(scenario, terrain);
  DefenceStudy study = lay_out_sites(scenario, model);
  require_affordable(study.sites, study.budget, scenario.source.name);

  LeveeTrials trials(scenario, terrain, read_valued_places(scenario, model), options);
  const PlanChoices nothing(study.sites.size());
  study.undefended = trials.simulate(nothing);
  for (std::size_t site = 0; site < study.sites.size(); ++site) {
    PlanChoices alone = nothing;
    for (alone[site] = 1; alone[site] < study.sites[site].options.size(); ++alone[site])
      study.sites[site].options[alone[site]].benefit = trials.check(alone).benefit;
  }
  study.plans = rank_plans(study.sites, study.budget, scenario.plans.top, {.processor = options.processor});
  for (std::size_t k = 0; k < std::min<std::size_t>(scenario.plans.verify, study.plans.size()); ++k)
    study.checked.push_back(trials.check(study.plans[k].choices));
  return study;
}

}  // namespace spate
