#pragma once

#include <cstdint>

#include "solver/core/portable.h"

namespace spate {

/// SplitMix64 (Steele, Lea and Flood 2014). A stream depends only on its two keys, so work may be shared
/// among CPU or GPU threads in any way.
class Dice {
 public:
  SPATE_HD Dice(std::uint64_t seed, std::uint64_t stream) : state_(scramble(scramble(seed) + stream)) {}

  SPATE_HD std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 to `count` − 1.
  SPATE_HD int below(int count) { return static_cast<int>((bits() >> 32) * count >> 32); }

  /// Fills `items` with 0 to `count` − 1 in random order.
  template <class T>
  SPATE_HD void deal(T* items, int count) {
    for (int k = 0; k < count; ++k) {
      const int other = below(k + 1);
      items[k] = items[other];
      items[other] = static_cast<T>(k);
    }
  }

 private:
  SPATE_HD static std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t state_;
};

}  // namespace spate
