#pragma once

#include <cstddef>

#include "solver/core/buffer.h"
#include "solver/core/grid.h"

namespace spate {

/// Where cells lie in a field. Rows start on 128-byte lines. The padding between rows, and the rows above
/// and below, form the halo, and leave room for kernels that read whole strips past the last cell.
struct FieldLayout {
  explicit FieldLayout(const Grid& grid)
      : nx(grid.nx),
        ny(grid.ny),
        pitch((nx + 4 + 31) / 32 * 32),
        origin(2 * pitch + 32),
        size(origin + (ny + 8) * pitch + 256) {}

  std::ptrdiff_t index(Cell cell) const { return cell.j * pitch + cell.i; }

  std::ptrdiff_t nx, ny, pitch, origin, size;
};

/// One T a cell, with a halo. An empty field stands for one that is not in use.
template <class T>
class Field {
 public:
  Field() = default;
  Field(Memory memory, const FieldLayout& layout) : layout_(layout), buffer_(memory, layout.size) {}

  bool empty() const { return buffer_.empty(); }
  /// Cell (0, 0), or null.
  T* origin() { return empty() ? nullptr : buffer_.data() + layout_.origin; }

  /// These take and give the cells alone, in the order of a Raster.
  void write(const void* cells) {
    copy_rows(origin(), buffer_.memory(), cells, Memory::Host,
              {row_bytes(), rows(), pitch_bytes(), row_bytes()});
  }
  void read(void* cells) {
    copy_rows(cells, Memory::Host, origin(), buffer_.memory(),
              {row_bytes(), rows(), row_bytes(), pitch_bytes()});
  }
  std::size_t cell_bytes() const { return empty() ? 0 : row_bytes() * rows(); }

  Field copy_in(Memory memory) const {
    Field copy;
    copy.layout_ = layout_;
    copy.buffer_ = buffer_.copy_in(memory);
    return copy;
  }

 private:
  std::size_t rows() const { return static_cast<std::size_t>(layout_.ny); }
  std::size_t row_bytes() const { return layout_.nx * sizeof(T); }
  std::size_t pitch_bytes() const { return layout_.pitch * sizeof(T); }

  FieldLayout layout_{Grid{}};
  Buffer<T> buffer_;
};

}  // namespace spate
