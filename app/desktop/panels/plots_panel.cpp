#include "app/desktop/panels/plots_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <array>

#include "app/desktop/panels/live_plot.h"
#include "app/desktop/widgets/chart_view.h"

namespace spate {
namespace {

struct GaugeQuantity {
  const char* name;
  float GaugeReading::* value;
  Measure measure;
};

constexpr std::array gauge_quantities{GaugeQuantity{"Depth", &GaugeReading::depth, Measure::Length},
                                      GaugeQuantity{"Level", &GaugeReading::level, Measure::Length},
                                      GaugeQuantity{"Speed", &GaugeReading::speed, Measure::Speed}};

}  // namespace

PlotsPanel::PlotsPanel(Workspace& workspace)
    : workspace_(workspace),
      quantity_(new QComboBox),
      gauges_(new ChartView("Choose Gauge, and click on the ground.")),
      sections_(new ChartView("Choose Section, and drag across the valley.")) {
  for (const GaugeQuantity& quantity : gauge_quantities)
    quantity_->addItem(QString(quantity.name) + " at the gauges");
  quantity_->setAccessibleName("Gauge quantity");
  gauges_->setAccessibleName("Gauges");
  sections_->setAccessibleName("Sections");
  auto* column = new QVBoxLayout(this);
  column->addWidget(quantity_);
  column->addWidget(gauges_);
  column->addWidget(sections_);

  connect(quantity_, &QComboBox::activated, this, &PlotsPanel::show_gauges);
  follow_flood(workspace.flood(), *this, [this] {
    show_gauges();
    show_sections();
  });
}

void PlotsPanel::show_gauges() {
  const GaugeQuantity& quantity = gauge_quantities[quantity_->currentIndex()];
  const Unit unit = unit_of(quantity.measure, workspace_.units());
  Chart chart = time_chart(quantity.name, unit);
  chart.y_from_zero = quantity.value != &GaugeReading::level;
  const auto& built = workspace_.built();
  for (std::size_t k = 0; built && k < built->model.gauge_names.size(); ++k) {
    const auto value = [&](const Readings& row) {
      return k < row.gauges.size() ? row.gauges[k].*quantity.value : no_data;
    };
    chart.series.push_back(
        {built->model.gauge_names[k], curve_of(workspace_.flood().readings(), unit, value)});
  }
  gauges_->set_chart(std::move(chart));
}

void PlotsPanel::show_sections() {
  const Unit unit = unit_of(Measure::Discharge, workspace_.units());
  Chart chart = time_chart("Flow", unit);
  const auto& built = workspace_.built();
  for (std::size_t k = 0; built && k < built->model.section_names.size(); ++k) {
    const auto flow = [k](const Readings& row) {
      return k < row.sections.size() ? row.sections[k] : no_data;
    };
    chart.series.push_back(
        {built->model.section_names[k], curve_of(workspace_.flood().readings(), unit, flow)});
  }
  sections_->set_chart(std::move(chart));
}

}  // namespace spate
