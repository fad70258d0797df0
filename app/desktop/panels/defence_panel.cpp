#include "app/desktop/panels/defence_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableWidget>

#include "app/desktop/panels/coordinate_rows.h"
#include "app/desktop/panels/response_widgets.h"
#include "app/desktop/qt_text.h"
#include "app/desktop/tools/naming.h"
#include "app/desktop/widgets/job_button.h"
#include "app/desktop/widgets/text_table.h"
#include "app/report/response_marks.h"
#include "app/report/response_report.h"
#include "app/response/defence_files.h"
#include "solver/core/error.h"

namespace spate {
namespace {

constexpr std::size_t most_plans_listed = 1000;

QString heights_text(const DefenceSpec& defence) {
  QStringList heights;
  for (const double height : defence.heights) heights << QString::number(height);
  return heights.join("; ");
}

void read_heights(DefenceSpec& defence, const QString& text) {
  defence.heights.clear();
  for (const QString& word : text.split(QRegularExpression("[;\\s]+|,\\s+"), Qt::SkipEmptyParts))
    defence.heights.push_back(read_typed_number(word).value_or(0));
  if (defence.heights.empty() || std::ranges::min(defence.heights) <= 0)
    throw InputError("Type heights above 0, such as 1; 2; 3.5");
  if (defence.costs.size() != defence.heights.size()) defence.costs.clear();
}

}  // namespace

DefencePanel::DefencePanel(Workspace& workspace)
    : workspace_(workspace),
      results_(new QWidget),
      summary_(plain_label()),
      detail_(plain_label()),
      plans_(text_table({"Plan", "Cost", "Benefit", "Simulated"})) {
  auto* run = new JobButton("Find the best plans", [this] { return start(); });
  run->button().setToolTip("Simulates every site at every height, then the best plans whole");
  auto* column = new QVBoxLayout(this);
  column->addWidget(run);
  column->addWidget(results_);
  column->addStretch();
  make_results();
  make_form();

  connect(&workspace.document(), &Document::changed, this, &DefencePanel::follow_document);
  connect(&workspace, &Workspace::model_changed, this, &DefencePanel::draw);
  connect(&workspace.document(), &Document::replaced, this, [this] {
    if (const auto job = job_.lock()) job->cancel();
    study_.reset();
    results_->hide();
  });
}

void DefencePanel::showEvent(QShowEvent* /*event*/) { draw(); }
void DefencePanel::hideEvent(QHideEvent* /*event*/) {
  workspace_.scene().set_overlay("response: defences", {});
}

void DefencePanel::make_results() {
  summary_->setAccessibleName("Defence summary");
  plans_->setAccessibleName("Plans");
  auto* build = new QPushButton("Build this plan's levees");
  build->setAccessibleName(build->text());
  build->setToolTip("Adds them to the scenario, so that the flood can be watched behind them");
  QPushButton* save = save_results_button(workspace_, [this]() -> ResultWriter {
    return [study = study_, built = studied_](const StagedFolder& folder) {
      write_defences(folder, *study);
      write_defence_report(folder / "report.pdf", *study, built->scenario, &built->model);
    };
  });
  auto* column = new QVBoxLayout(results_);
  column->setContentsMargins(0, 0, 0, 0);
  for (QWidget* widget : std::initializer_list<QWidget*>{summary_, plans_, detail_, build, save})
    column->addWidget(widget);
  results_->hide();
  connect(build, &QPushButton::clicked, this, &DefencePanel::build_chosen_plan);
  connect(plans_, &QTableWidget::itemSelectionChanged, this, &DefencePanel::draw);
}

void DefencePanel::follow_document() {
  if (study_) summary_->setText(staleness_note(workspace_, *studied_) + to_qt(summary_of(*study_)));
  const std::size_t count = workspace_.document().scenario().defences.size();
  if (count == site_count_) return form_->refresh();
  site_ = count > 0 ? count - 1 : 0;
  make_form();
}

void DefencePanel::make_form() {
  if (form_) form_->retire();
  form_ = new Form(workspace_.document());
  site_count_ = workspace_.document().scenario().defences.size();
  form_->add_optional("Budget", field_of(&Scenario::plans, &PlansSpec::budget), not_negative,
                      "In the currency of the places' values", [] { return "no limit"; });
  form_->add_count("Plans to simulate", field_of(&Scenario::plans, &PlansSpec::verify), {0, 1000},
                   "Benefits do not really add, so the best are simulated whole");
  form_->add_heading("Levee sites");
  if (site_count_ > 0) add_site_rows();
  form_->add_button("Draw a levee site", [this] { add_site(); }, "An ordinary run does not build it");
  form_->refresh();
  auto* column = static_cast<QVBoxLayout*>(layout());
  column->insertWidget(column->count() - 1, form_);
}

void DefencePanel::add_site_rows() {
  const auto field = [this](auto member) { return field_of(&Scenario::defences, site_, member); };
  const auto has_rates = [costs = field(&DefenceSpec::costs)](Scenario& scenario) {
    return costs(scenario).empty();
  };
  const auto names = [this] { return names_of(workspace_.document().scenario().defences); };
  add_item_choice(*form_, "Site", names, site_, [this](std::size_t chosen) {
    site_ = chosen;
    make_form();
  });
  form_->add_text("Site's name", field(&DefenceSpec::name), "Heads its column in plans.csv");
  add_line_rows(*form_, workspace_, "Site's line", field(&DefenceSpec::line));
  form_->add_line(
      "Heights, m", [index = site_](Scenario& scenario) { return heights_text(scenario.defences.at(index)); },
      [index = site_](Scenario& scenario, const QString& text) {
        read_heights(scenario.defences.at(index), text);
      },
      "Above the ground. Each is one option, and takes one simulation.");
  form_->add_number("Cost a metre", field(&DefenceSpec::cost_per_metre), not_negative,
                    "Whatever the height, as for land");
  form_->show_last_if(has_rates);
  form_->add_number("Cost a m³", field(&DefenceSpec::cost_per_m3), not_negative,
                    "Of fill, in a bank 3 m wide on top with sides of 1 in 2");
  form_->show_last_if(has_rates);
  const auto remove = [index = site_](Scenario& scenario) {
    scenario.defences.erase(scenario.defences.begin() + index);
  };
  form_->add_button(
      "Remove this site", [this, remove] { workspace_.document().edit("remove a levee site", remove); },
      "Undo brings it back");
}

void DefencePanel::add_site() {
  if (!workspace_.editable()) return;
  workspace_.tools().ask_for_line(
      "Draw where a levee could stand", [this](const std::vector<Position>& corners) {
        const DefenceSpec site{.line = workspace_.to_scenario(points_of(corners)), .heights = {1, 2, 4}};
        workspace_.document().edit("draw a levee site",
                                   [&](Scenario& scenario) { add_named(scenario.defences, site, "Site"); });
      });
}

std::weak_ptr<Job> DefencePanel::start() {
  const auto built = workspace_.sound_model();
  if (!built) return {};
  return job_ = workspace_.jobs().start(
             "Trying levees", [this, built, kernel = workspace_.kernel()](Job& job) -> Finish {
               const auto study = std::make_shared<const DefenceStudy>(study_defences(
                   built->scenario, *built->terrain, {.kernel = kernel, .progress = job.progress()}));
               if (job.cancelled()) return {};
               return [this, built, study] {
                 studied_ = built;
                 study_ = study;
                 show_results();
               };
             });
}

void DefencePanel::show_results() {
  follow_document();
  plans_->setColumnHidden(3, study_->checked.empty());
  show_columns(*plans_, plan_table(*study_, most_plans_listed), {0, 1, 2, 3});
  plans_->selectRow(0);
  results_->show();
}

std::size_t DefencePanel::chosen_plan() const {
  const QModelIndexList rows = plans_->selectionModel()->selectedRows();
  return rows.empty() ? 0 : rows.front().row();
}

void DefencePanel::draw() {
  if (study_) {
    detail_->setText(to_qt(choices_text(*study_, study_->plans.at(chosen_plan())) + ". " +
                           worsening_of(*study_, chosen_plan(), workspace_.units())));
  }
  if (!isVisible() || !workspace_.editable()) return;
  const std::vector<DefenceSpec>& sites = workspace_.built()->scenario.defences;
  KeyedMarks drawn;
  if (study_ && sites == studied_->scenario.defences) {
    drawn = plan_marks(*study_, chosen_plan());
  } else {
    for (const DefenceSpec& site : sites)
      add_site_marks(drawn, workspace_.to_local(site.line), site.name, false);
  }
  workspace_.scene().set_overlay("response: defences", {std::move(drawn.marks), std::move(drawn.labels)});
}

void DefencePanel::build_chosen_plan() {
  const std::vector<DefenceSpec>& sites = studied_->scenario.defences;
  workspace_.document().edit("build a plan's levees", [&](Scenario& scenario) {
    std::erase_if(scenario.levees, [&](const LeveeSpec& levee) {
      return std::ranges::count(sites, levee.line, &DefenceSpec::line) > 0;
    });
    std::ranges::move(levees_of(sites, study_->plans.at(chosen_plan()).choices),
                      std::back_inserter(scenario.levees));
  });
}

}  // namespace spate
