// Copying between an entry point's values and its stage variables.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Interface/Signature.h"
#include "HLSL/Objects/Operation.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

bool is(const Port& leaf, spv::BuiltIn id) { return leaf.system && leaf.system->builtin.id == id; }

bool isScalarArray(const Port& leaf) { return leaf.system && leaf.system->arraySize != 0; }

/// Only the last stage before the rasterizer would; a hull shader never is.
bool invertsY(const Context& context, const Port& leaf) {
    return context.options.code.invertY && is(leaf, spv::BuiltIn::Position) && isOutput(leaf.point) &&
           leaf.point != Point::HullControlPointOut;
}

Expr* placeOf(Context& context, const Port& leaf, Expr* vertex) {
    Expr* variable = context.ast.reference(leaf.variable, {});
    if (!vertex && leaf.isPerVertex)
        vertex = context.ast.intConstant(0, {});
    return vertex ? context.ast.index(variable, vertex, vertex->loc) : variable;
}

Expr* partOf(Context& context, Expr* whole, uint32_t index, SourceLoc loc) {
    return whole->type->isStruct() ? context.ast.member(whole, index, loc) : context.ast.index(whole, index, loc);
}

Expr* scalarAt(Context& context, Expr* value, uint32_t position) {
    while (value->type->element && value->type->kind != TypeKind::Enum) {
        const uint32_t elementSize = value->type->element->flatSize();
        value = context.ast.index(value, position / elementSize, value->loc);
        position %= elementSize;
    }
    return value;
}

Expr* castTo(Context& context, Expr* value, const Type* type, SourceLoc loc) {
    return value->type == type ? value : convertExplicitly(context, value, type, loc);
}

/// Direct3D counts vertices and instances from the draw's first; Vulkan includes the offset.
Expr* withoutBase(Context& context, const Signature& signature, const Port& leaf, Expr* value) {
    const bool isVertex = is(leaf, spv::BuiltIn::VertexIndex) && context.hlsl.nonzeroBaseVertex;
    if (!isVertex && !(is(leaf, spv::BuiltIn::InstanceIndex) && context.hlsl.nonzeroBaseInstance))
        return value;
    Variable* base =
        signature.findBuiltin(isVertex ? spv::BuiltIn::BaseVertex : spv::BuiltIn::BaseInstance, Storage::Input);
    return arithmetic(context, Op::Subtract, value, context.ast.convert(context.ast.reference(base, {}), value->type));
}

Expr* valueOf(Context& context, const Signature& signature, const Port& leaf, Expr* vertex, SourceLoc loc) {
    AstBuilder& ast = context.ast;
    Expr* value = placeOf(context, leaf, vertex);
    if (isScalarArray(leaf)) {
        std::vector<Expr*> scalars(leaf.type->flatSize());
        for (uint32_t index = 0; index < scalars.size(); ++index)
            scalars[index] = ast.index(value, leaf.firstElement + index, loc);
        return assemble(context, leaf.type, scalars, loc);
    }
    if (is(leaf, spv::BuiltIn::FragCoord) && context.hlsl.dxPositionW) {
        Expr* w = arithmetic(context, Op::Divide, ast.floatConstant(1, loc), componentsOf(context, value, 3, 1));
        value = ast.construct(value->type, std::array{componentsOf(context, value, 0, 3), w}, loc);
    }
    return castTo(context, withoutBase(context, signature, leaf, value), leaf.type, loc);
}

void readParts(Context& context, const Signature& signature, const Port& port, Expr* vertex, Expr* target,
               SourceLoc loc, Statements& statements) {
    for (uint32_t index = 0; index < port.parts.size(); ++index)
        readPort(context, signature, port.parts[index], vertex, partOf(context, target, index, loc), loc, statements);
}

} // namespace

void readPort(Context& context, const Signature& signature, const Port& port, Expr* vertex, Expr* target, SourceLoc loc,
              Statements& statements) {
    if (port.variable)
        statements.push_back(context.ast.assign(target, valueOf(context, signature, port, vertex, loc), loc));
    else
        readParts(context, signature, port, vertex, target, loc, statements);
}

void writePort(Context& context, const Port& port, Expr* vertex, Expr* value, SourceLoc loc, Statements& statements) {
    AstBuilder& ast = context.ast;
    for (uint32_t index = 0; index < port.parts.size(); ++index)
        writePort(context, port.parts[index], vertex, partOf(context, value, index, loc), loc, statements);
    if (!port.variable)
        return;
    if (isScalarArray(port)) {
        for (uint32_t index = 0; index < port.type->flatSize(); ++index)
            statements.push_back(writeComponent(context, port, vertex, index, scalarAt(context, value, index)));
        return;
    }
    Expr* place = placeOf(context, port, vertex);
    value = castTo(context, value, place->type, loc);
    if (invertsY(context, port)) {
        Expr* y = ast.unary(Op::Negate, componentsOf(context, value, 1, 1), context.types.floatType(), loc);
        const std::array parts{componentsOf(context, value, 0, 1), y, componentsOf(context, value, 2, 2)};
        value = ast.construct(place->type, parts, loc);
    }
    statements.push_back(ast.assign(place, value, loc));
}

Expr* writeComponent(Context& context, const Port& leaf, Expr* vertex, uint32_t component, Expr* value) {
    Expr* place = scalarAt(context, placeOf(context, leaf, vertex), leaf.firstElement + component);
    value = castTo(context, value, place->type, value->loc);
    if (component == 1 && invertsY(context, leaf))
        value = context.ast.unary(Op::Negate, value, value->type, value->loc);
    return context.ast.assign(place, value, value->loc);
}

Expr* directPlace(Context& context, const Port& leaf, Expr* vertex) {
    if (!leaf.variable || invertsY(context, leaf) || (leaf.vertexCount != 0 && !vertex))
        return nullptr;
    Expr* place = placeOf(context, leaf, vertex);
    if (isScalarArray(leaf) && leaf.type->isScalar())
        place = context.ast.index(place, leaf.firstElement, place->loc);
    return place->type == leaf.type ? place : nullptr;
}

} // namespace kiln::front::hlsl
