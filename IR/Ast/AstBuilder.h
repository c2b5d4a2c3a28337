#pragma once

#include "Ast/Decl.h"
#include "Compilation.h"

namespace kiln::ir {

/// Makes nodes from operands that are already checked and converted; reports nothing. An operand of the error type
/// gives an Invalid. Operations on Constants are folded, NonUniform flows to results, and SpecConstant to those results
/// that SPIR-V can specialize.
class AstBuilder {
public:
    explicit AstBuilder(Compilation& compilation)
        : compilation_(compilation), arena_(compilation.arena), types_(compilation.types) {}

    /// Round each folded float to its type, as a device would. GLSL keeps doubles.
    bool narrowsFloats = false;

    /// A bare node, for the caller to fill in.
    template <class T>
    T* node(SourceLoc loc) {
        T* made = arena_.make<T>();
        made->kind = T::nodeKind;
        made->loc = loc;
        return made;
    }
    template <class T>
    T* expr(const Type* type, SourceLoc loc) {
        T* made = node<T>(loc);
        made->type = type;
        return made;
    }

    Variable* variable(Name name, const Type* type, Storage storage, SourceLoc loc);
    Variable* temporary(std::string_view name, const Type* type, SourceLoc loc);
    Function* function(Name name, const Type* returnType, SourceLoc loc);

    Expr* invalid(SourceLoc loc) { return expr<Invalid>(types_.error(), loc); }
    /// `values` is kept, not copied.
    Constant* constant(const Type* type, std::span<const Scalar> values, SourceLoc loc);
    Constant* constant(ScalarKind kind, Scalar value, SourceLoc loc);
    Constant* boolConstant(bool value, SourceLoc loc) { return constant(ScalarKind::Bool, Scalar::ofBool(value), loc); }
    Constant* intConstant(int32_t value, SourceLoc loc) { return constant(ScalarKind::Int, Scalar::ofInt(value), loc); }
    Constant* uintConstant(uint32_t value, SourceLoc loc) {
        return constant(ScalarKind::Uint, Scalar::ofUint(value), loc);
    }
    Constant* floatConstant(double value, SourceLoc loc) {
        return constant(ScalarKind::Float, Scalar::ofFloat(value), loc);
    }
    Constant* zero(const Type* type, SourceLoc loc);
    Expr* string(std::string_view text, SourceLoc loc);

    /// The variable, or its value if it is a compile-time constant.
    Expr* use(Variable* variable, SourceLoc loc);
    /// Always the variable.
    VariableRef* reference(Variable* variable, SourceLoc loc);

    Expr* unary(Op op, Expr* operand, const Type* type, SourceLoc loc);
    Expr* binary(Op op, Expr* left, Expr* right, const Type* type, SourceLoc loc);
    Expr* assign(Expr* target, Expr* value, SourceLoc loc, Op op = Op::Assign);
    /// `operand` itself if it has the type already.
    Expr* convert(Expr* operand, const Type* type);
    Expr* convert(Expr* operand, ScalarKind kind) { return convert(operand, types_.withScalar(operand->type, kind)); }
    /// Here and below, lists are copied.
    Expr* construct(const Type* type, std::span<Expr* const> arguments, SourceLoc loc);
    Expr* index(Expr* base, Expr* index, SourceLoc loc);
    Expr* index(Expr* base, uint32_t position, SourceLoc loc) {
        return index(base, intConstant(static_cast<int32_t>(position), loc), loc);
    }
    Expr* member(Expr* base, uint32_t index, SourceLoc loc);
    /// One component of a vector is an Index.
    Expr* swizzle(Expr* base, std::span<const uint8_t> components, SourceLoc loc);
    Expr* conditional(Expr* condition, Expr* whenTrue, Expr* whenFalse, SourceLoc loc);
    Expr* comma(std::span<Expr* const> operands, SourceLoc loc);
    /// Also lists the call in `caller`, which may be null.
    Expr* call(Function* caller, Function* callee, std::span<Expr* const> arguments, SourceLoc loc);
    /// Not folded.
    Expr* intrinsicCall(const Intrinsic* intrinsic, const Type* type, std::span<Expr* const> arguments, SourceLoc loc);

    /// Null statements are left out.
    Sequence* sequence(std::span<Node* const> statements, SourceLoc loc);
    If* ifStatement(Expr* condition, Node* whenTrue, Node* whenFalse, SourceLoc loc);
    Jump* jump(JumpKind kind, SourceLoc loc, Expr* value = nullptr);

private:
    std::span<Scalar> valuesFor(const Type* type, SourceLoc loc);
    Constant* folded(const Type* type, std::span<Scalar> values, SourceLoc loc);
    Constant* part(const Constant& whole, const Type* type, size_t offset, SourceLoc loc);

    Compilation& compilation_;
    Arena& arena_;
    TypeTable& types_;
    size_t foldedScalars_ = 0;
};

} // namespace kiln::ir
