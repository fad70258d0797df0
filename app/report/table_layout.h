#pragma once

#include "app/report/page.h"
#include "app/report/report.h"

namespace spate {

/// Writes a table at the cursor, over as many pages as it takes.
void write_table(Pages& pages, const ReportTable& table);

/// Writes names and values in two columns.
void write_facts(Pages& pages, const Facts& facts);

}  // namespace spate
