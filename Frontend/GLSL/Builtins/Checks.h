#pragma once

#include "Builtins/Instance.h"

namespace kiln::front::glsl {

class Context;

/// A call whose overload is chosen and whose arguments are converted.
struct BuiltinCall {
    ir::Name name;
    builtins::Instance instance;
    std::span<ir::Expr*> arguments;
    const ir::Intrinsic* intrinsic;
    const ir::Type* type; ///< of the result; a check may set it
    ir::SourceLoc loc;

    bool has(builtins::Check check) const { return instance.operation().checks.has(check); }
    /// The `skip`+1th argument in that role, or null.
    ir::Expr* find(ir::Role role, size_t skip = 0) const;
};

/// Reports what the signature alone does not catch.
void checkBuiltinCall(Context& context, BuiltinCall& call);
void checkMemoryCall(Context& context, const BuiltinCall& call);
void checkCooperativeCall(Context& context, BuiltinCall& call);

/// Whether other invocations can see the place.
bool isSharedMemory(const ir::Expr* place);

/// Reports "`what` of 'name' must be `requirement`".
void rejectArgument(Context& context, const BuiltinCall& call, std::string_view what, std::string_view requirement);

} // namespace kiln::front::glsl
