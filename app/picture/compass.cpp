#include "app/picture/compass.h"

#include <fmt/core.h>

#include "app/picture/lettering.h"
#include "app/picture/ticks.h"
#include "render/scene/round_step.h"

namespace spate {
namespace {

void paint_north_arrow(QPainter& painter, QPointF centre, double heading) {
  const QTransform turn = QTransform::fromTranslate(centre.x(), centre.y()).rotate(-heading);
  painter.setBrush(Qt::white);
  painter.drawPolygon(turn.map(QPolygonF({{0, -9}, {7, 15}, {0, 10}})));
  painter.setBrush(dark_ink);
  painter.drawPolygon(turn.map(QPolygonF({{0, -9}, {-7, 15}, {0, 10}})));
  painter.setFont(sized_font(painter, 11, true));
  draw_text_at(painter, turn.map(QPointF(0, -17)), Qt::AlignCenter, "N");
}

}  // namespace

ScaleBar scale_bar_within(double most_metres, UnitSystem units) {
  const Unit large = unit_of(Measure::Distance, units);
  const Unit unit = most_metres >= large.size ? large : unit_of(Measure::Length, units);
  const double most = unit.from_si(most_metres);
  double count = round_step(most / 2.5);
  if (round_step(1.01 * count) <= most) count = round_step(1.01 * count);
  return {unit.to_si(count), fmt::format("{} {}", tick_text(count), unit.label)};
}

void Compass::paint(QPainter& painter, QPointF top_left) const {
  const PainterScope scope(painter);
  painter.translate(top_left);
  draw_card(painter, {{}, size});
  painter.setPen(QPen(dark_ink, 1));
  paint_north_arrow(painter, {30, 29}, heading);

  const ScaleBar bar = scale_bar_within(130 * metres_per_pixel, units);
  const double half = bar.metres / metres_per_pixel / 2;
  painter.setBrush(dark_ink);
  painter.drawRect(QRectF(62, 32, half, 5));
  painter.setBrush(Qt::white);
  painter.drawRect(QRectF(62 + half, 32, half, 5));
  painter.setFont(sized_font(painter, 11));
  draw_text_at(painter, {62, 28}, Qt::AlignLeft | Qt::AlignBottom,
               to_qstring(bar.text + (in_perspective ? " at the centre" : "")));
}

}  // namespace spate
