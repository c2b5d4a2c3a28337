#include "Files/NativePath.h"
#include "Support/HashMap.h"

#include <kiln/files.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace kiln {
namespace {

bool equalIgnoringCase(std::string_view left, std::string_view right) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::equal(left, right, {}, lower, lower);
}

/// The spelling of `name` that exists below `directory` if letter case is ignored, or nothing.
std::string findInAnyCase(const std::string& directory, std::string_view name) {
    namespace fs = std::filesystem;
    const fs::path root = nativePath(directory.empty() ? "." : directory);
    fs::path spelling;
    for (fs::path part : nativePath(name)) {
        std::error_code error;
        if (!fs::exists(root / spelling / part, error)) {
            fs::directory_iterator entry(root / spelling, error);
            while (entry != fs::directory_iterator() &&
                   !equalIgnoringCase(utf8Path(entry->path().filename()), utf8Path(part)))
                entry.increment(error);
            if (entry == fs::directory_iterator())
                return {};
            part = entry->path().filename();
        }
        spelling /= part;
    }
    return utf8Path(spelling);
}

} // namespace

struct FileCache::Table {
    std::mutex mutex;
    ir::HashMap<std::string, std::unique_ptr<FileContents>> files;
};

FileCache::FileCache() : table_(std::make_unique<Table>()) {}

FileCache::~FileCache() = default;

const FileContents& FileCache::read(const std::string& path) {
    const std::scoped_lock lock(table_->mutex);
    std::unique_ptr<FileContents>& contents = table_->files[path];
    if (!contents)
        contents = std::make_unique<FileContents>(readFile(path));
    return *contents;
}

IncludedFile FileIncluder::resolve(const IncludeRequest& request) {
    std::vector<std::string_view> directories;
    for (const std::string_view includer : request.includers) {
        const std::string_view folder = includer.substr(0, fileNameOffset(includer));
        directories.insert(directories.begin(), folder.empty() ? currentFolder : folder);
    }
    directories.insert(request.isAngled ? directories.begin() : directories.end(), searchPath_.begin(),
                       searchPath_.end());

    IncludedFile result;
    for (const std::string_view directory : directories) {
        std::string path = joinPath(directory, request.name);
        const FileContents& file = read(joinPath(workingDirectory_, path));
        if (!file.error)
            return {true, std::move(path), file.identity, file.bytes, {}};
        if (file.stamp.exists && result.problem.empty())
            result.problem = "'" + path + "' can't be read: " + file.error.message();
    }
    for (size_t i = 0; i < directories.size() && result.problem.empty(); ++i) {
        const std::string spelling = findInAnyCase(joinPath(workingDirectory_, directories[i]), request.name);
        if (!spelling.empty())
            result.problem = "did you mean '" + spelling + "'? The letter case differs";
    }
    return result;
}

} // namespace kiln
