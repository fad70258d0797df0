#pragma once

#include <filesystem>
#include <string>

#include "app/study/checkpoints.h"

namespace spate {

class Simulation;

/// The frames of flood.nc. Each waits on disk beside the checkpoints until the run ends, so memory does
/// not grow with their number, and a resumed run still has the early ones.
class FloodFrames {
 public:
  /// `count` frames at even times from the start to `duration`.
  FloodFrames(Checkpoints& checkpoints, int count, double duration);

  int count() const { return count_; }
  double due(int frame) const { return count_ > 1 ? duration_ * frame / (count_ - 1) : duration_; }
  /// Keeps the present water as that frame, unless the run kept it before it was stopped.
  void keep(int frame, const Simulation& simulation);
  /// Writes the frames up to the time that the run `reached`.
  void write(const std::filesystem::path& file, double reached, const std::string& title, const Model& model);

 private:
  std::filesystem::path frame_file(int frame);

  Checkpoints& checkpoints_;
  int count_;
  double duration_;
};

}  // namespace spate
