#pragma once

#include "Check/Checker.h"

namespace kiln::front {

/// Picks the likeliest intended spelling of a mistyped word.
class SpellingGuess {
public:
    explicit SpellingGuess(std::string_view typed);

    void consider(std::string_view candidate);
    /// Adds a "did you mean" note to the last diagnostic, if any candidate was close.
    void note(ir::Diagnostics& diagnostics, ir::SourceLoc loc) const;

private:
    std::string_view typed_;
    std::string_view best_;
    size_t bestDistance_;
};

/// Reports a name that nothing declares, with a guess among the visible ones, and declares it with the error type so
/// that later uses are silent. `guess` may have considered builtin names already.
ir::Expr* reportUndeclared(Checker& checker, ir::Name name, ir::SourceLoc loc, SpellingGuess guess);
ir::Expr* reportNoMember(Checker& checker, const ir::Type* structure, ir::Name name, ir::SourceLoc loc);
void reportRedefinition(Checker& checker, ir::Name name, ir::SourceLoc loc, ir::SourceLoc previous);

/// "(vec3, int)", for messages about calls.
std::string spellArgumentTypes(const Checker& checker, std::span<ir::Expr* const> arguments);
/// "float f(vec3, out int)".
std::string spellSignature(const Checker& checker, const ir::Function& function);

} // namespace kiln::front
