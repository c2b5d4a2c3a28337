#include "Source/SourceManager.h"

#include <algorithm>
#include <limits>

namespace kiln::ir {
namespace {

bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::span<const uint32_t> findLineStarts(Arena& arena, std::string_view text) {
    const auto starts = arena.array<uint32_t>(static_cast<size_t>(std::count(text.begin(), text.end(), '\n')) + 1);
    for (size_t line = 1; line < starts.size(); ++line)
        starts[line] = static_cast<uint32_t>(text.find('\n', starts[line - 1]) + 1);
    return starts;
}

} // namespace

SourceFile* SourceManager::addFile(std::string_view path, std::string_view decodedText, SourceRole role,
                                   SourceLoc includedFrom) {
    if (decodedText.size() >= firstExpansionOffset - nextFileOffset_)
        return nullptr;
    files_.push(arena_, arena_.make<SourceFile>(arena_.text(path), decodedText, role, SourceLoc{nextFileOffset_},
                                                fileLoc(includedFrom)));
    nextFileOffset_ += static_cast<uint32_t>(decodedText.size()) + 1;
    return files_.back();
}

void SourceManager::addLineDirective(SourceFile& file, const LineDirective& directive) {
    file.lineDirectives.push(arena_, directive);
}

SourceLoc SourceManager::addExpansion(std::string_view name, SourceLoc body, uint32_t bodySize, SourceLoc use) {
    if (bodySize >= std::numeric_limits<uint32_t>::max() - nextExpansionOffset_)
        return {};
    const SourceLoc start{nextExpansionOffset_};
    expansions_.push(arena_, {start, body, use, name});
    nextExpansionOffset_ += bodySize;
    return start;
}

const MacroExpansion* SourceManager::expansionOf(SourceLoc loc) const {
    if (loc.offset < firstExpansionOffset)
        return nullptr;
    return &*(std::ranges::upper_bound(expansions_, loc, {}, &MacroExpansion::start) - 1);
}

SourceLoc SourceManager::spellingLoc(SourceLoc loc) const {
    const MacroExpansion* expansion = expansionOf(loc);
    return expansion ? SourceLoc{expansion->body.offset + (loc.offset - expansion->start.offset)} : loc;
}

SourceLoc SourceManager::fileLoc(SourceLoc loc) const {
    while (const MacroExpansion* expansion = expansionOf(loc))
        loc = expansion->use;
    return loc;
}

const SourceFile* SourceManager::fileOf(SourceLoc loc) const {
    const auto after = std::ranges::upper_bound(files_, fileLoc(loc), {}, &SourceFile::start);
    return after == files_.begin() ? nullptr : *(after - 1);
}

uint32_t SourceManager::lineIndex(const SourceFile& file, SourceLoc loc) const {
    if (file.lineStarts.empty())
        file.lineStarts = findLineStarts(arena_, file.text);
    const auto after = std::ranges::upper_bound(file.lineStarts, loc.offset - file.start.offset);
    return static_cast<uint32_t>(after - file.lineStarts.begin() - 1);
}

PresumedLoc SourceManager::presumed(SourceLoc loc) const {
    loc = fileLoc(loc);
    const SourceFile* file = fileOf(loc);
    if (!file)
        return {};
    const uint32_t index = lineIndex(*file, loc);
    const uint32_t column = loc.offset - file->start.offset - file->lineStarts[index] + 1;
    const auto* after = std::ranges::upper_bound(file->lineDirectives, loc, {}, &LineDirective::from);
    if (after == file->lineDirectives.begin())
        return {file->path, 0, file->role == SourceRole::Include, index + 1, column};
    const LineDirective& directive = *(after - 1);
    const uint32_t line = static_cast<uint32_t>(directive.line) + index - lineIndex(*file, directive.from);
    return {directive.file, directive.stringNumber, directive.isNamed, line, column};
}

uint32_t SourceManager::physicalLine(SourceLoc loc) const {
    const SourceFile* file = fileOf(loc);
    return file ? lineIndex(*file, fileLoc(loc)) + 1 : 0;
}

std::string_view SourceManager::lineText(SourceLoc loc) const {
    const SourceFile* file = fileOf(loc);
    if (!file)
        return {};
    const uint32_t index = lineIndex(*file, fileLoc(loc));
    const std::string_view rest = file->text.substr(file->lineStarts[index]);
    return rest.substr(0, rest.find('\n'));
}

std::string_view SourceManager::tokenText(SourceLoc loc) const {
    const SourceFile* file = fileOf(loc);
    if (!file)
        return {};
    const std::string_view rest = file->text.substr(fileLoc(loc).offset - file->start.offset);
    if (rest.empty())
        return {};
    if (rest[0] == '"') {
        const size_t end = rest.find_first_of("\"\n", 1);
        return rest.substr(0, end != std::string_view::npos && rest[end] == '"' ? end + 1 : 1);
    }
    const bool isNumber = rest[0] >= '0' && rest[0] <= '9';
    const auto end = std::ranges::find_if(rest, [&](char c) { return !isWordCharacter(c) && !(isNumber && c == '.'); });
    return rest.substr(0, std::max<size_t>(1, static_cast<size_t>(end - rest.begin())));
}

bool SourceManager::isBefore(SourceLoc left, SourceLoc right) const {
    left = fileLoc(left);
    right = fileLoc(right);
    // A file starts after the one that includes it, so stepping out of the later one leads to their common includer.
    for (;;) {
        const SourceFile* leftFile = fileOf(left);
        const SourceFile* rightFile = fileOf(right);
        if (leftFile == rightFile || !leftFile || !rightFile)
            return left < right;
        const SourceLoc includer = (left < right ? rightFile : leftFile)->includedFrom;
        if (!includer)
            return left < right;
        (left < right ? right : left) = includer;
    }
}

} // namespace kiln::ir
