#include "app/desktop/widgets/chart_view.h"

#include <QPainter>

namespace spate {

ChartView::ChartView(QString placeholder) : placeholder_(std::move(placeholder)) {
  setMinimumHeight(170);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartView::set_chart(Chart chart) {
  chart_ = std::move(chart);
  update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().base());
  painter.drawRoundedRect(rect(), 6, 6);
  painter.setBrush(Qt::NoBrush);
  const QRectF area = QRectF(rect()).adjusted(6, 6, -6, -6);
  if (chart_.series.empty()) {
    painter.setPen(palette().placeholderText().color());
    painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
  } else {
    painter.setPen(palette().text().color());
    paint_chart(painter, area, chart_);
  }
}

}  // namespace spate
