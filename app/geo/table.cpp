#include "app/geo/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/geo/files.h"
#include "app/geo/text.h"
#include "app/geo/written_number.h"
#include "solver/core/error.h"

namespace spate {
namespace {

constexpr std::size_t most_table_bytes = std::size_t{512} << 20;
constexpr std::size_t most_table_columns = 1000;
constexpr std::size_t most_title_lines = 200;

using Cells = std::vector<std::string>;

/// Splits text into rows of cells as RFC 4180 does, with any separator and any line ending.
class RowScanner {
 public:
  RowScanner(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool done() const { return rest_.empty(); }
  std::size_t line() const { return line_; }
  char separator() const { return separator_; }

  /// Without the empty cells at its end, so a blank row has none. Keeps one cell past the limit at most.
  Cells next_row() {
    Cells cells;
    do {
      std::string cell = next_cell();
      if (cells.size() <= most_table_columns) cells.push_back(std::move(cell));
    } while (take(separator_));
    take('\r');
    take('\n');
    ++line_;
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
  }

 private:
  bool take(char letter) {
    const bool found = rest_.starts_with(letter);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::size_t cell_end(std::size_t from) const {
    return std::min(rest_.find_first_of(std::string{separator_, '\r', '\n'}, from), rest_.size());
  }

  /// Nothing if the opening quote is not closed at the end of a cell; it is then an ordinary letter.
  std::optional<std::string> next_quoted_cell() {
    std::string cell;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      const bool is_quote = rest_[at] == '"';
      if (is_quote) ++at;
      if (is_quote && !rest_.substr(at).starts_with('"')) {
        const std::size_t end = cell_end(at);
        if (!trim_spaces(rest_.substr(at, end - at)).empty()) break;
        line_ += std::ranges::count(cell, '\n');
        rest_.remove_prefix(end);
        return cell;
      }
      cell += rest_[at];
    }
    return std::nullopt;
  }

  std::string next_cell() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (rest_.starts_with('"')) {
      if (const auto cell = next_quoted_cell()) return std::string(trim_spaces(*cell));
    }
    const std::string_view cell = rest_.substr(0, cell_end(0));
    rest_.remove_prefix(cell.size());
    return std::string(trim_spaces(cell));
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
};

/// A heading's letters and digits.
std::string heading_key(std::string_view heading) {
  std::string key = lower_case(heading);
  replace_every(key, "³", "3");
  replace_every(key, "\u00a0", "");
  std::erase_if(
      key, [](unsigned char c) { return c < 128 && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
  return key;
}

/// The columns that go by the first of these names that any goes by.
std::vector<std::size_t> columns_named(const Cells& header, const ColumnNames& names) {
  std::vector<std::size_t> found;
  for (const std::string& name : names) {
    const std::string key = heading_key(name);
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (heading_key(header[column]) == key) found.push_back(column);
    }
    if (!found.empty()) break;
  }
  return found;
}

struct HeaderGuess {
  RowScanner rest;
  Cells cells;
  std::size_t matches = 0;
};

/// The first row, with any separator, that holds the most of the required columns.
HeaderGuess find_header(std::string_view text, const std::vector<ColumnNames>& required) {
  HeaderGuess best{{text, ','}, {}};
  for (const char separator : {',', ';', '\t', '|'}) {
    for (RowScanner scanner(text, separator); !scanner.done() && scanner.line() <= most_title_lines;) {
      const Cells cells = scanner.next_row();
      const std::size_t matches = std::ranges::count_if(
          required, [&](const ColumnNames& names) { return !columns_named(cells, names).empty(); });
      if (std::pair(matches, cells.size()) > std::pair(best.matches, best.cells.size())) {
        best = {scanner, cells, matches};
      }
      if (matches == required.size() && cells.size() > 1) break;
    }
  }
  return best;
}

/// The decimal marks that cells are known to use.
struct MarksSeen {
  bool point = false;
  bool comma = false;

  void add(const WrittenNumber& number) {
    point |= number.with_decimal_point && !number.with_decimal_comma;
    comma |= number.with_decimal_comma && !number.with_decimal_point;
  }
};

}  // namespace

Table::Table(const std::filesystem::path& file, const std::vector<ColumnNames>& required) : file_(file) {
  const std::string text = read_text_file(file, most_table_bytes);
  auto [scanner, header, matches] = find_header(text, required);
  header_ = std::move(header);
  separator_ = scanner.separator();
  if (header_.empty())
    throw InputError(fmt::format("{}: is empty; it needs a header and rows", file.string()));
  if (header_.size() > most_table_columns) {
    throw InputError(fmt::format("{}: has more than {} columns; remove the unused ones", file.string(),
                                 most_table_columns));
  }
  for (const ColumnNames& names : required) column(names);

  while (!scanner.done()) {
    Row row{scanner.line(), scanner.next_row()};
    const bool is_comment = row.cells.size() == 1 && row.cells[0].starts_with('#');
    if (row.cells.empty() || is_comment || row.cells == header_) continue;
    if (rows_.size() == most_table_rows) {
      throw InputError(fmt::format("{}: has more than {} rows; thin it out", file.string(), most_table_rows));
    }
    rows_.push_back(std::move(row));
    if (const std::size_t count = rows_.back().cells.size(); count > header_.size()) {
      throw InputError(
          fmt::format("{}: has {} cells under {} headings; if they hold commas, quote them or separate cells "
                      "with semicolons",
                      where(rows_.size() - 1), count, header_.size()));
    }
  }
  if (ends_with_totals()) rows_.pop_back();
}

bool Table::ends_with_totals() const {
  if (row_count() < 2) return false;
  const std::size_t last = row_count() - 1;
  const std::string label = heading_key(text(last, 0));
  if (label != "total" && label != "totals" && label != "sum") return false;
  const auto value = [&](std::size_t row, std::size_t column) {
    return read_written_number(text(row, column)).likeliest().value_or(0);
  };
  for (std::size_t column = 1; column < header_.size(); ++column) {
    double sum = 0;
    for (std::size_t row = 0; row < last; ++row) sum += value(row, column);
    if (std::abs(sum - value(last, column)) < 1e-6 * std::abs(sum)) return true;
  }
  return false;
}

std::optional<std::size_t> Table::find_column(const ColumnNames& names) const {
  const std::vector<std::size_t> found = columns_named(header_, names);
  if (found.size() > 1) {
    throw InputError(fmt::format(R"({}: two columns are called "{}"; rename one)", file_.string(),
                                 header_[found.front()]));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::size_t Table::column(const ColumnNames& names) const {
  if (const auto found = find_column(names)) return *found;
  throw InputError(fmt::format(R"({}: has no column "{}" among "{:.200}"; give it that heading)",
                               file_.string(), names.front(), fmt::to_string(fmt::join(header_, ", "))));
}

const std::string& Table::text(std::size_t row, std::size_t column) const {
  static const std::string missing;
  const Cells& cells = rows_[row].cells;
  return column < cells.size() ? cells[column] : missing;
}

Table::DecimalMark Table::decimal_mark(std::size_t column) const {
  MarksSeen seen;
  for (std::size_t row = 0; row < row_count(); ++row) seen.add(read_written_number(text(row, column)));
  if (!seen.point && !seen.comma) {
    for (const Row& row : rows_) {
      for (const std::string& cell : row.cells) seen.add(read_written_number(cell));
    }
  }
  if (seen.point == seen.comma) return DecimalMark::Unknown;
  return seen.point ? DecimalMark::Point : DecimalMark::Comma;
}

std::vector<double> Table::numbers(std::size_t column, std::optional<double> if_empty) const {
  std::optional<DecimalMark> mark;  // looked for only if it is needed
  std::vector<double> values;
  values.reserve(row_count());
  for (std::size_t row = 0; row < row_count(); ++row) {
    const std::string& cell = text(row, column);
    const auto refusal = [&](const std::string& problem) {
      return InputError(fmt::format("{}: {} {}", where(row), header_[column], problem));
    };
    const WrittenNumber number = read_written_number(cell);
    std::optional<double> value = number.likeliest();
    if (number.is_ambiguous()) {
      if (!mark) mark = decimal_mark(column);
      // With nothing else to go by, a point is a decimal point unless semicolons hint at decimal commas.
      if (mark == DecimalMark::Unknown && (separator_ == ';' || cell.find(',') != std::string::npos)) {
        throw refusal(
            fmt::format(R"("{}" could mean {} or {}; write it without a thousands mark, or add a decimal)",
                        cell, *number.with_decimal_point, *number.with_decimal_comma));
      }
      if (mark == DecimalMark::Comma) value = number.with_decimal_comma;
    }
    if (cell.empty()) value = if_empty;
    if (!value)
      throw refusal(cell.empty() ? "is empty; give a number"
                                 : fmt::format(R"(is "{:.40}"; give a plain number)", cell));
    values.push_back(*value);
  }
  return values;
}

std::string Table::where(std::size_t row) const {
  return fmt::format("{}, line {}", file_.string(), rows_[row].line);
}

}  // namespace spate
