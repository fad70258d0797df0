#include "app/report/study_pages.h"

#include <fmt/core.h>

#include <QString>

namespace spate {

std::string ReportedStudy::with_unit(double value, Measure measure) const {
  return format_measure(value, measure, scenario.output.units);
}

std::string ReportedStudy::roughly(double value, Measure measure) const {
  return with_unit(unit(measure).to_si(QString::number(unit(measure).from_si(value), 'g', 3).toDouble()),
                   measure);
}

std::string ReportedStudy::bare(double value, Measure measure) const {
  return std::isfinite(value) ? format_number(unit(measure).from_si(value)) : "–";
}

std::string ReportedStudy::heading(std::string_view name, Measure measure) const {
  return fmt::format("{} ({})", name, unit(measure).label);
}

std::string ReportedStudy::bare_level(double metres) const {
  if (std::abs(metres) < 3 || !std::isfinite(metres)) return bare(metres, Measure::Length);
  return fmt::format("{:.1f}", unit(Measure::Length).from_si(metres));
}

std::string ReportedStudy::level(double metres) const {
  return fmt::format("{} {}", bare_level(metres), unit(Measure::Length).label);
}

std::string ReportedStudy::since_time_zero(double time) const {
  const double after = time - results.time_zero;
  return (after < 0 ? "−" : "") + format_duration(std::abs(after));
}

std::string duration_or_dash(double seconds) {
  return std::isfinite(seconds) ? format_duration(seconds) : "–";
}

std::string vertical_datum_of(const Model& model) {
  return model.vertical_datum.empty() ? "that of the terrain file, which names none" : model.vertical_datum;
}

std::string coordinates_of(const Model& model) {
  return model.georeference.has_crs() ? describe_crs(model.georeference.crs)
                                      : "local, with no map projection";
}

}  // namespace spate
