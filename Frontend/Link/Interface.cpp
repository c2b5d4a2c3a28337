#include "Link/Interface.h"

namespace kiln::front {
namespace {

using ir::Primitive;
using ir::Qualifier;

uint32_t saturate(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, INT32_MAX)); }

bool isDecoratedBuiltin(const ir::Qualifiers& qualifiers) {
    for (const ir::ExtraDecoration* each = qualifiers.decorations; each; each = each->next)
        if (each->decoration == spv::Decoration::BuiltIn)
            return true;
    return false;
}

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

} // namespace

uint32_t requiredIoArraySize(const Options& options, const ir::EntryPoint& entry, const ir::Variable& variable) {
    const ir::StageLayout& layout = entry.layout;
    const auto known = [](uint32_t count) { return count != ir::StageLayout::unset ? count : 0; };
    if (entry.stage == Stage::Geometry)
        return verticesOf(layout.inputPrimitive);
    if (entry.stage == Stage::Fragment)
        return 3;
    if (variable.qualifiers.storage == ir::Storage::Input)
        return static_cast<uint32_t>(options.glsl.limits[Limit::MaxPatchVertices]);
    if (variable.name == "gl_PrimitiveIndicesNV")
        return known(layout.primitives) * verticesOf(layout.outputPrimitive);
    const bool isPerPrimitive = variable.qualifiers.has({Qualifier::PerPrimitive, Qualifier::PerPrimitiveNV}) ||
                                variable.name.text().starts_with("gl_Primitive");
    return known(isPerPrimitive ? layout.primitives : layout.vertices);
}

bool isArrayedIo(const ir::Qualifiers& qualifiers, Stage stage) {
    const bool isInput = qualifiers.storage == ir::Storage::Input;
    const bool isOutput = qualifiers.storage == ir::Storage::Output;
    switch (stage) {
    case Stage::Geometry: return isInput;
    case Stage::TessControl: return (isInput || isOutput) && !qualifiers.has(Qualifier::Patch);
    case Stage::TessEvaluation: return isInput && !qualifiers.has(Qualifier::Patch);
    case Stage::Fragment: return isInput && qualifiers.has({Qualifier::PerVertex, Qualifier::PerVertexNV});
    case Stage::Mesh: return isOutput && !qualifiers.has(Qualifier::PerTask);
    default: return false;
    }
}

const ir::Type* interfaceType(const ir::Variable& variable, Stage stage) {
    const ir::Type* type = variable.type;
    if (type->isArray() && isArrayedIo(variable.qualifiers, stage))
        type = type->element;
    return type->isArray() && variable.qualifiers.has(Qualifier::PerView) ? type->element : type;
}

uint32_t elementCount(const ir::Type* type) {
    uint32_t count = 1;
    for (; type->isArray(); type = type->element)
        count = saturate(uint64_t{count} * std::max(type->arraySize(), 1U));
    return count;
}

uint32_t locationCount(const ir::Type* type, bool isOpenGlVertexInput) {
    const ir::Type* element = type->withoutArrays();
    uint64_t count = 1;
    if (element->isStruct()) {
        count = 0;
        for (const ir::Member& member : element->members()) {
            const bool isPerView = member.qualifiers.has(Qualifier::PerView) && member.type->isArray();
            count += locationCount(isPerView ? member.type->element : member.type);
        }
    } else if (element->isMatrix()) {
        count = uint64_t{element->count} * locationCount(element->element, isOpenGlVertexInput);
    } else if (element->isVector() && element->count > 2 && ir::bitsOf(element->scalar) == 64) {
        count = isOpenGlVertexInput ? 1 : 2;
    }
    return saturate(uint64_t{saturate(count)} * elementCount(type));
}

uint32_t uniformLocationCount(const ir::Type* type) {
    const ir::Type* element = type->withoutArrays();
    uint64_t count = element->isStruct() ? 0 : 1;
    if (element->isStruct())
        for (const ir::Member& member : element->members())
            count += uniformLocationCount(member.type);
    return saturate(uint64_t{saturate(count)} * elementCount(type));
}

ir::Structure* structureOf(const ir::Variable& variable) {
    const ir::Type* element = variable.type->withoutArrays();
    return element->isStruct() ? element->structure : nullptr;
}

bool isBlock(const ir::Variable& variable) { return variable.type->withoutArrays()->isBlock(); }

ir::Name interfaceName(const ir::Variable& variable) {
    return isBlock(variable) ? structureOf(variable)->name : variable.name;
}

bool isBuiltin(const ir::Variable& variable) {
    if (variable.has(ir::VariableFlag::Builtin) || isDecoratedBuiltin(variable.qualifiers))
        return true;
    const ir::Structure* block = isBlock(variable) ? structureOf(variable) : nullptr;
    return block && !block->members.empty() && isDecoratedBuiltin(block->members[0].qualifiers);
}

bool hasLocation(const ir::Variable& variable) {
    const ir::Structure* block = isBlock(variable) ? structureOf(variable) : nullptr;
    return variable.qualifiers.layout.location != ir::Layout::unset ||
           (block && !block->members.empty() && block->members[0].qualifiers.layout.location != ir::Layout::unset);
}

} // namespace kiln::front
