#pragma once

#include <cstdint>
#include <type_traits>

#include "solver/core/portable.h"
#include "solver/response/graph.h"

namespace spate {

/// What a search writes on each vertex. Crossing an edge never makes a label better, so every kind
/// has one answer, whatever the order in which edges are tried.
enum class LabelKind {
  Steps,            // fewest edges from a source
  EarliestArrival,  // from a source, over roads still open
  CutOff,           // on the reversed graph: when the last way to a source closes
  LatestDeparture,  // on the reversed graph: the last time to set out and still get through
};

using Label = std::int32_t;

template <LabelKind Kind>
struct LabelRule {
  static constexpr bool later_is_better = Kind == LabelKind::CutOff || Kind == LabelKind::LatestDeparture;
  static constexpr Label unreached = later_is_better ? INT32_MIN : INT32_MAX;

  SPATE_HD static bool beats(Label a, Label b) { return later_is_better ? a > b : a < b; }

  /// The label that crossing `edge` offers to its far end.
  SPATE_HD static Label across(Label label, const Passage* passages, std::uint32_t edge) {
    if constexpr (Kind == LabelKind::Steps) {
      return label + 1;
    } else {
      const Passage passage = passages[edge];
      if constexpr (Kind == LabelKind::EarliestArrival) {
        return label <= passage.closes - passage.travel ? label + passage.travel : unreached;
      } else {
        const Label clear_by = label < passage.closes ? label : passage.closes;
        if constexpr (Kind == LabelKind::CutOff) return clear_by;
        return clear_by > -end_of_time ? clear_by - passage.travel : unreached;
      }
    }
  }
};

inline bool is_reached(Label label) { return label != INT32_MIN && label != INT32_MAX; }

/// Calls `use` with a constant whose `value` is `kind`.
template <class Use>
auto with_label_kind(LabelKind kind, Use use) {
  if (kind == LabelKind::Steps) return use(std::integral_constant<LabelKind, LabelKind::Steps>{});
  if (kind == LabelKind::CutOff) return use(std::integral_constant<LabelKind, LabelKind::CutOff>{});
  if (kind == LabelKind::LatestDeparture)
    return use(std::integral_constant<LabelKind, LabelKind::LatestDeparture>{});
  return use(std::integral_constant<LabelKind, LabelKind::EarliestArrival>{});
}

}  // namespace spate
