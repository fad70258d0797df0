#pragma once

#include <QWidget>

#include "app/desktop/playback/solver_thread.h"

namespace spate {

/// The run from start to end, with the part already simulated and the breaches' starts. Dragging seeks.
class TimelineSlider : public QWidget {
 public:
  explicit TimelineSlider(SolverThread& flood);

  QSize sizeHint() const override { return {300, 28}; }

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  double x_of(double time) const;
  double time_at(double x) const;

  SolverThread& flood_;
};

}  // namespace spate
