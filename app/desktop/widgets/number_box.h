#pragma once

#include <QDoubleSpinBox>

#include "app/desktop/widgets/form.h"

namespace spate {

/// A spin box that reports a value only once it is typed in full.
inline QDoubleSpinBox* number_box(NumberRange range, int decimals, double value, const QString& unit = {}) {
  auto* box = new QDoubleSpinBox;
  box->setDecimals(decimals);
  box->setRange(range.low, range.high);
  box->setValue(value);
  box->setSuffix(unit);
  box->setKeyboardTracking(false);
  return box;
}

}  // namespace spate
