#pragma once

#include <QStringList>
#include <vector>

class QTableWidget;

namespace spate {

/// A read-only table of plain text: a name, then figures.
QTableWidget* text_table(const QStringList& headings);

/// Fills it, and makes it tall enough for its rows, up to a dozen.
void set_rows(QTableWidget& table, const std::vector<QStringList>& rows);

}  // namespace spate
