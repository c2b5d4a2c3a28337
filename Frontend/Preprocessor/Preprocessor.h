#pragma once

#include "Compilation.h"
#include "Preprocessor/Lexer.h"
#include "Preprocessor/Macro.h"
#include "Preprocessor/PreprocessorHost.h"
#include "Support/HashMap.h"
#include "Syntax/SyntaxKind.h"

#include <kiln/source.hpp>

#include <optional>
#include <string>
#include <vector>

namespace kiln::front {

/// Hears of the directives that preprocessed text has to keep.
class DirectiveObserver {
public:
    virtual ~DirectiveObserver() = default;
    /// #version, #extension or #pragma.
    virtual void keepDirective(ir::SourceLoc loc, std::string_view text) = 0;
    /// The #line at `loc` renumbers the lines from `next` on.
    virtual void renumber(ir::SourceLoc loc, std::string_view text, ir::SourceLoc next) = 0;
    /// Reading goes on at `next` in another file, because of the #include at `loc`, or else because a file has ended.
    virtual void changeFile(ir::SourceLoc loc, ir::SourceLoc next) = 0;
};

/// The preprocessor of both languages: C++'s, with the rules of GLSL 4.60 section 3.3 when there is a GLSL host.
class Preprocessor {
public:
    Preprocessor(ir::Compilation& compilation, const Source& source, IncludeResolver& includes, PreprocessorHost* host,
                 GlslPreprocessorHost* glslHost, DirectiveObserver* observer = nullptr);
    Preprocessor(const Preprocessor&) = delete;
    Preprocessor& operator=(const Preprocessor&) = delete;

    /// The next token after macro expansion.
    void next(Token& token);

    /// The last token that was read from a file: after a macro with arguments, their closing parenthesis.
    ir::SourceLoc readingLoc() const { return readingLoc_; }
    MatrixPacking matrixPacking() const { return matrixPacking_; }
    /// Changes with each #extension.
    unsigned extensionCount() const { return extensionCount_; }

private:
    using Tokens = std::vector<Token>;

    enum class Directive : uint8_t {
        // clang-format off
        If, Ifdef, Ifndef, Elif, Else, Endif,
        Define, Undef, Include, Line, Pragma, Error, Warning, Version, Extension, Unknown,
        // clang-format on
    };

    /// A file that has been included, under any spelling of its path.
    struct Header {
        std::string_view text;
        ir::Name guard; ///< an #ifndef of this macro encloses the whole file
        bool isOnce = false;
    };
    /// What a header's name means in one including file.
    struct Inclusion {
        Header* header = nullptr; ///< null if there is no such file
        std::string_view path;
        std::string_view problem;
    };
    struct OpenFile {
        Lexer lexer;
        ir::SourceFile* file;
        Header* header;
        ir::SourceLoc firstToken;
        size_t outerConditionals;
    };
    struct Conditional {
        ir::SourceLoc loc;
        bool isInActiveText = true;
        bool wasTaken = false;
        bool sawElse = false;
        ir::Name guard;
    };
    /// Tokens that are read before those of the file: a macro's replacement, or with no macro, a sequence that is
    /// expanded on its own and whose end reads as TokenKind::End.
    struct Replay {
        const Token* next;
        const Token* end;
        Macro* macro;
        uint32_t locShift = 0;
        Tokens storage;
    };
    struct Arguments;
    class Evaluator;

    bool isHlsl() const { return rules_.isHlsl; }
    Lexer& lexer() { return files_.back().lexer; }
    /// An error in GLSL, unless the options relax it; a warning in HLSL.
    ir::Severity strictInGlsl() const;

    // Preprocessor.cpp
    void nextUnexpanded(Token& token);
    void nextFromFile(Token& token);
    void enterFile(std::string_view path, std::string_view text, ir::SourceRole role, ir::SourceLoc from,
                   Header* header);
    bool leaveFile(ir::SourceLoc end);
    void enterPreamble();

