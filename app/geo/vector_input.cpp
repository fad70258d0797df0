#include <fmt/core.h>
#include <ogrsf_frmts.h>

#include <algorithm>
#include <map>

#include "app/geo/gdal_support.h"
#include "app/geo/network_gate.h"
#include "app/geo/text.h"
#include "app/geo/vector_features.h"
#include "app/geo/written_number.h"
#include "solver/core/error.h"

namespace spate {
namespace {

std::optional<std::size_t> field_index(const FeatureLayer& layer, std::string_view field) {
  const auto found = std::ranges::find(layer.fields, lower_case(field), lower_case);
  if (found == layer.fields.end()) return std::nullopt;
  return found - layer.fields.begin();
}

Attribute attribute_of(const FeatureLayer& layer, const Feature& feature, std::string_view field) {
  const auto index = field_index(layer, field);
  return index && *index < feature.attributes.size() ? feature.attributes[*index] : Attribute();
}

Attribute read_field(const OGRFeature& feature, int index) {
  if (!feature.IsFieldSetAndNotNull(index)) return {};
  const OGRFieldType type = feature.GetFieldDefnRef(index)->GetType();
  if (type == OFTReal || type == OFTInteger || type == OFTInteger64) return feature.GetFieldAsDouble(index);
  return std::string(feature.GetFieldAsString(index));
}

/// GDAL packs most OpenStreetMap tags into one field.
Attribute read_packed_tag(const OGRFeature& feature, const std::string& tag) {
  const int index = feature.GetFieldIndex("other_tags");
  if (index < 0) return {};
  // Each "key"=>"value" splits into the key, an empty word and the value.
  const CPLStringList words(
      CSLTokenizeString2(feature.GetFieldAsString(index), ",=>", CSLT_HONOURSTRINGS | CSLT_ALLOWEMPTYTOKENS));
  for (int k = 0; k + 2 < words.size(); k += 3) {
    if (tag == words[k]) return std::string(words[k + 2]);
  }
  return {};
}

Polyline vertices_of(const OGRSimpleCurve& curve) {
  Polyline line;
  line.reserve(curve.getNumPoints());
  for (const OGRPoint& point : curve) line.push_back({point.getX(), point.getY()});
  return line;
}

void add_simple_shapes(const OGRGeometry& geometry, std::vector<Feature>& shapes) {
  const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
  if (geometry.IsEmpty() != 0) return;
  if (type == wkbPoint) {
    shapes.push_back(
        {.parts = {{{geometry.toPoint()->getX(), geometry.toPoint()->getY()}}}, .shape = Shape::Point});
  } else if (type == wkbLineString) {
    shapes.push_back({.parts = {vertices_of(*geometry.toLineString())}, .shape = Shape::Line});
  } else if (type == wkbPolygon) {
    shapes.push_back(polygon_feature(*geometry.toPolygon()));
  } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
    for (const OGRGeometry* part : *geometry.toGeometryCollection()) add_simple_shapes(*part, shapes);
  }
}

/// Gathers the features of all a file's layers into one.
class FeatureCollector {
 public:
  FeatureCollector(const std::filesystem::path& file, const Georeference& georeference,
                   const FeatureQuery& query)
      : file_(file), georeference_(georeference), query_(query), undeclared_(georeference, query.crs) {}

  void add(const OGRFeature& feature, OGRLayer& source) {
    if (query_.needs_every_shape && feature.GetGeometryRef() == nullptr && source.GetGeomType() != wkbNone) {
      throw InputError(fmt::format("{}: the feature with id {} has no position; give it one or remove it",
                                   file_.string(), feature.GetFID()));
    }
    std::vector<Feature> shapes = wanted_shapes(feature);
    if (shapes.empty()) return;
    const std::vector<Attribute> attributes = read_attributes(feature);
    for (Feature& shape : shapes) {
      const Projection& projection = projection_for(source, shape.parts.front().front());
      for (Polyline& part : shape.parts) {
        count_vertices(part.size());
        part = projection.to_local(std::move(part));
      }
      shape.attributes = attributes;
      layer_.features.push_back(std::move(shape));
    }
  }

  FeatureLayer finish() {
    layer_.name = file_.stem();
    for (Feature& feature : layer_.features) feature.attributes.resize(layer_.fields.size());
    return std::move(layer_);
  }

 private:
  struct LayerCrs {
    Projection projection;
    bool in_degrees;
  };

