#include "app/geo/places.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/geo/table.h"
#include "app/geo/text.h"
#include "app/geo/vector_features.h"
#include "solver/core/error.h"

namespace spate {
namespace {

/// The user's heading for a column if there is one, else the usual ones.
ColumnNames headings_for(const PlacesRequest& request, const std::string& key) {
  static const std::map<std::string, ColumnNames> usual{
      {"name", {"name", "place"}},
      {"x", {"x", "x_m", "easting"}},
      {"y", {"y", "y_m", "northing"}},
      {"lon", {"lon", "longitude", "long", "lng"}},
      {"lat", {"lat", "latitude"}},
      {"people", {"people", "population"}},
      {"value", {"value"}},
  };
  const auto chosen = request.columns.find(key);
  return chosen != request.columns.end() ? ColumnNames{chosen->second} : usual.at(key);
}

/// Such as "name_th", where there is no plain "name".
std::optional<std::size_t> first_heading_like_name(const std::vector<std::string>& headings) {
  const auto found =
      std::ranges::find_if(headings, [](const std::string& h) { return lower_case(h).starts_with("name"); });
  if (found == headings.end()) return std::nullopt;
  return found - headings.begin();
}

void check_place(const Place& place, const std::string& where) {
  if (place.people < 0 || place.value < 0) {
    throw InputError(fmt::format("{}: people and value cannot be below zero; correct them", where));
  }
  if (!std::isfinite(place.at.x) || !std::isfinite(place.at.y)) {
    throw InputError(
        fmt::format("{}: is nowhere on the map; check `crs`, and that longitude comes first", where));
  }
}

Table open_places_table(const PlacesRequest& request) {
  const auto either = [&](const char* first, const char* second) {
    ColumnNames names = headings_for(request, first);
    std::ranges::copy(headings_for(request, second), std::back_inserter(names));
    return names;
  };
  return {request.file, {either("x", "lon"), either("y", "lat")}};
}

Polyline read_positions(const Table& table, const PlacesRequest& request, const Georeference& georeference) {
  const auto has = [&](const char* key) { return table.find_column(headings_for(request, key)).has_value(); };
  // Degrees mean the same whatever the scenario's CRS, so they are the safer of the two.
  const bool prefer_degrees = georeference.has_crs() && !request.columns.contains("x");
  const bool degrees = has("lon") && (prefer_degrees || !has("x"));
  if (degrees && !georeference.has_crs()) {
    throw InputError(
        fmt::format("{}: is in degrees, but the terrain has no coordinate system; set terrain.crs",
                    request.file.string()));
  }
  const std::vector<double> x = table.numbers(table.column(headings_for(request, degrees ? "lon" : "x")));
  const std::vector<double> y = table.numbers(table.column(headings_for(request, degrees ? "lat" : "y")));
  Polyline points;
  for (std::size_t row = 0; row < x.size(); ++row) points.push_back({x[row], y[row]});
  return Projection(georeference, degrees ? wgs84 : request.crs).to_local(points);
}

std::vector<Place> places_from_table(const PlacesRequest& request, const Georeference& georeference) {
  const Table table = open_places_table(request);
  const auto column = [&](const char* key) -> std::optional<std::size_t> {
    const ColumnNames names = headings_for(request, key);
    return request.columns.contains(key) ? table.column(names) : table.find_column(names);
  };
  const auto amounts = [&](const char* key) {
    return column(key) ? table.numbers(*column(key), 0) : std::vector<double>(table.row_count());
  };
  const auto name = column("name") ? column("name") : first_heading_like_name(table.header());
  const Polyline points = read_positions(table, request, georeference);
  const std::vector<double> people = amounts("people");
  const std::vector<double> values = amounts("value");
  std::vector<Place> places;
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    places.push_back({name ? table.text(row, *name) : "", points[row], people[row], values[row]});
    check_place(places.back(), table.where(row));
  }
  return places;
}

Point middle_of(const Feature& feature) {
  const Polyline& line = feature.parts.front();
  if (feature.shape == Shape::Line && length(line) > 0) return point_at(line, {length(line) / 2, 0});
  // The centroid of a fan of triangles, or the first point of a shape with no area.
  double area = 0;
  Point moment;
  for (std::size_t k = 2; k < line.size(); ++k) {
    const Point a = line[k - 1] - line[0];
    const Point b = line[k] - line[0];
    area += cross(a, b);
    moment = moment + cross(a, b) / 3 * (a + b);
  }
  return area != 0 ? line[0] + (1 / area) * moment : line[0];
}

std::vector<Place> places_from_features(const PlacesRequest& request, const Georeference& georeference) {
  const FeatureLayer layer =
      read_features(request.file, georeference,
                    {.crs = request.crs, .split_multiple_parts = false, .needs_every_shape = true});
  const auto field = [&](const char* key) -> std::string {
    for (const std::string& name : headings_for(request, key)) {
      if (layer.has_field(name)) return name;
    }
    if (!request.columns.contains(key) || layer.features.empty()) return "";
    throw InputError(fmt::format(R"({}: has no field "{}" among "{}"; correct exposure.columns)",
                                 request.file.string(), request.columns.at(key),
                                 fmt::join(layer.fields, ", ")));
  };
  std::string name = field("name");
  if (const auto similar = first_heading_like_name(layer.fields); similar && name.empty())
    name = layer.fields[*similar];
  const std::string people = field("people");
  const std::string value = field("value");

  std::vector<Place> places;
  for (const Feature& feature : layer.features) {
    const std::string where = fmt::format("{}, feature {}", request.file.string(), places.size() + 1);
    const auto amount = [&](const std::string& from) {
      const std::string text = layer.text(feature, from);
      if (const auto number = layer.number(feature, from); number || text.empty()) return number.value_or(0);
      throw InputError(fmt::format(R"({}: {} is "{:.40}"; give a plain number)", where, from, text));
    };
    places.push_back({layer.text(feature, name), middle_of(feature), amount(people), amount(value)});
    check_place(places.back(), where);
  }
  return places;
}

}  // namespace

std::vector<Place> read_places(const PlacesRequest& request, const Georeference& georeference) {
  const std::string extension = lower_case(request.file.extension().string());
  const bool is_table = extension == ".csv" || extension == ".tsv" || extension == ".txt";
  std::vector<Place> places =
      is_table ? places_from_table(request, georeference) : places_from_features(request, georeference);
  if (places.empty())
    throw InputError(fmt::format("{}: holds no places; add at least one", request.file.string()));
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (places[k].name.empty()) places[k].name = fmt::format("Place {}", k + 1);
  }
  return places;
}

}  // namespace spate
