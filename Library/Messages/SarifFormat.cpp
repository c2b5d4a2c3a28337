// SARIF 2.1.0. Notes are results of their own, with level "note"; includes and macros are related locations.
#include "Messages/Formats.h"

#include <kiln/kiln.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace kiln {
namespace {

using Json = nlohmann::ordered_json;

std::string uriOf(std::string_view path) {
    constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string uri;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (unreserved.find(c) != std::string_view::npos)
            uri += c;
        else
            uri += {'%', digits[byte >> 4], digits[byte & 15]};
    }
    return uri;
}

/// SARIF counts characters, not bytes.
size_t characterColumn(const Excerpt& excerpt, uint32_t byteColumn) {
    const std::string_view before = std::string_view(excerpt.lineText).substr(0, byteColumn - 1);
    return byteColumn - static_cast<size_t>(std::ranges::count_if(before, isUtf8Continuation));
}

Json locationOf(const Excerpt& excerpt, const std::string& message = {}) {
    Json location;
    Json& physical = location["physicalLocation"];
    physical["artifactLocation"]["uri"] = uriOf(excerpt.location.file);
    if (excerpt.location.column != 0) {
        physical["region"]["startLine"] = excerpt.location.line;
        physical["region"]["startColumn"] = characterColumn(excerpt, excerpt.location.column);
        if (excerpt.endColumn > excerpt.location.column)
            physical["region"]["endColumn"] = characterColumn(excerpt, excerpt.endColumn);
    }
    if (!message.empty())
        location["message"]["text"] = message;
    return location;
}

Json resultOf(const Diagnostic& diagnostic) {
    Json result;
    result["ruleId"] = diagnostic.name;
    result["level"] = severityWord(diagnostic.severity);
    result["message"]["text"] = diagnostic.message;
    result["locations"] = Json::array();
    if (!diagnostic.where.location.file.empty())
        result["locations"].push_back(locationOf(diagnostic.where));
    for (const Location& includer : diagnostic.includedFrom)
        result["relatedLocations"].push_back(locationOf({includer}, "included from here"));
    for (const MacroUse& macro : diagnostic.macros)
        result["relatedLocations"].push_back(locationOf(macro.definition, "expanded from macro '" + macro.name + "'"));
    return result;
}

} // namespace

std::string formatAsSarif(std::span<const Diagnostic> diagnostics) {
    Json run;
    run["tool"]["driver"]["name"] = "Kiln";
    run["tool"]["driver"]["version"] = version();
    run["columnKind"] = "unicodeCodePoints";
    run["results"] = Json::array();
    for (const Diagnostic& diagnostic : diagnostics)
        run["results"].push_back(resultOf(diagnostic));

    Json log;
    log["version"] = "2.1.0";
    log["runs"].push_back(std::move(run));
    return log.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace kiln
