#pragma once

#include <QWidget>

#include "app/desktop/workspace.h"

class QComboBox;
class QLabel;
class QTableWidget;

namespace spate {

class Form;
struct Evacuation;

/// Who is cut off and whom to warn first: the inputs, the table of places, and the roads on the terrain.
class EvacuationPanel : public QWidget {
 public:
  explicit EvacuationPanel(Workspace& workspace);

 private:
  void follow_document();
  void make_form();
  void add_vehicle_rows();
  void add_vehicle();
  void make_results();
  std::weak_ptr<Job> start();
  void show_results();
  void draw();
  void draw_if_the_clock_has_moved();
  double shown_time() const;

  Workspace& workspace_;
  Form* form_ = nullptr;
  std::size_t vehicle_count_ = 0;
  std::size_t vehicle_ = 0;  // whose rows are on show
  QWidget* results_;
  QLabel* summary_;
  QLabel* warnings_;
  QComboBox* map_;
  QTableWidget* places_;
  std::weak_ptr<Job> job_;
  std::shared_ptr<const BuiltModel> studied_;
  std::shared_ptr<const Evacuation> evacuation_;
  double drawn_time_ = 0;
};

}  // namespace spate
