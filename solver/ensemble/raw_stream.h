#pragma once

// Plain values and lists of them as bytes, for checkpoints and for messages between ranks.

#include <cstdint>
#include <istream>
#include <ostream>
#include <type_traits>

namespace spate {

template <class T>
  requires std::is_trivially_copyable_v<T>
void write_raw(std::ostream& out, const T& first, std::size_t count = 1) {
  out.write(reinterpret_cast<const char*>(&first), static_cast<std::streamsize>(count * sizeof(T)));
}

template <class T>
  requires std::is_trivially_copyable_v<T>
void read_raw(std::istream& in, T& first, std::size_t count = 1) {
  in.read(reinterpret_cast<char*>(&first), static_cast<std::streamsize>(count * sizeof(T)));
}

template <class List>
void write_list(std::ostream& out, const List& list) {
  write_raw(out, static_cast<std::uint32_t>(list.size()));
  if (!list.empty()) write_raw(out, list[0], list.size());
}

/// Fails the stream, rather than allocate, if the list claims more than `most` items.
template <class List>
void read_list(std::istream& in, List& list, std::size_t most) {
  std::uint32_t size = 0;
  read_raw(in, size);
  if (size > most) in.setstate(std::ios::failbit);
  list.resize(in ? size : 0);
  if (!list.empty()) read_raw(in, list[0], list.size());
}

}  // namespace spate
