#include "Run/Depfile.h"

namespace kiln::cli {

std::string escapeForMake(std::string_view path) {
    std::string escaped;
    size_t backslashes = 0;
    for (size_t i = 0; i < path.size(); ++i) {
        const char c = path[i];
        const bool isDriveColon = i == 1 && c == ':' && path.find_first_of("/\\") == 2;
        // Backslashes are literal, unless they come before an escaped blank.
        if (c == ' ' || c == '\t')
            escaped.append(backslashes + 1, '\\');
        else if (c == '#' || (c == ':' && !isDriveColon))
            escaped += '\\';
        else if (c == '$')
            escaped += '$';
        escaped += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return escaped;
}

std::string makeRule(std::string_view targets, std::span<const std::string> prerequisites) {
    std::string rule = std::string(targets) + ':';
    for (const std::string& path : prerequisites)
        rule += ' ' + escapeForMake(path);
    return rule + '\n';
}

} // namespace kiln::cli
