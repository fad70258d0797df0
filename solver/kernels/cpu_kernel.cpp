#include "solver/kernels/cpu_kernel.h"

#include "solver/stepping/step_control.h"

namespace spate {

void CpuKernel::advance() {
  const Domain& d = domain_;
  Control& control = *d.control;
  for (open_step(d, control, one_thread); control.step.active != 0; open_step(d, control, one_thread)) {
    const Step step = control.step;
    d.tallies->fastest.offer(sweep(step));
    update_special_cells(step);
    for (int f = 0; f < d.section_faces.count && step.sampling != 0; ++f) {
      measure_section_face(d, step, d.section_faces[f]);
    }
    for (int w = 0; w < d.watched.count; ++w) watch_cell(d, control, w);
    close_step(d, control, one_thread);
  }
}

void CpuKernel::update_special_cells(const Step& step) const {
  const Domain& d = domain_;
#pragma omp parallel for schedule(static, 64) if (threaded_ && d.special_cells.count > 2000)
  for (int c = 0; c < d.special_cells.count; ++c) {
    const SpecialCell& special = d.special_cells[c];
    if (lies_dry(d, step, special)) {
      update_dry_cell(d, step, special.cell);
      continue;
    }
    SpecialFace faces[4];
    for (int side = 0; side < 4; ++side) faces[side] = special_face(d, step, special, side);
    update_special_cell(d, step, special.cell, faces);
  }
}

}  // namespace spate
