// Errors and warnings as data, and their printed forms.
#pragma once

#include <kiln/export.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace kiln {

enum class Severity : uint8_t { Note, Warning, Error };

/// As #line directives present it. Lines and columns count from 1, columns in bytes; column 0 means the file as a
/// whole.
struct Location {
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
};

/// A place with the text of its line.
struct Excerpt {
    Location location;
    std::string lineText;
    uint32_t firstColumn = 0; ///< The part to underline.
    uint32_t endColumn = 0;   ///< One past it.
};

struct MacroUse {
    std::string name;
    Excerpt definition; ///< The token of the macro's body that the diagnostic is about.
};

/// A note belongs to the error or warning before it.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string name; ///< Stable, such as "UndeclaredIdentifier".
    std::string flag; ///< A warning's name in -W<flag>.
    std::string message;
    Excerpt where;
    std::vector<Location> includedFrom; ///< Outermost first.
    std::vector<MacroUse> macros;       ///< Outermost first.
};

enum class DiagnosticFormat : uint8_t {
    Clang,   ///< file:3:7: error: message, with the source line and a caret
    Glslang, ///< ERROR: file:3: message
    Glslc,   ///< file:3: error: message
    Msvc,    ///< file(3,7): error Name: message
    Sarif,   ///< one SARIF 2.1.0 log
};

struct DiagnosticStyle {
    DiagnosticFormat format = DiagnosticFormat::Clang;
    bool color = false;          ///< ANSI colours, in the Clang format.
    bool glslangColumns = false; ///< Columns in the Glslang format too.
};

KILN_API std::string formatDiagnostics(std::span<const Diagnostic> diagnostics, const DiagnosticStyle& style = {});

} // namespace kiln
