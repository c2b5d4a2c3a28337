#include "GLSL/Declarations/IoArrays.h"

#include "GLSL/Declarations/Qualifiers.h"
#include "GLSL/Declarations/State.h"
#include "Link/Interface.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(MustBeIoArray, "'{}' must be an array, with an element for each vertex or primitive");
KILN_ERROR(IoArraySizeMismatch, "'{}' has {} elements, but must have {}");

using ir::Primitive;
using ir::Qualifier;

uint32_t verticesOf(Primitive primitive) {
    switch (primitive) {
    case Primitive::Points: return 1;
    case Primitive::Lines: return 2;
    case Primitive::Triangles: return 3;
    case Primitive::LinesAdjacency: return 4;
    case Primitive::TrianglesAdjacency: return 6;
    default: return 0;
    }
}

/// 0 while it is not known.
uint32_t requiredSize(const Context& context, const ir::Variable& variable) {
    const ir::StageLayout& layout = context.entry.layout;
    const auto known = [](uint32_t count) { return isSet(count) ? count : 0; };
    if (context.stage == Stage::Geometry)
        return verticesOf(layout.inputPrimitive);
    if (context.stage == Stage::Fragment)
        return 3;
    if (variable.qualifiers.storage == ir::Storage::Input)
        return static_cast<uint32_t>(context.limit(Limit::MaxPatchVertices));
    if (variable.name == "gl_PrimitiveIndicesNV")
        return known(layout.primitives) * verticesOf(layout.outputPrimitive);
    const bool isPerPrimitive = variable.qualifiers.has({Qualifier::PerPrimitive, Qualifier::PerPrimitiveNV}) ||
                                variable.name.text().starts_with("gl_Primitive");
    return known(isPerPrimitive ? layout.primitives : layout.vertices);
}

void fitSize(Context& context, ir::Name name, const ir::Type* array, uint32_t required, ir::SourceLoc loc) {
    const uint32_t size = array->arraySize();
    const bool mayBeShorter = array->isUnsizedArray() || context.stage == Stage::Fragment;
    if (mayBeShorter ? size > required : size != required)
        context.diagnostics.report(IoArraySizeMismatch, loc, name, size, required);
    if (array->isUnsizedArray())
        *array->implicitSize = {.size = required, .isFixed = true};
}

} // namespace

void declareIoArray(Context& context, ir::Variable& variable, ir::SourceLoc loc) {
    if (!isArrayedIo(variable.qualifiers, context.stage) || variable.type->isError())
        return;
    if (!variable.type->isArray()) {
        if (!variable.qualifiers.has(Qualifier::Passthrough) && !variable.has(ir::VariableFlag::Builtin))
            context.diagnostics.report(MustBeIoArray, loc, interfaceName(variable));
        return;
    }
    std::vector<ir::Variable*>& waiting = context.declarations.ioArrays;
    if (const uint32_t required = requiredSize(context, variable))
        return fitSize(context, variable.name, variable.type, required, loc);
    // Sizes that are written must agree with each other even before the layout comes.
    const auto sized =
        std::ranges::find_if(waiting, [](const ir::Variable* each) { return !each->type->isUnsizedArray(); });
    if (context.stage != Stage::Mesh && sized != waiting.end() && !variable.type->isUnsizedArray())
        fitSize(context, variable.name, variable.type, (*sized)->type->arraySize(), loc);
    waiting.push_back(&variable);
}

void sizeIoArrays(Context& context, ir::SourceLoc loc) {
    std::erase_if(context.declarations.ioArrays, [&](const ir::Variable* variable) {
        const uint32_t required = requiredSize(context, *variable);
        if (required != 0)
            fitSize(context, variable->name, variable->type, required, loc);
        return required != 0;
    });
}

void sizeViewArray(Context& context, const ir::Type* viewArray, ir::SourceLoc loc) {
    if (viewArray->isArray())
        fitSize(context, context.names.intern("perviewNV"), viewArray,
                static_cast<uint32_t>(context.limit(Limit::MaxMeshViewCountNV)), loc);
    else
        context.diagnostics.report(QualifierNeeds, loc, "perviewNV", "an array with an element for each view");
}

} // namespace kiln::front::glsl
