// The token loop, and the stack of open files.
#include "Preprocessor/Preprocessor.h"

#include <algorithm>

namespace kiln::front {
namespace {

KILN_ERROR(SourceTooLarge, "the sources, counted each time they are included, are larger than {} MB");
KILN_ERROR(UnterminatedConditional, "the file ends before an #endif");
KILN_NOTE(ConditionalStartsHere, "the conditional starts here");

constexpr size_t maxSourceMegabytes = 64;
/// Opening even an empty file takes time, so each counts as this many bytes more.
constexpr size_t bytesPerFile = 512;

} // namespace

Preprocessor::Preprocessor(ir::Compilation& compilation, const Source& source, IncludeResolver& includes,
                           PreprocessorHost* host, GlslPreprocessorHost* glslHost, DirectiveObserver* observer)
    : compilation_(compilation),
      diagnostics_(compilation.diagnostics),
      includes_(includes),
      host_(host),
      glslHost_(glslHost),
      observer_(observer),
      stage_(source.stage),
      rules_{.isHlsl = glslHost == nullptr, .checksVersion = observer == nullptr} {
    enterFile(source.path, compilation.sources.decode(source.bytes), ir::SourceRole::Main, {}, nullptr);
    if (glslHost_)
        findVersion();
    enterPreamble();
}

void Preprocessor::enterPreamble() {
    const PreprocessorOptions& options = compilation_.options.preprocessor;
    std::string text;
    for (const kiln::Macro& macro : options.macros) {
        const size_t start = text.size();
        text.append(macro.undefine ? "#undef " : "#define ").append(macro.name).append(" ").append(macro.value);
        text.resize(std::min(text.size(), text.find_first_of("\r\n", start)));
        text += '\n';
    }
    text += options.preamble;
    if (!text.empty())
        enterFile("<command line>", compilation_.sources.decode(text), ir::SourceRole::Preamble, {}, nullptr);
}

void Preprocessor::enterFile(std::string_view path, std::string_view text, ir::SourceRole role, ir::SourceLoc from,
                             Header* header) {
    includedBytes_ += text.size() + bytesPerFile;
    ir::SourceFile* file = compilation_.sources.addFile(path, text, role, from);
    if (!file || includedBytes_ > maxSourceMegabytes << 20)
        diagnostics_.fatal(SourceTooLarge, from || !file ? from : file->start, maxSourceMegabytes);
    const Lexer lexer(compilation_, rules_, *file);
    files_.push_back({lexer, file, header, header ? lexer.peek().loc : ir::SourceLoc(), conditionals_.size()});
}

bool Preprocessor::leaveFile(ir::SourceLoc end) {
    if (conditionals_.size() > files_.back().outerConditionals) {
        diagnostics_.report(UnterminatedConditional, end).report(ConditionalStartsHere, conditionals_.back().loc);
        conditionals_.resize(files_.back().outerConditionals);
    }
    if (files_.size() == 1)
        return false;
    const bool wasIncluded = files_.back().header != nullptr;
    files_.pop_back();
    if (observer_ && wasIncluded)
        observer_->changeFile({}, lexer().loc());
    return true;
}

ir::Severity Preprocessor::strictInGlsl() const {
    return isHlsl() || compilation_.options.glsl.relaxedErrors ? ir::Severity::Warning : ir::Severity::Error;
}

void Preprocessor::nextFromFile(Token& token) {
    for (;;) {
        lexer().next(token);
        readingLoc_ = token.loc;
        if (token.is(TokenKind::Hash) && token.startsLine)
            handleDirective(token.loc);
        else if (!token.is(TokenKind::End) || !leaveFile(token.loc))
            return;
    }
}

void Preprocessor::nextUnexpanded(Token& token) {
    while (!replays_.empty()) {
        Replay& replay = replays_.back();
        if (replay.next != replay.end) {
            token = *replay.next++;
            token.loc.offset += replay.locShift;
            return;
        }
        if (!replay.macro) {
            token = {.loc = readingLoc_};
            return;
        }
        popReplay();
    }
    nextFromFile(token);
}

void Preprocessor::next(Token& token) {
    nextUnexpanded(token);
    while (token.is(TokenKind::Word)) {
        Macro* macro = findMacro(token.name);
        if (!macro || token.isPainted || !expand(*macro, token))
            return;
        const bool followsSpace = token.followsSpace;
        nextUnexpanded(token);
        token.followsSpace = token.followsSpace || followsSpace;
    }
}

} // namespace kiln::front
