#include "solver/landscape/removal.h"

#include <algorithm>
#include <map>

namespace spate {
namespace {

/// One cell of an embankment. A levee that is built during the run has its top above the bed.
struct BodyCell {
  float top = 0;
  float ground = 0;
};

bool lies_between_toes(const Embankment& embankment, Point point) {
  const LinePosition place = locate(embankment.line, point);
  if (place.station < 0 || place.station > length(embankment.line)) return false;
  const CrossSection& section = embankment.deepest_near(place.station, 0);
  return place.offset > -section.left.reach && place.offset < section.right.reach;
}

/// By the cells' places in the bed.
std::map<std::size_t, BodyCell> body_of(const Embankment& embankment, const Raster<float>& bed) {
  std::map<std::size_t, BodyCell> body;
  std::vector<Cell> front;
  const auto add = [&](Cell cell, BodyCell levels) {
    if (body.try_emplace(bed.index(cell), levels).second) front.push_back(cell);
  };
  for (std::size_t k = 0; k < embankment.raised.size(); ++k) {
    add(embankment.raised[k].cell, {embankment.raised[k].level, embankment.foundation[k].level});
  }
  for (const Cell cell : embankment.cells) add(cell, {bed[cell], bed[cell]});
  while (!front.empty()) {
    const Cell cell = front.back();
    front.pop_back();
    for (const Cell next : side_neighbours(cell)) {
      if (!bed.grid().contains(next) || std::isnan(bed[next]) || body.contains(bed.index(next))) continue;
      if (lies_between_toes(embankment, bed.grid().centre(next))) add(next, {bed[next], bed[next]});
    }
  }
  return body;
}

}  // namespace

std::vector<BedLevel> ground_without(const Embankment& embankment, const Raster<float>& bed, double floor) {
  std::vector<BedLevel> levels;
  for (const auto& [index, body] : body_of(embankment, bed)) {
    const Cell cell = bed.cell(index);
    const double station = locate(embankment.line, bed.grid().centre(cell)).station;
    const double toe = embankment.deepest_near(station, 0).higher_toe_level();
    const auto level = static_cast<float>(std::max(std::min<double>(body.ground, toe), floor));
    if (level < body.top) levels.push_back({cell, level});
  }
  return levels;
}

}  // namespace spate
