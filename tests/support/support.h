#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/error.h"
#include "solver/core/gpu.h"

namespace spate::test {

/// The folder of reference data: SPATE_TEST_DATA, else ../shared/data beside the checkout.
std::filesystem::path data_folder();
std::filesystem::path source_folder();
std::string read_text(const std::filesystem::path& file);

/// A new empty folder, removed with its contents at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// Writes a file in the folder and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// The `spate` program that lies beside this test program.
std::filesystem::path spate_program();
/// Runs a program to its end. The first word names it.
Outcome run_program(const std::vector<std::string>& words);
Outcome run_spate(std::vector<std::string> arguments);

/// Matches a callable that throws an InputError whose message holds `text`.
inline auto is_refused_with(const std::string& text) {
  return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(text));
}

}  // namespace spate::test

#define SKIP_WITHOUT_GPU() \
  if (!::spate::gpu_status().usable) GTEST_SKIP() << "needs a GPU: " << ::spate::gpu_status().reason

#define SKIP_WITHOUT_DATA(name)                                        \
  if (!std::filesystem::exists(::spate::test::data_folder() / (name))) \
  GTEST_SKIP() << "needs " << (name) << " in the folder that SPATE_TEST_DATA names"
