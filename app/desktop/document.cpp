#include "app/desktop/document.h"

#include "app/desktop/qt_text.h"
#include "app/scenario/scenario_file.h"

namespace spate {

/// Holds the scenario that the document does not, so undoing and redoing are the same swap.
class Document::Edit : public QUndoCommand {
 public:
  Edit(Document& document, const QString& text, Scenario edited)
      : QUndoCommand(text), document_(document), other_(std::move(edited)) {}

  void undo() override { redo(); }
  void redo() override {
    std::swap(document_.scenario_, other_);
    emit document_.changed();
  }

 private:
  Document& document_;
  Scenario other_;
};

QString Document::title() const {
  if (!scenario_.name.empty()) return to_qt(scenario_.name);
  if (!file_.empty()) return to_qt(file_.stem());
  return scenario_.terrain.files.empty() ? "Untitled" : to_qt(scenario_.terrain.files.front().stem());
}

void Document::edit(const QString& text, const std::function<void(Scenario&)>& change) {
  Scenario edited = scenario_;
  change(edited);
  if (edited != scenario_) history_.push(new Edit(*this, text, std::move(edited)));
}

void Document::replace(Scenario scenario, std::filesystem::path file) {
  scenario_ = std::move(scenario);
  file_ = std::move(file);
  history_.clear();
  emit replaced();
  emit changed();
}

void Document::save_as(const std::filesystem::path& file) {
  save_scenario(scenario_, file);
  file_ = file;
  history_.setClean();
  emit saved();
}

}  // namespace spate
