#pragma once

namespace spate {

class Form;
class Workspace;

/// Adds the rows that edit the scenario's [ensemble] table.
void add_ensemble_rows(Form& form, Workspace& workspace);

}  // namespace spate
