// Reading and writing files. Paths are UTF-8 on every platform.
#pragma once

#include <kiln/export.h>
#include <kiln/source.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

namespace kiln {

/// Changes whenever a file is saved, replaced, created or removed.
struct FileStamp {
    int64_t modified = 0;
    uint64_t size = 0;
    uint64_t node = 0;
    bool exists = false;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

struct FileContents {
    std::error_code error;
    std::string bytes;
    std::string identity; ///< Equal for every path that leads to this file.
    FileStamp stamp;      ///< From before the bytes were read.
};

KILN_API FileContents readFile(const std::string& path);
KILN_API FileStamp stampOf(const std::string& path);
/// Writes a file whole or not at all, by renaming a finished copy over it. Devices and pipes are written directly.
KILN_API std::error_code writeFile(const std::string& path, std::string_view bytes);

/// `path` as seen from `directory`, which may be empty.
KILN_API std::string joinPath(std::string_view directory, std::string_view path);
/// Where a path's last component starts.
KILN_API size_t fileNameOffset(std::string_view path);

/// Reads each path once, and remembers missing files too. Any number of threads may share one.
class KILN_API FileCache {
public:
    FileCache();
    ~FileCache();

    /// The reference lasts as long as the cache.
    const FileContents& read(const std::string& path);

private:
    struct Table;
    std::unique_ptr<Table> table_;
};

/// Looks for `#include "name"` beside each open file, innermost first, and then in the search path. `#include <name>`
/// tries the search path first.
class KILN_API FileIncluder : public IncludeResolver {
public:
    /// Relative paths are read from `workingDirectory`, and reported as they were given.
    FileIncluder(FileCache& files, std::span<const std::string> searchPath, std::string_view workingDirectory = {})
        : files_(files), searchPath_(searchPath), workingDirectory_(workingDirectory) {}

    IncludedFile resolve(const IncludeRequest& request) override;

    /// Starts the path of a file found beside an includer that has no folder in its own. glslang's is "./".
    std::string_view currentFolder;

protected:
    /// Called for every path that is tried, whether it exists or not.
    virtual const FileContents& read(const std::string& path) { return files_.read(path); }

private:
    FileCache& files_;
    std::span<const std::string> searchPath_;
    std::string_view workingDirectory_;
};

} // namespace kiln
