// GL_EXT_buffer_reference2: a reference moves in steps of its block's size, rounded up to its alignment.
#include "GLSL/Expressions/Operations.h"
#include "Types/Layout.h"

namespace kiln::front::glsl {
namespace {

using ir::Expr;
using ir::Op;
using ir::ScalarKind;

KILN_ERROR(GlslReferenceStepUnknown, "cannot step a reference to '{}', whose size is not known");

constexpr uint32_t defaultReferenceAlignment = 16;

uint64_t stepOf(const ir::Type* reference) {
    const auto members = reference->element->members();
    const ir::Layout& layout = members.front().qualifiers.layout;
    ir::MemberPlacer placer({layout.packing});
    for (const ir::Member& member : members)
        placer.place(member);
    const uint64_t alignment = reference->count != 0 ? reference->count : defaultReferenceAlignment;
    return (placer.end() + alignment - 1) / alignment * alignment;
}

} // namespace

Expr* referenceArithmetic(Context& context, Op op, Expr* left, Expr* right, ir::SourceLoc loc) {
    if (op == Op::Add && right->type->isReference())
        std::swap(left, right);
    const ir::Type* type = left->type;
    const bool isDifference = op == Op::Subtract && right->type == type;
    if (!type->isReference() || op > Op::Subtract ||
        !(isDifference || (right->type->isScalar() && ir::isInteger(right->type->scalar))))
        return nullptr;
    ir::AstBuilder& ast = context.ast;
    if (!context.require(with({Extension::EXT_buffer_reference2}), loc, "arithmetic on a buffer reference"))
        return ast.invalid(loc);
    if (type->element->members().empty() || type->element->members().back().type->isUnsizedArray())
        return context.fail(GlslReferenceStepUnknown, loc, type);

    const ir::Type* address = context.types.scalar(ScalarKind::Uint64);
    const ir::Type* distance = context.types.scalar(ScalarKind::Int64);
    const ir::Scalar step{stepOf(type)};
    Expr* from = ast.convert(left, address);
    if (isDifference) {
        Expr* bytes = ast.binary(op, ast.convert(from, distance), ast.convert(ast.convert(right, address), distance),
                                 distance, loc);
        return ast.binary(Op::Divide, bytes, ast.constant(ScalarKind::Int64, step, loc), distance, loc);
    }
    Expr* steps = ast.convert(ast.convert(right, distance), address);
    Expr* bytes = ast.binary(Op::Multiply, steps, ast.constant(ScalarKind::Uint64, step, loc), address, loc);
    return ast.convert(ast.binary(op, from, bytes, address, loc), type);
}

} // namespace kiln::front::glsl
