// File descriptors rather than streams: a compilation of a millisecond notices each extra system call.
#include "Files/NativePath.h"

#include <kiln/files.hpp>

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

namespace kiln {
namespace {

#ifdef _WIN32
using FileStatus = struct _stat64;
constexpr std::string_view separators = "/\\";

int openFile(const std::string& path, int flags) {
    return _wopen(nativePath(path).c_str(), flags | O_BINARY | O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
bool statusOf(int file, FileStatus& status) { return _fstat64(file, &status) == 0; }
bool statusOf(const std::string& path, FileStatus& status) { return _wstat64(nativePath(path).c_str(), &status) == 0; }
bool isAbsolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || path.find(':') == 1;
}

int64_t modificationTime(const std::string& path, const FileStatus&) {
    std::error_code ignored;
    return std::filesystem::last_write_time(nativePath(path), ignored).time_since_epoch().count();
}

std::string identityOf(const std::string& path, const FileStatus&) {
    std::error_code ignored;
    std::string identity = utf8Path(std::filesystem::canonical(nativePath(path), ignored));
    std::ranges::transform(identity, identity.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 32) : c; });
    return identity;
}
#else
using FileStatus = struct stat;
constexpr std::string_view separators = "/";

int openFile(const std::string& path, int flags) { return open(path.c_str(), flags | O_CLOEXEC, 0666); }
bool statusOf(int file, FileStatus& status) { return fstat(file, &status) == 0; }
bool statusOf(const std::string& path, FileStatus& status) { return stat(path.c_str(), &status) == 0; }
bool isAbsolute(std::string_view path) { return path.starts_with('/'); }

int64_t modificationTime(const std::string&, const FileStatus& status) {
#ifdef __APPLE__
    const timespec& time = status.st_mtimespec;
#else
    const timespec& time = status.st_mtim;
#endif
    return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

std::string identityOf(const std::string&, const FileStatus& status) {
    return std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino);
}
#endif

/// Keeps an endless device, such as /dev/zero, from filling the memory.
constexpr size_t maxFileSize = size_t{256} << 20;

std::error_code lastError() { return {errno, std::generic_category()}; }

FileStamp stampOf(const std::string& path, const FileStatus& status) {
    return {modificationTime(path, status), static_cast<uint64_t>(status.st_size), status.st_ino, true};
}

std::error_code readAll(int file, const FileStatus& status, std::string& bytes) {
    if ((status.st_mode & S_IFMT) == S_IFDIR)
        return std::make_error_code(std::errc::is_a_directory);
    const bool isSizeKnown = (status.st_mode & S_IFMT) == S_IFREG && status.st_size != 0;
    size_t used = 0;
    do {
        if (used == bytes.size()) {
            const size_t wanted = isSizeKnown ? static_cast<size_t>(status.st_size) : std::max<size_t>(used * 2, 4096);
            if (wanted > maxFileSize)
                return std::make_error_code(std::errc::file_too_large);
            bytes.resize(wanted);
        }
        const auto count = read(file, bytes.data() + used, static_cast<unsigned>(bytes.size() - used));
        if (count < 0)
            return lastError();
        if (count == 0)
            break;
        used += static_cast<size_t>(count);
    } while (!isSizeKnown || used < bytes.size());
    bytes.resize(used);
    return {};
}

std::error_code writeAndClose(int file, std::string_view bytes) {
    if (file < 0)
        return lastError();
    std::error_code error;
    while (!bytes.empty() && !error) {
        const auto count = write(file, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), maxFileSize)));
        if (count < 0)
            error = lastError();
        else
            bytes.remove_prefix(static_cast<size_t>(count));
    }
    return close(file) != 0 && !error ? lastError() : error;
}

std::error_code replaceFile(const std::string& path, std::string_view bytes) {
    std::string draft;
    int file = -1;
    // A name may be taken by another thread, or left by a killed process that had our id.
    for (int number = getpid(); file < 0; ++number) {
        draft = path + '.' + std::to_string(number) + ".tmp";
        file = openFile(draft, O_WRONLY | O_CREAT | O_EXCL);
        if (file < 0 && errno != EEXIST)
            return lastError();
    }
    std::error_code error = writeAndClose(file, bytes);
    if (!error)
        std::filesystem::rename(nativePath(draft), nativePath(path), error);
    if (std::error_code ignored; error)
        std::filesystem::remove(nativePath(draft), ignored);
    return error;
}

} // namespace

FileContents readFile(const std::string& path) {
    FileContents contents;
    const int file = openFile(path, O_RDONLY);
    if (FileStatus status; file >= 0 && statusOf(file, status)) {
        contents.stamp = stampOf(path, status);
        contents.identity = identityOf(path, status);
        contents.error = readAll(file, status, contents.bytes);
    } else {
        contents.error = lastError();
        if (contents.error != std::errc::no_such_file_or_directory)
            contents.stamp = stampOf(path);
    }
    if (file >= 0)
        close(file);
    return contents;
}

FileStamp stampOf(const std::string& path) {
    FileStatus status;
    return statusOf(path, status) ? stampOf(path, status) : FileStamp();
}

std::error_code writeFile(const std::string& path, std::string_view bytes) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path target = nativePath(path);
    const fs::file_status status = fs::symlink_status(target, error);
    if (!fs::exists(status) || fs::is_regular_file(status))
        return replaceFile(path, bytes);
    // /dev/stdout is a link too, to a file that the caller holds open and that must not be replaced.
    if (fs::is_regular_file(target, error) && !path.starts_with("/dev/") && !path.starts_with("/proc/"))
        return replaceFile(utf8Path(fs::canonical(target, error)), bytes);
    return writeAndClose(openFile(path, O_WRONLY | O_CREAT | O_TRUNC), bytes);
}

std::string joinPath(std::string_view directory, std::string_view path) {
    if (directory.empty() || isAbsolute(path))
        return std::string(path);
    std::string joined(directory);
    if (separators.find(directory.back()) == std::string_view::npos)
        joined += '/';
    return joined.append(path);
}

size_t fileNameOffset(std::string_view path) { return path.find_last_of(separators) + 1; }

} // namespace kiln
