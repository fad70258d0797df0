#pragma once

// The scheme's structures are all plain floats. These helpers take them apart, so that kernels can keep each
// member in its own array or pass it between threads.

#include <cstddef>
#include <cstring>
#include <utility>

#include "solver/core/portable.h"

namespace spate {

template <class T>
inline constexpr std::size_t float_count =
    sizeof(T) / sizeof(float);  // NOLINT(bugprone-sizeof-expression): T may be float

template <class T, class Member, std::size_t... M>
SPATE_HD T assemble(Member member, std::index_sequence<M...> /*members*/) {
  return T{member(M)...};
}

/// A T whose m-th float is `member(m)`.
template <class T, class Member>
SPATE_HD T assemble(Member member) {
  return assemble<T>(member, std::make_index_sequence<float_count<T>>{});
}

template <class T>
SPATE_HD float member_of(const T& whole, std::size_t m) {
  float member;
  memcpy(&member, reinterpret_cast<const char*>(&whole) + m * sizeof(float), sizeof member);
  return member;
}

template <class T, class Take, std::size_t... M>
SPATE_HD void take_apart(const T& whole, Take take, std::index_sequence<M...> /*members*/) {
  (take(M, member_of(whole, M)), ...);
}

/// Calls `take(m, value)` for each float of a structure.
template <class T, class Take>
SPATE_HD void take_apart(const T& whole, Take take) {
  take_apart(whole, take, std::make_index_sequence<float_count<T>>{});
}

}  // namespace spate
