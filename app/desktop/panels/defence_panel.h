#pragma once

#include <QWidget>

#include "app/desktop/workspace.h"

class QLabel;
class QTableWidget;

namespace spate {

class Form;
struct DefenceStudy;

/// What to build: levee sites drawn on the terrain, a budget, and the best plans.
class DefencePanel : public QWidget {
 public:
  explicit DefencePanel(Workspace& workspace);

 protected:
  /// The sites are drawn only while the panel is in front.
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void follow_document();
  void make_form();
  void add_site_rows();
  void add_site();
  void make_results();
  std::weak_ptr<Job> start();
  void show_results();
  void draw();
  std::size_t chosen_plan() const;
  void build_chosen_plan();

  Workspace& workspace_;
  Form* form_ = nullptr;
  std::size_t site_count_ = 0;
  std::size_t site_ = 0;  // whose rows are on show
  QWidget* results_;
  QLabel* summary_;
  QLabel* detail_;
  QTableWidget* plans_;
  std::weak_ptr<Job> job_;
  std::shared_ptr<const BuiltModel> studied_;
  std::shared_ptr<const DefenceStudy> study_;
};

}  // namespace spate
