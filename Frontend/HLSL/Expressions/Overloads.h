#pragma once

#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {

struct CallSite {
    ir::Name name;
    ir::SourceLoc loc;
    ir::Expr* object = nullptr; ///< what a method is called on; null means `this`, if there is one
    Arguments arguments;
    TemplateArguments templateArguments;
    bool wantsTemplate = false; ///< angle brackets follow the name
};

struct OverloadChoice {
    ir::Function* function = nullptr; ///< null if none is viable
    ConversionCost cost = 0;
    ir::Function* rival = nullptr; ///< one that is just as good
};

/// Picks the overload whose arguments cost least in all. Reports nothing.
OverloadChoice chooseOverload(Context& context, std::span<const Overload> overloads, const CallSite& call);
/// Reports a choice that is missing or ambiguous, with a note on each candidate.
ir::Expr* reportFailedChoice(Context& context, std::span<const Overload> overloads, const CallSite& call,
                             const OverloadChoice& choice);

} // namespace kiln::front::hlsl
