#pragma once

#include <filesystem>
#include <string>

// Paths as a scenario writes them: relative to it, absolute, a URL, or "bundled:" and the name of a file
// that is built into the program.

namespace spate {

/// The absolute folder that holds a file, with links followed.
std::filesystem::path folder_of(const std::filesystem::path& file);

/// A path that can be opened. A bundled file is unpacked to a folder that lasts as long as the program runs.
std::filesystem::path resolve_path(const std::string& written, const std::filesystem::path& folder);

/// The inverse of `resolve_path`. With no folder it is absolute.
std::string written_path(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace spate
