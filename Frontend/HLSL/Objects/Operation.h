// What methods and builtin functions are built from.
#pragma once

#include "Ast/Intrinsic.h"
#include "HLSL/Context.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

/// A call of a method or builtin function. None of its operands has the error type.
struct ApiCall {
    Context& context;
    std::string_view name;
    ir::Expr* object; ///< null for a function
    TemplateArguments templateArguments;
    Arguments arguments;
    ir::SourceLoc loc;

    /// Reports any other number of arguments.
    bool takes(size_t least, size_t most) const;
    bool takes(size_t count) const { return takes(count, count); }
    ir::Expr* in(size_t index, const ir::Type* type) const;
    /// A scalar if `size` is 1.
    ir::Expr* in(size_t index, ir::ScalarKind kind, uint32_t size = 1) const;
    /// An argument that must be of that kind of type, which `expected` describes.
    ir::Expr* inObject(size_t index, ir::TypeKind kind, std::string_view expected) const;
    /// An argument that is assigned to.
    ir::Expr* out(size_t index) const;
    /// The scalar that gets a residency status.
    ir::Expr* status(size_t index) const;
    /// The first template argument, or `fallback`; the error type after a mistake.
    const ir::Type* templateType(const ir::Type* fallback) const;
    /// The call is an error if an entry point of another stage reaches it.
    void restrictTo(Stages stages) const;

    ir::Expr* invalid() const { return context.ast.invalid(loc); }
    /// Suggests the nearest of the methods that the object does have.
    ir::Expr* noSuchMethod(std::initializer_list<std::string_view> methods = {},
                           std::span<const std::string_view> more = {}) const;
    ir::Expr* wrongArgument(size_t index, std::string_view expected) const;
    /// `what` exists in HLSL, but SPIR-V has nothing to express it with.
    ir::Expr* unsupported(std::string_view what) const;
};

/// Builds one IntrinsicCall, and its recipe, an operand at a time.
class Operation {
public:
    Operation(Context& context, std::string_view name, ir::SourceLoc loc, ir::RecipeItem firstStep);
    Operation(const ApiCall& call, ir::RecipeItem firstStep)
        : Operation(call.context, call.name, call.loc, firstStep) {}

    Operation& add(ir::RecipeItem item);
    Operation& value(ir::Expr* argument, ir::Role role = ir::Role::None);
    Operation& pointer(ir::Expr* argument);
    Operation& target(ir::Expr* argument, ir::Role role);

    ir::Expr* result(const ir::Type* type);
    /// As result(), for an operation with side effects; void by default.
    ir::Expr* effect(const ir::Type* type = nullptr);

private:
    uint32_t append(ir::Expr* argument);

    Context& context_;
    ir::SourceLoc loc_;
    ir::Intrinsic* intrinsic_;
    ir::ArenaList<ir::RecipeItem> recipe_;
    ir::ArenaList<ir::Expr*> arguments_;
};

/// Builds an expression that takes several steps.
class Steps {
public:
    Steps(Context& context, ir::SourceLoc loc) : context_(context), loc_(loc) {}

    void add(ir::Expr* step) { steps_.push(context_.arena, step); }
    /// Evaluates `value` now; what is returned may be used any number of times.
    ir::Expr* hold(ir::Expr* value);
    ir::Expr* finish(ir::Expr* value);
    /// Of type void.
    ir::Expr* finish();

private:
    Context& context_;
    ir::SourceLoc loc_;
    ir::ArenaList<ir::Expr*> steps_;
};

/// Components `first` to `first + count - 1` of a scalar or vector.
ir::Expr* componentsOf(Context& context, ir::Expr* vector, uint32_t first, uint32_t count);
/// `left op right` in the left operand's type.
ir::Expr* arithmetic(Context& context, ir::Op op, ir::Expr* left, ir::Expr* right);
ir::Expr* arithmetic(Context& context, ir::Op op, ir::Expr* left, uint32_t right);
ir::Expr* transposed(Context& context, ir::Expr* matrix);
ir::Expr* controlBarrier(Context& context, spv::Scope memory, spv::MemorySemantics semantics, ir::SourceLoc loc);

} // namespace kiln::front::hlsl
