#include "app/desktop/panels/evacuation_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include "app/desktop/panels/coordinate_rows.h"
#include "app/desktop/panels/live_plot.h"
#include "app/desktop/panels/response_widgets.h"
#include "app/desktop/qt_text.h"
#include "app/desktop/tools/naming.h"
#include "app/desktop/widgets/job_button.h"
#include "app/desktop/widgets/text_table.h"
#include "app/report/response_marks.h"
#include "app/report/response_report.h"
#include "app/response/evacuation_files.h"

namespace spate {
namespace {

enum class RoadMap { AtTheEnd, AtTheClock, Rounds, Hidden };
constexpr std::size_t most_escapes_listed = 1000;

}  // namespace

EvacuationPanel::EvacuationPanel(Workspace& workspace)
    : workspace_(workspace),
      results_(new QWidget),
      summary_(plain_label()),
      warnings_(plain_label()),
      map_(new QComboBox),
      places_(text_table({"Place", "Cut off", "Leave by", "Warned"})) {
  auto* run = new JobButton("Find who is cut off", [this] { return start(); });
  run->button().setToolTip("Simulates the whole flood, then searches the roads");
  auto* column = new QVBoxLayout(this);
  column->addWidget(run);
  column->addWidget(results_);
  column->addStretch();
  make_results();
  make_form();

  connect(&workspace.document(), &Document::changed, this, &EvacuationPanel::follow_document);
  connect(&workspace.document(), &Document::replaced, this, [this] {
    if (const auto job = job_.lock()) job->cancel();
    evacuation_.reset();
    results_->hide();
  });
  follow_flood(workspace.flood(), *this, [this] { draw_if_the_clock_has_moved(); });
}

void EvacuationPanel::make_results() {
  summary_->setAccessibleName("Evacuation summary");
  warnings_->setProperty("role", "note");
  map_->setAccessibleName("Road map");
  map_->addItems({"Show roads at the end of the run", "Show roads at the clock's time",
                  "Show the warning rounds", "Hide the roads"});
  places_->setAccessibleName("Escapes");
  QLabel* hint = plain_label("Minutes:seconds after the breach starts. Click a place to see its way out.");
  hint->setProperty("role", "note");
  QPushButton* save = save_results_button(workspace_, [this]() -> ResultWriter {
    return [evacuation = evacuation_, built = studied_](const StagedFolder& folder) {
      write_evacuation(folder, *evacuation, built->model.georeference);
      write_evacuation_report(folder / "report.pdf", *evacuation, built->scenario, built->model);
    };
  });
  auto* column = new QVBoxLayout(results_);
  column->setContentsMargins(0, 0, 0, 0);
  for (QWidget* widget : std::initializer_list<QWidget*>{summary_, map_, places_, hint, warnings_, save})
    column->addWidget(widget);
  results_->hide();
  connect(map_, &QComboBox::currentIndexChanged, this, &EvacuationPanel::draw);
  connect(places_, &QTableWidget::itemSelectionChanged, this, &EvacuationPanel::draw);
}

void EvacuationPanel::follow_document() {
  if (evacuation_)
    summary_->setText(staleness_note(workspace_, *studied_) +
                      to_qt(summary_of(*evacuation_, workspace_.units())));
  const std::size_t count = workspace_.document().scenario().vehicles.size();
  if (count == vehicle_count_) return form_->refresh();
  vehicle_ = count > 0 ? count - 1 : 0;
  make_form();
}

void EvacuationPanel::make_form() {
  if (form_) form_->retire();
  form_ = new Form(workspace_.document());
  vehicle_count_ = workspace_.document().scenario().vehicles.size();
  const auto field = [](auto member) { return field_of(&Scenario::exposure, member); };
  form_->add_heading("Roads and places");
  form_->add_file("Roads", field(&ExposureSpec::roads),
                  "Any vector file of lines, such as an OpenStreetMap extract");
  form_->add_file("Places to evacuate", field(&ExposureSpec::places),
                  "A vector file, or a CSV with name, x, y and people");
  form_->add_file("Shelters", field(&ExposureSpec::shelters),
                  "With none, safe ground is where a dry road leaves the terrain");
  form_->add_number("Road speed, km/h", field(&ExposureSpec::road_speed), {1, 300},
                    "Where a road states neither a limit nor a class");
  form_->add_heading("Warning vehicles");
  if (vehicle_count_ > 0) add_vehicle_rows();
  form_->add_button("Add a vehicle", [this] { add_vehicle(); }, "Then click where it starts");
  form_->refresh();
  auto* column = static_cast<QVBoxLayout*>(layout());
  column->insertWidget(column->count() - 1, form_);
}

void EvacuationPanel::add_vehicle_rows() {
  const auto field = [this](auto member) { return field_of(&Scenario::vehicles, vehicle_, member); };
  const auto names = [this] { return names_of(workspace_.document().scenario().vehicles); };
  add_item_choice(*form_, "Vehicle", names, vehicle_, [this](std::size_t chosen) {
    vehicle_ = chosen;
    make_form();
  });
  form_->add_text("Vehicle's name", field(&VehicleSpec::name), "On the map and in the report");
  add_point_rows(*form_, workspace_, field(&VehicleSpec::at),
                 [at = field(&VehicleSpec::at)](Scenario& scenario, Point point) { at(scenario) = point; });
  form_->add_number("Sets out, s", field(&VehicleSpec::start), {},
                    "After the breach starts; below 0 if there is warning of it");
  form_->add_number("Each stop, s", field(&VehicleSpec::stop), not_negative,
                    "The time that warning one place takes");
  const auto remove = [index = vehicle_](Scenario& scenario) {
    scenario.vehicles.erase(scenario.vehicles.begin() + index);
  };
  form_->add_button(
      "Remove this vehicle", [this, remove] { workspace_.document().edit("remove a vehicle", remove); },
      "Undo brings it back");
}

void EvacuationPanel::add_vehicle() {
  if (!workspace_.editable()) return;
  workspace_.tools().ask_for_point("Click where the vehicle starts", [this](const Position& position) {
    const VehicleSpec vehicle{.at = workspace_.to_scenario(points_of({position}).front())};
    workspace_.document().edit("add a vehicle",
                               [&](Scenario& scenario) { add_named(scenario.vehicles, vehicle, "Vehicle"); });
  });
}

std::weak_ptr<Job> EvacuationPanel::start() {
  const auto built = workspace_.sound_model();
  if (!built) return {};
  return job_ = workspace_.jobs().start(
             "Finding who is cut off", [this, built, kernel = workspace_.kernel()](Job& job) -> Finish {
               const auto evacuation = std::make_shared<const Evacuation>(plan_evacuation(
                   built->scenario, built->model, {.kernel = kernel, .progress = job.progress()}));
               if (job.cancelled()) return {};
               return [this, built, evacuation] {
                 studied_ = built;
                 evacuation_ = evacuation;
                 show_results();
               };
             });
}

void EvacuationPanel::show_results() {
  follow_document();
  warnings_->setText(paragraphs_of(all_warnings(*evacuation_)));
  warnings_->setVisible(!warnings_->text().isEmpty());
  show_columns(*places_, escape_table(*evacuation_, most_escapes_listed), {0, 3, 4, 5});
  results_->show();
  draw();
}

double EvacuationPanel::shown_time() const {
  const auto state = workspace_.flood().state();
  const bool follows_clock = state && RoadMap(map_->currentIndex()) == RoadMap::AtTheClock;
  return (follows_clock ? state->frame.time : evacuation_->flood.simulated) - evacuation_->flood.time_zero;
}

void EvacuationPanel::draw_if_the_clock_has_moved() {
  if (evacuation_ && shown_time() != drawn_time_) draw();
}

void EvacuationPanel::draw() {
  if (!evacuation_) return;
  drawn_time_ = shown_time();
  const RoadMap map{map_->currentIndex()};
  KeyedMarks drawn;
  if (map != RoadMap::Hidden)
    drawn = map == RoadMap::Rounds ? round_marks(*evacuation_) : closure_marks(*evacuation_, drawn_time_);
  for (const QModelIndex& row : places_->selectionModel()->selectedRows())
    drawn.marks.lines.push_back(
        escape_mark(evacuation_->places[places_by_urgency(*evacuation_).at(row.row())]));
  workspace_.scene().set_overlay("response: evacuation", {std::move(drawn.marks), std::move(drawn.labels)});
}

}  // namespace spate
