// Finding template arguments by matching the syntax of a declaration against types.
#pragma once

#include "HLSL/Symbols.h"

#include <optional>

namespace kiln::front::hlsl {

/// The position of a name among TemplateParameters.
std::optional<uint32_t> findParameter(Syntax parameters, ir::Name name);

/// The instance of a function template for a call with arguments of these types. Null, silently, if there is none.
ir::Function* deduceFunction(Context& context, Template& pattern, TemplateArguments explicitArguments,
                             std::span<const ir::Type* const> argumentTypes, ir::SourceLoc loc);

struct PartialMatch {
    Scope* scope = nullptr;   ///< binds the declaration's own parameters; null if it doesn't match
    unsigned specificity = 0; ///< how much of the arguments it spells out
};
PartialMatch matchPartial(Context& context, const PartialSyntax& partial, TemplateArguments arguments);

} // namespace kiln::front::hlsl
