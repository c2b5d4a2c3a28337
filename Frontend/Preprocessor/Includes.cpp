// #include.
#include "Preprocessor/Preprocessor.h"

#include <algorithm>

namespace kiln::front {
namespace {

KILN_ERROR(IncludeNeedsExtension, "#include needs '#extension GL_GOOGLE_include_directive : require'");
KILN_ERROR(ExpectedHeaderName, "expected \"file\" or <file> after #include");
KILN_ERROR(IncludeNotFound, "can't find the included file {}{}{}");
KILN_ERROR(IncludeTooDeep, "includes are nested more than {} deep; does a file include itself?");

constexpr size_t maxIncludeDepth = 200;

} // namespace

// A header's name that has come through macro expansion, with its delimiters; empty if `token` starts none.
std::string Preprocessor::readHeaderName(Token& token) {
    Tokens tokens{token};
    if (token.is(TokenKind::Less)) {
        while (!token.is(TokenKind::Greater)) {
            next(token);
            if (token.is(TokenKind::End))
                return {};
            tokens.push_back(token);
        }
    } else if (!token.is(TokenKind::String)) {
        return {};
    }
    next(token);
    return spell(tokens);
}

Preprocessor::Inclusion Preprocessor::resolveInclude(std::string_view headerName) {
    ir::Arena& arena = compilation_.arena;
    const std::string key = std::string(files_.back().file->path).append("\n").append(headerName);
    if (const auto known = inclusions_.find(key); known != inclusions_.end())
        return known->second;

    std::string name(headerName.substr(1, headerName.size() - 2));
    std::ranges::replace(name, '\\', '/');
    std::vector<std::string_view> includers;
    for (const OpenFile& open : files_) {
        if (open.file->role != ir::SourceRole::Preamble)
            includers.push_back(open.file->path);
    }
    const IncludedFile file = includes_.resolve({name, headerName[0] == '<', includers});
    Inclusion inclusion{nullptr, arena.text(file.path), arena.text(file.problem)};
    if (file.found) {
        Header*& header = headers_[file.identity.empty() ? inclusion.path : arena.text(file.identity)];
        if (!header)
            header = arena.make<Header>(Header{compilation_.sources.decode(file.bytes)});
        inclusion.header = header;
    }
    return inclusions_[arena.text(key)] = inclusion;
}

void Preprocessor::handleInclude(ir::SourceLoc hash) {
    const unsigned earlierErrors = diagnostics_.errorCount();
    std::string name(lexer().headerName());
    if (name.empty()) {
        Token token;
        beginSequence(readLine());
        next(token);
        name = readHeaderName(token);
        if (name.empty())
            diagnostics_.report(ExpectedHeaderName, token.loc);
        else
            expectLineEnd(token, "include");
        endSequence();
    } else {
        finishLine("include");
    }
    if (name.empty() || diagnostics_.errorCount() != earlierErrors)
        return;
    if (!hasFileNames(false))
        diagnostics_.report(IncludeNeedsExtension, hash);
    if (files_.size() > maxIncludeDepth)
        diagnostics_.fatal(IncludeTooDeep, hash, maxIncludeDepth);

    const auto [header, path, problem] = resolveInclude(name);
    if (!header) {
        diagnostics_.report(IncludeNotFound, hash, name, problem.empty() ? "" : ": ", problem);
        // Parsing on without the file would only report everything that it declares as unknown.
        if (!observer_)
            throw ir::CompilationAborted{};
        return;
    }
    if (header->isOnce || (header->guard && findMacro(header->guard)))
        return;
    enterFile(path, header->text, ir::SourceRole::Include, hash, header);
    if (observer_)
        observer_->changeFile(hash, lexer().loc());
}

} // namespace kiln::front
