#pragma once

#include "app/desktop/widgets/form.h"
#include "app/desktop/workspace.h"
#include "app/geo/files.h"
#include "app/response/response_text.h"

class QTableWidget;

// What the Evacuate and Defend panels share.

namespace spate {

/// Fills a narrow table with some of the columns of a wide one. Each row's tooltip holds them all.
void show_columns(QTableWidget& table, const WordTable& words, const std::vector<std::size_t>& columns);

/// One paragraph for each.
QString paragraphs_of(const std::vector<std::string>& sentences);

/// Begins a summary of results, if the scenario has changed since `studied`.
QString staleness_note(Workspace& workspace, const BuiltModel& studied);

/// Adds a list that chooses one item by name. `names` is asked again whenever the form is refreshed.
void add_item_choice(Form& form, const QString& kind, const std::function<std::vector<std::string>()>& names,
                     std::size_t chosen, const std::function<void(std::size_t)>& choose);

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names;
  std::ranges::transform(items, std::back_inserter(names), &Item::name);
  return names;
}

/// A button that asks for a folder, and writes to it in the background what `make_writer` returns then.
using ResultWriter = std::function<void(const StagedFolder&)>;
QPushButton* save_results_button(Workspace& workspace, const std::function<ResultWriter()>& make_writer);

}  // namespace spate
