#pragma once

#include <QObject>
#include <QUndoStack>
#include <filesystem>
#include <functional>

#include "app/scenario/scenario.h"

namespace spate {

/// The scenario being edited, its file, and the history of its edits.
class Document : public QObject {
  Q_OBJECT

 public:
  const Scenario& scenario() const { return scenario_; }
  /// Empty until it has been saved.
  const std::filesystem::path& file() const { return file_; }
  /// The scenario's name, else its file's.
  QString title() const;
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
