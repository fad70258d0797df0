#pragma once

#include "app/desktop/widgets/form.h"
#include "app/desktop/workspace.h"

namespace spate {

/// "x y; x y", which is how the forms show points.
QString coordinates_text(const Polyline& points);
/// Spaces, commas and semicolons may all part the numbers, unless the locale's decimal mark is a comma
/// that stands between two digits. Throws InputError.
Polyline read_coordinates(const QString& text);

/// A row for typing a point, and a button for clicking it.
void add_point_rows(Form& form, Workspace& workspace,
                    const std::function<std::optional<Point>(Scenario&)>& get,
                    const std::function<void(Scenario&, Point)>& set);
/// The same for a line or an outline.
void add_line_rows(Form& form, Workspace& workspace, const QString& label,
                   const ScenarioField<Polyline>& field);

}  // namespace spate
