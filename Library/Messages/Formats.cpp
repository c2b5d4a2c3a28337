// The formats that take one line a diagnostic, and the choice among all of them.
#include "Messages/Formats.h"

namespace kiln {
namespace {

std::string formatAsGlslang(std::span<const Diagnostic> diagnostics, bool withColumns) {
    constexpr std::string_view prefixes[] = {"NOTE: ", "WARNING: ", "ERROR: "};
    std::string text;
    unsigned errors = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += prefixes[static_cast<size_t>(diagnostic.severity)];
        if (diagnostic.where.location.column != 0)
            text += spellLocation(diagnostic.where.location, withColumns) + ": ";
        text += diagnostic.message + '\n';
        errors += diagnostic.severity == Severity::Error;
    }
    if (errors != 0)
        text += "ERROR: " + std::to_string(errors) + " compilation errors.  No code generated.\n\n";
    return text;
}

std::string formatAsGlslc(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text.append(spellLocation(diagnostic.where.location, false))
            .append(": ")
            .append(severityWord(diagnostic.severity));
        text += ": " + diagnostic.message + '\n';
    }
    return text;
}

std::string formatAsMsvc(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        const Location& location = diagnostic.where.location;
        text += spellLocation({location.file}, false);
        if (location.column != 0)
            text += '(' + std::to_string(location.line) + ',' + std::to_string(location.column) + ')';
        text.append(": ").append(severityWord(diagnostic.severity));
        if (diagnostic.severity != Severity::Note)
            text += ' ' + diagnostic.name;
        text += ": " + diagnostic.message + '\n';
    }
    return text;
}

} // namespace

std::string spellLocation(const Location& location, bool withColumn) {
    std::string text = location.file.empty() && location.column == 0 ? "kiln" : location.file;
    if (location.column != 0)
        text += ':' + std::to_string(location.line);
    if (location.column != 0 && withColumn)
        text += ':' + std::to_string(location.column);
    return text;
}

std::string formatDiagnostics(std::span<const Diagnostic> diagnostics, const DiagnosticStyle& style) {
    switch (style.format) {
    case DiagnosticFormat::Glslang: return formatAsGlslang(diagnostics, style.glslangColumns);
    case DiagnosticFormat::Glslc: return formatAsGlslc(diagnostics);
    case DiagnosticFormat::Msvc: return formatAsMsvc(diagnostics);
    case DiagnosticFormat::Sarif: return formatAsSarif(diagnostics);
    case DiagnosticFormat::Clang: break;
    }
    return formatAsClang(diagnostics, style.color);
}

} // namespace kiln
