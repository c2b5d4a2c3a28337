#include "Preprocessor/PrintPreprocessed.h"

#include "Preprocessor/Literals.h"
#include "Preprocessor/Preprocessor.h"
#include "Preprocessor/Scanner.h"

#include <utility>

namespace kiln::front {
namespace {

/// Keeps each token on the line that it was read on, so that errors in the output point to the right place.
class Printer final : public DirectiveObserver {
public:
    Printer(const ir::Compilation& compilation, bool isHlsl)
        : sources_(compilation.sources),
          isHlsl_(isHlsl),
          keepsSpacing_(isHlsl && compilation.options.hlsl.names == HlslConvention::Dxc),
          owesExtension_(!isHlsl && compilation.options.preprocessor.implicitIncludeExtension) {}

    void keepDirective(ir::SourceLoc loc, std::string_view text) override {
        moveTo(loc);
        startLine();
        text_ += text;
        endsInDirective_ = true;
    }

    void renumber(ir::SourceLoc loc, std::string_view text, ir::SourceLoc next) override {
        keepDirective(loc, text);
        startLine();
        line_ = sources_.presumed(next).line;
    }

    void changeFile(ir::SourceLoc loc, ir::SourceLoc next) override {
        if (std::exchange(owesExtension_, false))
            keepDirective(loc, "#extension GL_GOOGLE_include_directive : enable");
        // After an included file, `next` is the end of the line of its #include.
        const ir::PresumedLoc where = sources_.presumed(next);
        const uint32_t line = where.line + (loc ? 0 : 1);
        keepDirective(loc, "#line " + std::to_string(line) + " \"" + std::string(where.file) + "\"");
        startLine();
        line_ = line;
    }

    void print(const Token& token, ir::SourceLoc readingLoc) {
        const uint32_t column = moveTo(readingLoc);
        if (endsInDirective_)
            startLine();
        if (atLineStart())
            text_.append(column > 0 ? column - 1 : 0, ' ');
        else if (keepsSpacing_ ? token.followsSpace || wouldMerge(token) : isSpacedByGlslang(token))
            text_ += ' ';
        // GLSL has no preprocessing numbers: letters that no literal can end in start another token.
        const std::string_view text = token.text();
        const size_t length = token.is(TokenKind::Number) && !isHlsl_ ? glslLiteralLength(text) : text.size();
        text_.append(text.substr(0, length)).append(length < text.size() ? " " : "").append(text.substr(length));
        previous_ = token;
    }

    std::string finish(ir::SourceLoc end) {
        moveTo(end);
        text_ += '\n';
        return std::move(text_);
    }

private:
    bool atLineStart() const { return text_.empty() || text_.back() == '\n'; }

    void startLine() {
        if (!atLineStart()) {
            text_ += '\n';
            ++line_;
        }
        endsInDirective_ = false;
    }

    /// Returns the column.
    uint32_t moveTo(ir::SourceLoc loc) {
        const ir::SourceFile* file = sources_.fileOf(loc);
        if (!file || file->role == ir::SourceRole::Preamble)
            return 0;
        const ir::PresumedLoc where = sources_.presumed(loc);
        if (const auto distance = static_cast<int32_t>(where.line - line_); distance > 0) {
            text_.append(static_cast<size_t>(distance), '\n');
            line_ = where.line;
            endsInDirective_ = false;
        }
        return where.column;
    }

    bool wouldMerge(const Token& token) const {
        const std::string both = std::string(previous_.text()).append(token.text());
        const char* end = both.c_str();
        scanToken(end, isHlsl_);
        return static_cast<size_t>(end - both.c_str()) > previous_.text().size();
    }

    bool isSpacedByGlslang(const Token& token) const {
        using enum TokenKind;
        if (token.is(LeftParen))
            return !previous_.is(Word) || previous_.name == "if" || previous_.name == "for" ||
                   previous_.name == "while" || previous_.name == "switch";
        const bool hugsPrevious = token.is(Semicolon) || token.is(RightParen) || token.is(LeftBracket) ||
                                  token.is(RightBracket) || token.is(Dot) || token.is(Comma);
        return !hugsPrevious && !previous_.is(Dot) && !previous_.is(LeftParen) && !previous_.is(LeftBracket);
    }

    const ir::SourceManager& sources_;
    bool isHlsl_;
    bool keepsSpacing_;
    bool owesExtension_; ///< glslc's implicit extension has to be written out before a #line with a name
    bool endsInDirective_ = false;
    uint32_t line_ = 1;
    Token previous_;
    std::string text_;
};

} // namespace

std::string printPreprocessed(ir::Compilation& compilation, const Source& source, IncludeResolver& includes,
                              GlslPreprocessorHost* glslHost) {
    Printer printer(compilation, glslHost == nullptr);
    Preprocessor preprocessor(compilation, source, includes, glslHost, glslHost, &printer);
    Token token;
    for (preprocessor.next(token); !token.is(TokenKind::End); preprocessor.next(token)) {
        if (glslHost && token.is(TokenKind::Invalid) && token.text().starts_with('"'))
            reportStrayToken(token, compilation.diagnostics);
        printer.print(token, preprocessor.readingLoc());
    }
    return printer.finish(token.loc);
}

} // namespace kiln::front
