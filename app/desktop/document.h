#pragma once

#include <QObject>
#include <QUndoStack>
#include <filesystem>
#include <functional>

#include "app/scenario/scenario.h"

namespace spate {

/// A benchmark's scenario has none.
inline bool has_terrain(const Scenario& scenario) {
  return !scenario.terrain.files.empty() || !scenario.terrain.download.empty();
}

/// Throws InputError unless its file could be opened again. The reader checks more than the forms can.
void require_readable(const Scenario& scenario);

/// The scenario being edited, its file, and the history of its edits.
class Document : public QObject {
  Q_OBJECT

 public:
  const Scenario& scenario() const { return scenario_; }
  /// Empty until it has been saved.
  const std::filesystem::path& file() const { return file_; }
  /// The scenario's name, else its file's.
  QString title() const;
  /// The file's name without its suffix, or one that would suit.
  QString file_stem() const;
  /// A path for something made from the scenario: beside its file, else in the user's documents.
  QString output_path(const QString& ending) const;
  bool modified() const { return !history_.isClean(); }
  QUndoStack& history() { return history_; }

  /// Makes one step of the history, unless nothing changes. `text` completes "Undo ...".
  void edit(const QString& text, const std::function<void(Scenario&)>& change);
  /// Begins a new history.
  void replace(Scenario scenario, std::filesystem::path file);
  /// Throws if the file cannot be written, and then leaves it as it was.
  void save_as(const std::filesystem::path& file);

 signals:
  /// Another scenario has been opened. `changed` follows.
  void replaced();
  void changed();
  void saved();

 private:
  class Edit;

  Scenario scenario_;
  std::filesystem::path file_;
  QUndoStack history_;
};

}  // namespace spate
