#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace spate {

/// A whole text file as UTF-8, without its byte-order mark.
/// Throws InputError if it cannot be read or is larger than `most_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t most_bytes);

/// Replaces a file whole or not at all, even if the program is killed or the disk fills.
void write_atomically(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);
void write_atomically(const std::filesystem::path& file, std::string_view contents);

/// Collects results in a hidden folder inside `folder`, and moves them into view together. Unless it is
/// committed it leaves nothing behind, and what the folder held before stays as it was.
class StagedFolder {
 public:
  /// Make it before long work: it throws InputError at once if the folder cannot be written.
  explicit StagedFolder(std::filesystem::path folder);
  ~StagedFolder();
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;

  /// Where to write the result of this name, which may be a sub-folder's.
  std::filesystem::path operator/(const std::filesystem::path& name) const { return stage_ / name; }
  const std::filesystem::path& folder() const { return folder_; }

  /// Moves the results into the folder. Files of the same names move to its sub-folder `previous`, as do
  /// the `outdated` names, which an earlier run may have written. Other files are not touched.
  void commit(const std::vector<std::filesystem::path>& outdated = {});

 private:
  std::filesystem::path folder_;
  std::filesystem::path stage_;
  std::vector<std::filesystem::path> made_;  // folders that did not exist, innermost first
  int lock_ = -1;                            // held on the stage, to tell it from one that a kill left
};

}  // namespace spate
