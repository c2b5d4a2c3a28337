// The default format: a heading, the source line, and a caret under the place.
#include "Messages/Formats.h"

#include <algorithm>

namespace kiln {
namespace {

constexpr std::string_view bold = "\033[1m";
constexpr std::string_view caretColor = "\033[1;32m";
constexpr std::string_view severityColors[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
constexpr size_t tabWidth = 4;
/// Of a longer line, such as a generated one, only this many bytes on each side of the caret are shown.
constexpr size_t contextBytes = 120;

/// A source line as it is displayed, and the marks under it.
struct MarkedLine {
    std::string text, marks;
};

MarkedLine markLine(const Excerpt& excerpt) {
    const std::string_view line = excerpt.lineText;
    const size_t caret = std::min<size_t>(excerpt.location.column - 1, line.size());
    size_t start = caret > contextBytes ? caret - contextBytes : 0;
    size_t end = std::min(line.size(), caret + contextBytes);
    while (start > 0 && isUtf8Continuation(line[start]))
        --start;
    while (end < line.size() && isUtf8Continuation(line[end]))
        ++end;

    MarkedLine marked;
    if (start > 0)
        marked = {"...", "   "};
    for (size_t i = start; i < end; ++i) {
        const char c = line[i];
        const size_t width = c == '\t' ? tabWidth - marked.marks.size() % tabWidth : !isUtf8Continuation(c);
        const bool isUnderlined = i + 1 >= excerpt.firstColumn && i + 1 < excerpt.endColumn;
        // Control characters would be obeyed by the terminal.
        marked.text.append(std::max<size_t>(width, 1), static_cast<unsigned char>(c) < ' ' || c == 0x7F ? ' ' : c);
        if (i == caret)
            marked.marks += '^';
        marked.marks.append(i == caret ? std::max<size_t>(width, 1) - 1 : width, isUnderlined ? '~' : ' ');
    }
    if (caret == line.size())
        marked.marks += '^';
    if (end < line.size())
        marked.text += "...";
    marked.marks.erase(marked.marks.find_last_not_of(' ') + 1);
    return marked;
}

class ClangPrinter {
public:
    explicit ClangPrinter(bool color) : color_(color) {}

    void print(const Diagnostic& diagnostic) {
        printIncludeChain(diagnostic.includedFrom);
        const std::string flag = diagnostic.flag.empty() ? "" : " [-W" + diagnostic.flag + "]";
        printMessage(diagnostic.severity, diagnostic.where, diagnostic.message + flag);
        for (const MacroUse& macro : diagnostic.macros)
            printMessage(Severity::Note, macro.definition, "expanded from macro '" + macro.name + "'");
    }

    std::string text;

private:
    void paint(std::string_view color, std::string_view words) {
        text.append(color_ ? color : "").append(words).append(color_ ? "\033[0m" : "");
    }

    void printIncludeChain(std::span<const Location> chain) {
        std::string lines;
        for (const Location& location : chain)
            lines += "In file included from " + spellLocation(location, false) + ":\n";
        if (lines != lastChain_)
            text += lines;
        lastChain_ = std::move(lines);
    }

    void printMessage(Severity severity, const Excerpt& excerpt, const std::string& message) {
        paint(bold, spellLocation(excerpt.location, true) + ": ");
        paint(severityColors[static_cast<size_t>(severity)], std::string(severityWord(severity)) + ": ");
        paint(severity == Severity::Note ? "" : bold, message);
        text += '\n';
        if (excerpt.location.column == 0 || excerpt.lineText.empty())
            return;

        std::string number = std::to_string(excerpt.location.line);
        number.insert(0, 5 - std::min<size_t>(number.size(), 5), ' ');
        const MarkedLine line = markLine(excerpt);
        text += number + " | " + line.text + '\n' + std::string(number.size(), ' ') + " | ";
        paint(caretColor, line.marks);
        text += '\n';
    }

    bool color_;
    std::string lastChain_;
};

} // namespace

std::string formatAsClang(std::span<const Diagnostic> diagnostics, bool color) {
    ClangPrinter printer(color);
    for (const Diagnostic& diagnostic : diagnostics)
        printer.print(diagnostic);
    return std::move(printer.text);
}

} // namespace kiln
