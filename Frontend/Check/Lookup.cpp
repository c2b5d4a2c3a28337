#include "Check/Lookup.h"

#include "Types/TypeSpelling.h"

#include <numeric>

namespace kiln::front {
namespace {

KILN_ERROR(UndeclaredIdentifier, "use of undeclared identifier '{}'");
KILN_ERROR(NoSuchMember, "no member named '{}' in '{}'");
KILN_ERROR(Redefinition, "redefinition of '{}'");
KILN_NOTE(PreviousDefinition, "the previous definition is here");
KILN_NOTE(DidYouMean, "did you mean '{}'?");

// Guessing is quadratic in the length of names and linear in their number; both are bounded.
constexpr size_t longestGuessedName = 64;
constexpr size_t mostCandidates = 5000;

/// Edits, where a swap of neighbours is one, and a change of letter case alone costs nothing.
size_t editDistance(std::string_view from, std::string_view to) {
    const auto alike = [](char left, char right) { return (left | 0x20) == (right | 0x20); };
    std::array<std::array<size_t, longestGuessedName + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (size_t i = 1; i <= from.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (alike(from[i - 1], to[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[from.size() % 3][to.size()];
}

} // namespace

SpellingGuess::SpellingGuess(std::string_view typed) : typed_(typed), bestDistance_(typed.size() / 3 + 1) {}

void SpellingGuess::consider(std::string_view candidate) {
    const size_t longer = std::max(candidate.size(), typed_.size());
    if (longer > longestGuessedName || longer - std::min(candidate.size(), typed_.size()) >= bestDistance_ ||
        candidate == typed_)
        return;
    if (const size_t distance = editDistance(typed_, candidate); distance < bestDistance_) {
        bestDistance_ = distance;
        best_ = candidate;
    }
}

void SpellingGuess::note(ir::Diagnostics& diagnostics, ir::SourceLoc loc) const {
    if (!best_.empty())
        diagnostics.report(DidYouMean, loc, best_);
}

ir::Expr* reportUndeclared(Checker& checker, ir::Name name, ir::SourceLoc loc, SpellingGuess guess) {
    size_t considered = 0;
    for (const Scope* scope = checker.scopes.current(); scope; scope = scope->parent)
        for (const Symbol* symbol = scope->newest; symbol && ++considered < mostCandidates;
             symbol = symbol->previousInScope)
            if (!symbol->variable || !symbol->variable->type->isError())
                guess.consider(symbol->name.text());
    checker.diagnostics.report(UndeclaredIdentifier, loc, name);
    guess.note(checker.diagnostics, loc);
    if (checker.current.function && !checker.scopes.current()->isLasting) {
        ir::Variable* poisoned = checker.ast.variable(name, checker.types.error(), ir::Storage::Temporary, loc);
        checker.scopes.declare({.kind = SymbolKind::Variable, .name = name, .loc = loc, .variable = poisoned});
    }
    return checker.ast.invalid(loc);
}

ir::Expr* reportNoMember(Checker& checker, const ir::Type* structure, ir::Name name, ir::SourceLoc loc) {
    checker.diagnostics.report(NoSuchMember, loc, name, structure);
    SpellingGuess guess(name.text());
    if (structure->isStruct())
        for (const ir::Member& member : structure->members())
            guess.consider(member.name.text());
    guess.note(checker.diagnostics, loc);
    return checker.ast.invalid(loc);
}

void reportRedefinition(Checker& checker, ir::Name name, ir::SourceLoc loc, ir::SourceLoc previous) {
    checker.diagnostics.report(Redefinition, loc, name);
    if (previous)
        checker.diagnostics.report(PreviousDefinition, previous);
}

std::string spellArgumentTypes(const Checker& checker, std::span<ir::Expr* const> arguments) {
    std::string text;
    for (const ir::Expr* argument : arguments)
        text += (text.empty() ? "" : ", ") + ir::spell(argument->type, checker.unit.language);
    return "(" + text + ")";
}

std::string spellSignature(const Checker& checker, const ir::Function& function) {
    std::string parameters;
    for (const ir::Variable* parameter : function.parameters) {
        parameters += parameters.empty() ? "" : ", ";
        if (ir::isWrittenParameter(parameter->qualifiers.storage))
            parameters += parameter->qualifiers.storage == ir::Storage::ParameterOut ? "out " : "inout ";
        parameters += ir::spell(parameter->type, checker.unit.language);
    }
    return ir::spell(function.returnType, checker.unit.language) + " " + std::string(function.name.text()) + "(" +
           parameters + ")";
}

} // namespace kiln::front
