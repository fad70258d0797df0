#include "app/desktop/panels/response_widgets.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QTableWidget>

#include "app/desktop/qt_text.h"
#include "app/desktop/widgets/text_table.h"

namespace spate {

void show_columns(QTableWidget& table, const WordTable& words, const std::vector<std::size_t>& columns) {
  std::vector<QStringList> rows(words.rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const std::size_t column : columns) rows[row] << to_qt(words.rows[row][column]);
  }
  set_rows(table, rows);
  for (int row = 0; row < table.rowCount(); ++row) {
    QString tip;
    for (std::size_t column = 0; column < words.header.size(); ++column)
      tip += plain_tooltip(to_qt(words.header[column] + ": " + words.rows[row][column]));
    for (int column = 0; column < table.columnCount(); ++column) table.item(row, column)->setToolTip(tip);
  }
}

QString paragraphs_of(const std::vector<std::string>& sentences) {
  QStringList paragraphs;
  for (const std::string& sentence : sentences) paragraphs << to_qt(sentence);
  return paragraphs.join("\n\n");
}

QString staleness_note(Workspace& workspace, const BuiltModel& studied) {
  return workspace.document().scenario() == studied.scenario
             ? ""
             : "The scenario has changed since these results.\n\n";
}

void add_item_choice(Form& form, const QString& kind, const std::function<std::vector<std::string>()>& names,
                     std::size_t chosen, const std::function<void(std::size_t)>& choose) {
  auto* box = new QComboBox;
  box->setAccessibleName(kind);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  QObject::connect(box, &QComboBox::activated, box, choose);
  form.add_widget(box, [=] {
    box->clear();
    for (const std::string& name : names())
      box->addItem(name.empty() ? QString("%1 %2").arg(kind).arg(box->count() + 1) : to_qt(name));
    box->setCurrentIndex(static_cast<int>(chosen));
  });
}

QPushButton* save_results_button(Workspace& workspace, const std::function<ResultWriter()>& make_writer) {
  auto* button = new QPushButton("Save tables and report…");
  button->setToolTip("Writes the same files as the command line");
  QObject::connect(button, &QPushButton::clicked, button, [&workspace, button, make_writer] {
    const ResultWriter write = make_writer();
    const QString folder = QFileDialog::getExistingDirectory(button->window(), "Folder for the results");
    if (folder.isEmpty()) return;
    workspace.jobs().start("Saving results", [&workspace, folder, write](Job&) -> Finish {
      StagedFolder stage(to_path(folder));
      write(stage);
      stage.commit();
      return [&workspace, folder] {
        workspace.notices().show("saved", {Notice::Kind::Done, "The results are in " + folder});
      };
    });
  });
  return button;
}

}  // namespace spate
