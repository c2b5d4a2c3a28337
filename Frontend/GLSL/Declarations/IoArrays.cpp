#include "GLSL/Declarations/IoArrays.h"

#include "GLSL/Declarations/Qualifiers.h"
#include "GLSL/Declarations/State.h"
#include "Link/Interface.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(MustBeIoArray, "'{}' must be an array, with an element for each vertex or primitive");
KILN_ERROR(IoArraySizeMismatch, "'{}' has {} elements, but must have {}");

using ir::Qualifier;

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
    if (const uint32_t required = requiredIoArraySize(context.options, context.entry, variable))
        return fitSize(context, variable.name, variable.type, required, loc);
    // Sizes that are written must agree with each other even before the layout comes.
    const auto sized =
        std::ranges::find_if(waiting, [](const ir::Variable* each) { return !each->type->isUnsizedArray(); });
    if (context.stage == Stage::Geometry && sized != waiting.end() && !variable.type->isUnsizedArray())
        fitSize(context, variable.name, variable.type, (*sized)->type->arraySize(), loc);
    waiting.push_back(&variable);
}

void sizeIoArrays(Context& context, ir::SourceLoc loc) {
    std::erase_if(context.declarations.ioArrays, [&](const ir::Variable* variable) {
        const uint32_t required = requiredIoArraySize(context.options, context.entry, *variable);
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
