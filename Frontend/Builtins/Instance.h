#pragma once

#include "Ast/Expr.h"
#include "Builtins/Table.h"
#include "Compilation.h"

namespace kiln::front::builtins {

/// An overload with values for its variables: the element type T, the generic shape and the sizes.
struct Instance {
    const Table* table = nullptr;
    const Overload* overload = nullptr;
    ir::ScalarKind element = ir::ScalarKind::None;
    const ir::Type* shape = nullptr;
    std::array<uint32_t, 3> sizes{};       ///< N, C and R; 0 until bound
    const ir::Type* vectorShape = nullptr; ///< stands for N where that is a long vector's size, or HLSL passes scalars

    std::span<const Parameter> parameters() const { return table->parametersOf(*overload); }
    const Operation& operation() const { return table->operationOf(*overload); }
    bool takes(size_t argumentCount) const {
        const size_t count = overload->parameters.count;
        return overload->isVariadic ? argumentCount >= count : argumentCount == count;
    }
    uint32_t sizeOf(uint8_t size) const { return size >= sizeN ? sizes[size - sizeN] : size; }
};

/// Whether the pattern stands for scalars, vectors or matrices, to which arguments can be converted.
constexpr bool isBasic(const TypePattern& pattern) { return pattern.form <= Form::Matrix; }

/// Whether an argument suits a pattern that is not basic. An image binds the element type.
bool matchOpaque(Instance& instance, const TypePattern& pattern, const ir::Expr& argument);

/// The type of a pattern. Those that many types match give that of `argument`, or the error type if it is null.
const ir::Type* typeOf(ir::TypeTable& types, const Instance& instance, const TypePattern& pattern,
                       const ir::Expr* argument = nullptr);
const ir::Type* resultType(ir::TypeTable& types, const Instance& instance, std::span<ir::Expr* const> arguments);

/// The operation with concrete opcodes and types, for arguments that are already converted.
ir::Intrinsic* makeIntrinsic(ir::Compilation& compilation, const Instance& instance, std::string_view name,
                             std::span<ir::Expr* const> arguments);

} // namespace kiln::front::builtins
