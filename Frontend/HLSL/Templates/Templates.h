// A template is kept as syntax. An instance is that syntax checked again, in a scope that binds the parameters.
#pragma once

#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {

void declareTemplate(Context& context, Syntax declaration);

/// The one instance for these arguments, after defaults; null if they don't fit. A struct is left incomplete, and a
/// function's body unchecked, until something needs them.
TemplateInstance* instantiate(Context& context, Template& pattern, TemplateArguments arguments, ir::SourceLoc loc);
/// Completes the instance of a struct template, if the template has a definition for it.
void instantiateMembers(Context& context, Record& record, ir::SourceLoc loc);
void instantiateOutOfLineMember(Context& context, const PartialSyntax& member, const TemplateInstance& instance);

/// A new scope in the declaration's own, where its parameters stand for the arguments, of which there are enough.
Scope* bindParameters(Context& context, const TemplateSyntax& syntax, TemplateArguments arguments);
bool sameArgument(const ir::TypeParameter& left, const ir::TypeParameter& right);

/// For its lifetime errors are counted and not reported, since a failed substitution only rules a candidate out.
class SubstitutionTrap {
public:
    explicit SubstitutionTrap(Context& context, bool isArmed = true)
        : trap_(context.diagnostics.trap), previous_(std::exchange(trap_, isArmed ? &errorCount_ : nullptr)) {}
    ~SubstitutionTrap() { trap_ = previous_; }
    SubstitutionTrap(const SubstitutionTrap&) = delete;
    SubstitutionTrap& operator=(const SubstitutionTrap&) = delete;

    bool hasFailed() const { return errorCount_ != 0; }

private:
    unsigned errorCount_ = 0;
    unsigned*& trap_;
    unsigned* previous_;
};

} // namespace kiln::front::hlsl