  std::vector<Feature> wanted_shapes(const OGRFeature& feature) const {
    std::vector<Feature> shapes;
    if (feature.GetGeometryRef() == nullptr) return shapes;
    const OGRGeometryUniquePtr straight(feature.GetGeometryRef()->getLinearGeometry());
    if (straight) add_simple_shapes(*straight, shapes);
    std::erase_if(shapes, [&](const Feature& shape) { return query_.shape && shape.shape != *query_.shape; });
    if (query_.split_multiple_parts || shapes.size() < 2) return shapes;
    return {*std::ranges::max_element(shapes, {},
                                      [](const Feature& shape) { return length(shape.parts.front()); })};
  }

  std::vector<Attribute> read_attributes(const OGRFeature& feature) {
    std::vector<Attribute> attributes;
    const auto keep = [&](const std::string& field, Attribute value) {
      const std::size_t index = field_index(layer_, field).value_or(layer_.fields.size());
      if (index == layer_.fields.size()) layer_.fields.push_back(field);
      attributes.resize(layer_.fields.size());
      attributes[index] = std::move(value);
    };
    for (int index = 0; query_.fields.empty() && index < feature.GetFieldCount(); ++index) {
      keep(feature.GetFieldDefnRef(index)->GetNameRef(), read_field(feature, index));
    }
    for (const std::string& field : query_.fields) {
      const int index = feature.GetFieldIndex(field.c_str());
      Attribute value = index >= 0 ? read_field(feature, index) : read_packed_tag(feature, field);
      if (index >= 0 || !std::holds_alternative<std::monostate>(value)) keep(field, std::move(value));
    }
    return attributes;
  }

  const Projection& projection_for(OGRLayer& source, Point sample) {
    const OGRSpatialReference* crs = source.GetSpatialRef();
    if (crs == nullptr || crs->IsLocal() != 0) return undeclared_;
    if (!declared_.contains(&source)) {
      declared_.emplace(&source,
                        LayerCrs{Projection(georeference_, crs_text(*crs)), crs->IsGeographic() != 0});
    }
    // GDAL takes GeoJSON that names no system to be in degrees, whatever its numbers.
    const auto& [projection, in_degrees] = declared_.at(&source);
    return in_degrees && (std::abs(sample.x) > 360 || std::abs(sample.y) > 360) ? undeclared_ : projection;
  }

  void count_vertices(std::size_t count) {
    vertices_ += count;
    if (vertices_ <= most_vertices) return;
    throw InputError(fmt::format("{}: has more than {} vertices; clip it to the study's area", file_.string(),
                                 most_vertices));
  }

  const std::filesystem::path& file_;
  const Georeference& georeference_;
  const FeatureQuery& query_;
  Projection undeclared_;
  std::map<const OGRLayer*, LayerCrs> declared_;
  FeatureLayer layer_;
  std::size_t vertices_ = 0;
};

}  // namespace

Feature polygon_feature(const OGRPolygon& polygon) {
  Feature feature{.shape = Shape::Polygon};
  for (const OGRLinearRing* ring : polygon) {
    if (ring->getNumPoints() > 0) feature.parts.push_back(vertices_of(*ring));
  }
  return feature;
}

std::string FeatureLayer::text(const Feature& feature, std::string_view field) const {
  const Attribute value = attribute_of(*this, feature, field);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
}

std::optional<double> FeatureLayer::number(const Feature& feature, std::string_view field) const {
  const Attribute value = attribute_of(*this, feature, field);
  if (const auto* number = std::get_if<double>(&value)) return *number;
  return read_written_number(trim_spaces(text(feature, field))).likeliest();
}

bool FeatureLayer::has_field(std::string_view field) const { return field_index(*this, field).has_value(); }

FeatureLayer read_features(const std::filesystem::path& file, const Georeference& georeference,
                           const FeatureQuery& query) {
  const Dataset dataset = try_open(gdal_name(file), GDAL_OF_VECTOR);
  if (!dataset) refuse_unreadable(file, "points, lines or outlines");
  FeatureCollector collector(file, georeference, query);
  OGRLayer* layer = nullptr;
  // Asking the dataset, not each layer, is the only way to read a large OpenStreetMap file whole.
  for (;;) {
    CPLErrorReset();
    const OGRFeatureUniquePtr feature(dataset->GetNextFeature(&layer, nullptr, nullptr, nullptr));
    if (!feature) break;
    collector.add(*feature, *layer);
  }
  if (CPLGetLastErrorType() >= CE_Failure) refuse_unreadable(file, "points, lines or outlines");
  FeatureLayer features = collector.finish();
  if (features.features.empty()) throw_if_network_was_refused(file.string());
  return features;
}

}  // namespace spate
