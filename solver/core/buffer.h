#pragma once

#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "solver/core/memory.h"

namespace spate {

/// An owned array in host or GPU memory. It starts as zero bytes.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Memory memory, std::size_t size) : bytes_(allocate(memory, size * sizeof(T))), size_(size) {}
  Buffer(Memory memory, std::span<const T> values) : Buffer(memory, values.size()) { write(values); }

  Memory memory() const { return bytes_.get_deleter().memory; }
  std::size_t size() const { return bytes_ ? size_ : 0; }
  bool empty() const { return size() == 0; }
  T* data() { return static_cast<T*>(bytes_.get()); }
  const T* data() const { return static_cast<const T*>(bytes_.get()); }

  void write(std::span<const T> values, std::size_t first = 0) {
    copy_rows(data() + first, memory(), values.data(), Memory::Host, {values.size_bytes()});
  }
  void write_one(const T& value, std::size_t index = 0) { write({&value, 1}, index); }

  void read(std::span<T> values, std::size_t first = 0) const {
    copy_rows(values.data(), Memory::Host, data() + first, memory(), {values.size_bytes()});
  }
  T read_one(std::size_t index = 0) const {
    T value{};
    read({&value, 1}, index);
    return value;
  }
  std::vector<T> to_vector() const {
    std::vector<T> values(size());
    read(values);
    return values;
  }

  Buffer copy_in(Memory target) const {
    Buffer copy(target, size());
    copy_rows(copy.data(), target, data(), memory(), {size() * sizeof(T)});
    return copy;
  }

 private:
  Allocation bytes_;
  std::size_t size_ = 0;
};

}  // namespace spate
