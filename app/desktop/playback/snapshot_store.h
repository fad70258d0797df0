#pragma once

#include <cstddef>
#include <map>

#include "solver/flood/snapshot.h"

namespace spate {

/// Snapshots of one flood that together stay under a memory cap, spread over the run.
class SnapshotStore {
 public:
  explicit SnapshotStore(std::size_t cap_bytes) : cap_bytes_(cap_bytes) {}

  /// Makes room by dropping the snapshots that lie closest to their neighbours.
  void add(Snapshot snapshot);
  /// The last snapshot taken at or before `time`, or null.
  const Snapshot* latest(double time) const;
  /// Drops those taken at or after `time`.
  void forget_from(double time);

  std::size_t bytes() const;
  std::size_t cap_bytes() const { return cap_bytes_; }

 private:
  void drop_most_crowded();

  std::size_t cap_bytes_;
  std::map<double, Snapshot> by_time_;
};

}  // namespace spate
