#include "app/desktop/widgets/chart_view.h"

#include <QPainter>
#include <array>

namespace spate {
namespace {

/// The lighter of Okabe and Ito's colours, which colour-blind eyes tell apart, for the dark panels.
constexpr std::array<Colour, 6> light_colours{
    {{86, 180, 233}, {230, 159, 0}, {0, 158, 115}, {204, 121, 167}, {240, 228, 66}, {213, 94, 0}}};

}  // namespace

ChartView::ChartView(QString placeholder) : placeholder_(std::move(placeholder)) {
  setMinimumHeight(170);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartView::set_chart(Chart chart) {
  chart_ = std::move(chart);
  for (std::size_t k = 0; k < chart_.series.size(); ++k) {
    if (!chart_.series[k].colour) chart_.series[k].colour = light_colours[k % light_colours.size()];
  }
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
