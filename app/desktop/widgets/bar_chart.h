#pragma once

#include <QWidget>
#include <vector>

namespace spate {

struct Bar {
  QString name;
  double value = 0;
  bool highlighted = false;
};

/// Horizontal bars, each with its value and its ratio to the shortest.
class BarChart : public QWidget {
 public:
  explicit BarChart(QString placeholder);

  void set_bars(std::vector<Bar> bars);
  const std::vector<Bar>& bars() const { return bars_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  int row_height() const { return fontMetrics().height() + 18; }

  QString placeholder_;
  std::vector<Bar> bars_;
};

}  // namespace spate