    // Directives.cpp
    static Directive directiveNamed(const Token& name);
    void handleDirective(ir::SourceLoc hash);
    std::span<const Token> readLine();
    void expectLineEnd(const Token& token, std::string_view directive);
    void finishLine(std::string_view directive);
    void handleLine(ir::SourceLoc hash, std::span<const Token> tokens);
    void handleLineMarker(ir::SourceLoc hash, const Token& number);
    void handlePragma(std::span<const Token> tokens, ir::SourceLoc loc);
    void handlePragmaOperator(const Token& name);
    bool handleHlslPragma(std::span<const Token> tokens, ir::SourceLoc loc);

    // GlslDirectives.cpp
    void findVersion();
    void handleVersion(ir::SourceLoc hash);
    void handleExtension(ir::SourceLoc hash);
    void updateLexicalRules();
    /// Whether `#include`, or with `isLineOnly` a file name in `#line`, may be used.
    bool hasFileNames(bool isLineOnly);

    // Conditionals.cpp
    void handleConditional(Directive directive, ir::SourceLoc hash);
    bool enterBranch(Directive directive, ir::SourceLoc hash, bool isActive);
    bool testCondition(Directive directive);

    // Evaluator.cpp: reads an expression that starts with `token`, and leaves there the token after it.
    std::optional<int64_t> evaluate(Token& token);

    // Includes.cpp
    void handleInclude(ir::SourceLoc hash);
    std::string readHeaderName(Token& token);
    Inclusion resolveInclude(std::string_view headerName);

    // Definitions.cpp
    void handleDefine();
    void handleUndef();
    bool readMacroName(Token& name, std::string_view directive);
    bool checkReservedName(const Token& name);
    bool readParameters(Macro& macro, std::span<const Token>& line);
    void readBody(Macro& macro, std::span<const Token> line);
    void rejectBody(Macro& macro, const Token& token, const char* fault, bool reportsNow);
    void reportFault(const Macro& macro, const Token& use);

    // Predefined.cpp
    Macro* findMacro(ir::Name name) {
        Macro* macro = macros_.get(name);
        return macro == &noMacro_ ? nullptr : macro ? macro : predefine(name);
    }
    Macro* predefine(ir::Name name);
    Token readOperand(const Token& name, TokenKind kind);
    void expandPredefined(const Macro& macro, Token& token);

    // Expansion.cpp
    bool expand(Macro& macro, Token& name);
    bool comesLeftParen();
    bool collectArguments(const Macro& macro, const Token& name, Arguments& arguments);
    std::span<const Token> expandedArgument(Arguments& arguments, size_t index);
    void substitute(const Macro& macro, uint32_t locShift, Arguments& arguments, Tokens& result);
    void paste(Tokens& result, const Token& right, ir::SourceLoc loc);
    Token stringize(std::span<const Token> tokens, ir::SourceLoc loc);
    void countTokens(size_t count, ir::SourceLoc loc);
    /// Makes next() give the expansion of `tokens` alone, until endSequence().
    void beginSequence(std::span<const Token> tokens);
    void endSequence();
    void popReplay();
    Tokens takeBuffer();
    void returnBuffer(Tokens& buffer);

    ir::Compilation& compilation_;
    ir::Diagnostics& diagnostics_;
    IncludeResolver& includes_;
    PreprocessorHost* host_;
    GlslPreprocessorHost* glslHost_;
    DirectiveObserver* observer_;
    Stage stage_;
    LexicalRules rules_;
    GlslVersion version_;
    ir::SourceLoc versionLoc_;
    ir::SourceLoc readingLoc_;
    MatrixPacking matrixPacking_ = MatrixPacking::Default;
    unsigned extensionCount_ = 0;

    std::vector<OpenFile> files_;
    std::vector<Conditional> conditionals_;
    ir::HashMap<std::string_view, Header*> headers_;      ///< by identity
    ir::HashMap<std::string_view, Inclusion> inclusions_; ///< by includer and name
    size_t includedBytes_ = 0;
    Tokens line_;

    ir::NameMap<Macro*> macros_;             ///< null for a name that has not been looked up yet
    ir::NameMap<uint16_t> parameterNumbers_; ///< from 1, while a definition is read
    Macro noMacro_;
    ir::NameMap<ir::ArenaList<Macro*>> pushedMacros_;
    std::vector<Replay> replays_;
    std::vector<Tokens> spareBuffers_;
    size_t expandedTokens_ = 0;
    int counter_ = 0;
};

} // namespace kiln::front
