#pragma once

#include <QWidget>

#include "app/picture/chart.h"

namespace spate {

class ChartView : public QWidget {
 public:
  /// `placeholder` shows while the chart has no series.
  explicit ChartView(QString placeholder = {});

  void set_chart(Chart chart);
  const Chart& chart() const { return chart_; }
  QSize sizeHint() const override { return {320, 220}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString placeholder_;
  Chart chart_;
};

}  // namespace spate
