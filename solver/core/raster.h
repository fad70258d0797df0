#pragma once

#include <limits>
#include <span>
#include <vector>

#include "solver/core/grid.h"

namespace spate {

/// Marks a cell that has no value. Test for it with `std::isnan`.
inline constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// One value a cell in host memory, row after row from the south.
template <class T>
class Raster {
 public:
  Raster() = default;
  explicit Raster(const Grid& grid, T fill = T{}) : grid_(grid), values_(grid.cell_count(), fill) {}

  const Grid& grid() const { return grid_; }
  bool empty() const { return values_.empty(); }
  std::size_t size() const { return values_.size(); }
  std::size_t index(Cell c) const { return static_cast<std::size_t>(c.j) * grid_.nx + c.i; }
  Cell cell(std::size_t k) const { return {static_cast<int>(k % grid_.nx), static_cast<int>(k / grid_.nx)}; }

  T& operator()(int i, int j) { return values_[index({i, j})]; }
  const T& operator()(int i, int j) const { return values_[index({i, j})]; }
  T& operator[](Cell c) { return values_[index(c)]; }
  const T& operator[](Cell c) const { return values_[index(c)]; }
  T& operator[](std::size_t k) { return values_[k]; }
  const T& operator[](std::size_t k) const { return values_[k]; }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

 private:
  Grid grid_;
  std::vector<T> values_;
};

/// A raster of `value_at(Point)` at the cell centres.
template <class Function>
Raster<float> sample(const Grid& grid, Function value_at) {
  Raster<float> raster(grid);
#pragma omp parallel for if (grid.cell_count() > 100'000)
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) raster(i, j) = static_cast<float>(value_at(grid.centre({i, j})));
  }
  return raster;
}

}  // namespace spate
