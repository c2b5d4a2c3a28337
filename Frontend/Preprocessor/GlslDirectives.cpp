// #version and #extension: GLSL 4.60, section 3.3.
#include "Preprocessor/Literals.h"
#include "Preprocessor/Preprocessor.h"

namespace kiln::front {
namespace {

KILN_ERROR(MisplacedVersion, "#version must {}");
KILN_ERROR(MalformedDirective, "expected '#{}'");

} // namespace

// The version governs the preamble too, so it is read ahead of everything. A misplaced one counts all the same.
void Preprocessor::findVersion() {
    VersionDirective directive;
    Lexer scout = lexer();
    Token token;
    while (!directive.loc && scout.skipToDirective()) {
        scout.next(token);
        const ir::SourceLoc hash = token.loc;
        scout.nextInLine(token);
        if (token.isWord("version"))
            directive.loc = versionLoc_ = hash;
    }
    if (directive.loc) {
        scout.nextInLine(token);
        const Number number = token.is(TokenKind::Number) ? readNumber(token, false, diagnostics_) : Number();
        if (number.intValue == 0 || number.intValue > 9999 || number.suffix != LiteralSuffix::None) {
            diagnostics_.report(MalformedDirective, token.loc, "version number [profile]");
            directive.loc = {};
        } else {
            directive.number = static_cast<int>(number.intValue);
            scout.nextInLine(token);
            if (token.is(TokenKind::Word)) {
                directive.profile = token.text();
                scout.nextInLine(token);
            }
            expectLineEnd(token, "version");
        }
    }
    version_ = glslHost_->version(directive);
    updateLexicalRules();
    if (!directive.loc)
        return;

    if (lexer().peek().loc != directive.loc)
        diagnostics_.reportAs(strictInGlsl(), MisplacedVersion, directive.loc, "come before everything but comments");
    else if (version_.isEs && directive.number >= 300 && compilation_.sources.physicalLine(directive.loc) != 1)
        diagnostics_.reportAs(strictInGlsl(), MisplacedVersion, directive.loc, "be on the first line in ESSL");
    if (observer_) {
        std::string text = "#version " + std::to_string(directive.number);
        observer_->keepDirective(directive.loc,
                                 text.append(directive.profile.empty() ? "" : " ").append(directive.profile));
    }
}

void Preprocessor::handleVersion(ir::SourceLoc hash) {
    readLine();
    if (hash != versionLoc_)
        diagnostics_.report(MisplacedVersion, hash, "appear only once, at the start of the main file");
}

void Preprocessor::handleExtension(ir::SourceLoc hash) {
    const std::span<const Token> line = readLine();
    if (line.size() < 3 || !line[0].is(TokenKind::Word) || !line[1].is(TokenKind::Colon) ||
        !line[2].is(TokenKind::Word)) {
        diagnostics_.report(MalformedDirective, hash, "extension name : behavior");
        return;
    }
    if (line.size() > 3)
        expectLineEnd(line[3], "extension");
    // Text that is only preprocessed may be meant for a compiler with other extensions.
    const bool isRelaxed = !rules_.checksVersion && line[2].name == "require";
    glslHost_->extension(line[0].name, isRelaxed ? compilation_.names.intern("enable") : line[2].name, line[0].loc);
    ++extensionCount_;
    updateLexicalRules();
    if (observer_)
        observer_->keepDirective(
            hash, std::string("#extension ").append(line[0].text()).append(" : ").append(line[2].text()));
}

void Preprocessor::updateLexicalRules() {
    rules_.hasLineContinuation = version_.number >= (version_.isEs ? 300 : 420) ||
                                 glslHost_->isExtensionEnabled("GL_ARB_shading_language_420pack");
}

bool Preprocessor::hasFileNames(bool isLineOnly) {
    return isHlsl() || compilation_.options.preprocessor.implicitIncludeExtension ||
           glslHost_->isExtensionEnabled("GL_GOOGLE_include_directive") ||
           glslHost_->isExtensionEnabled("GL_ARB_shading_language_include") ||
           (isLineOnly && glslHost_->isExtensionEnabled("GL_GOOGLE_cpp_style_line_directive"));
}

} // namespace kiln::front
