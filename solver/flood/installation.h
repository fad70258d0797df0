#pragma once

#include <vector>

#include "solver/flood/outline.h"
#include "solver/flood/records.h"
#include "solver/stepping/domain.h"

namespace spate {

/// What the features remember from step to step.
struct FeatureState {
  std::vector<BreachState> breaches;
  std::vector<double> source_owed;   // m³
  std::vector<double> unsafe_times;  // s
};

/// A set of features turned into the lists of `fixtures.h`, in the memory where the stepping runs.
class Installation {
 public:
  /// Fills in the lists of `domain`. A breach gets its cuts and gates only once it has started, so a run is
  /// the same up to then whether the breach was planned from the start or drawn at that moment.
  Installation(const Outline& outline, const Features& features, FeatureState state, Memory memory,
               Domain& domain);

  /// Where water can appear on dry ground.
  const std::vector<Cell>& springs() const { return springs_; }
  const std::vector<Cell>& cut_cells() const { return cut_cells_; }
  FeatureState state(const Domain& domain) const;
  std::vector<Readings> read_rows(const Domain& domain, int count) const;

 private:
  template <class T>
  List<T> place(const std::vector<std::remove_const_t<T>>& items);
  template <class T>
  std::vector<std::remove_const_t<T>> fetch(List<T> list) const;

  std::vector<RuledFace> install_breaches(const Outline& outline, const std::vector<Breach>& breaches,
                                          std::vector<BreachState> states, Domain& domain);
  void install_faces(const Outline& outline, const std::vector<RuledFace>& faces,
                     const std::vector<Polyline>& sections, Domain& domain);
  void install_sources(const Outline& outline, const Features& features, std::vector<double> owed,
                       Domain& domain);
  void install_instruments(const Features& features, std::vector<double> unsafe_times, Domain& domain);

  Memory memory_;
  std::vector<Buffer<std::byte>> storage_;
  std::vector<Cell> springs_, cut_cells_;
};

}  // namespace spate
