// Which expressions may be read, and which written.
#include "GLSL/Expressions/Operations.h"

namespace kiln::front::glsl {
namespace {

using ir::Qualifier;
using ir::Storage;

KILN_ERROR(GlslNotReadable, "cannot read {}");
KILN_ERROR(GlslNotWritable, "{} needs something that can be written, not {}");
KILN_ERROR(GlslPatchVertexIndex,
           "a per-vertex output of a tessellation control shader can only be written at index 'gl_InvocationID'");
KILN_ADVICE(GlslUpdatesWriteOnly, "writeonly-read", "this reads memory that is declared 'writeonly'");

bool isBuiltin(const ir::Expr* expr, spv::BuiltIn id) {
    return expr->is<ir::VariableRef>() && expr->qualifiers->builtin && expr->qualifiers->builtin->id == id;
}

bool repeatsComponent(const ir::Swizzle& swizzle) {
    unsigned seen = 0;
    for (size_t index = 0; index < swizzle.count; ++index)
        seen |= 1U << swizzle.components[index];
    return std::popcount(seen) != swizzle.count;
}

/// Null if the variable can be written.
const char* whyConstant(const Context& context, const ir::VariableRef& reference) {
    switch (reference.storage) {
    case Storage::Const:
    case Storage::ReadOnly: return "the constant";
    case Storage::Uniform: return "the uniform";
    case Storage::Input: return "the input";
    case Storage::HitAttribute: return context.stage == Stage::Intersection ? nullptr : "the hit attribute";
    case Storage::TaskPayload: return context.stage == Stage::Task ? nullptr : "the task payload";
    case Storage::TileImage: return "the tile image";
    default: break;
    }
    if (reference.qualifiers->has(Qualifier::ShaderRecord))
        return "the shader record";
    if (context.isEs() && isBuiltin(&reference, spv::BuiltIn::FragDepth) &&
        context.entry.layout.has(spv::ExecutionMode::EarlyFragmentTests))
        return "the early-tested depth";
    return nullptr;
}

bool checkIsNotMeshOutput(Context& context, const ir::Expr* expr, ir::SourceLoc loc) {
    if (context.stage != Stage::Mesh || !context.features.enabled(Extension::EXT_mesh_shader))
        return true;
    const ir::Variable* variable = ir::rootVariable(expr);
    if (!variable || variable->qualifiers.storage != Storage::Output)
        return true;
    context.diagnostics.report(GlslNotReadable, loc, "an output of a mesh shader");
    return false;
}

/// GLSL 4.60 section 4.3.6.
bool checkPatchVertex(Context& context, const ir::Index& element, ir::SourceLoc loc) {
    const ir::Expr* array = element.base;
    if (context.stage != Stage::TessControl || !array->is<ir::VariableRef>() || array->storage != Storage::Output ||
        array->qualifiers->has(Qualifier::Patch) || isBuiltin(element.index, spv::BuiltIn::InvocationId))
        return true;
    context.diagnostics.report(GlslPatchVertexIndex, loc);
    return false;
}

} // namespace

bool requireReadable(Context& context, const ir::Expr* expr, ir::SourceLoc loc) {
    if (!checkIsNotMeshOutput(context, expr, loc))
        return false;
    for (; expr; expr = ir::selectedFrom(expr)) {
        if (expr->qualifiers && expr->qualifiers->has({Qualifier::WriteOnly, Qualifier::ExplicitInterpolation}) &&
            !expr->type->withoutArrays()->isImage()) {
            context.diagnostics.report(GlslNotReadable, loc,
                                       expr->qualifiers->has(Qualifier::WriteOnly)
                                           ? "'writeonly' memory"
                                           : "an explicitly interpolated input");
            return false;
        }
    }
    return true;
}

void noteUpdate(Context& context, const ir::Expr* target, ir::SourceLoc loc) {
    if (checkIsNotMeshOutput(context, target, loc) && target->qualifiers &&
        target->qualifiers->has(Qualifier::WriteOnly))
        context.diagnostics.report(GlslUpdatesWriteOnly, loc);
}

bool requireWritable(Context& context, ir::Expr* expr, ir::SourceLoc loc, std::string_view operation) {
    const auto refuse = [&](std::string_view what) {
        context.diagnostics.report(GlslNotWritable, loc, operation, what);
        return false;
    };
    if (expr->isError())
        return false;
    if (expr->type->containsOpaque() && !context.features.enabled(Extension::ARB_bindless_texture))
        return refuse("a sampler, image or other opaque handle");
    for (ir::Expr* base = nullptr; true; expr = base) {
        if (expr->qualifiers && expr->qualifiers->has(Qualifier::ReadOnly))
            return refuse("'readonly' memory");
        base = ir::selectedFrom(expr);
        if (!base)
            break;
        if (base->type->isReference())
            return true;
        if (const auto* swizzle = expr->as<ir::Swizzle>(); swizzle && repeatsComponent(*swizzle))
            return refuse("a swizzle that repeats a component");
        if (const auto* element = expr->as<ir::Index>(); element && !checkPatchVertex(context, *element, loc))
            return false;
    }
    const auto* reference = expr->as<ir::VariableRef>();
    if (!reference)
        return refuse(expr->is<ir::Constant>() ? "a constant" : "a temporary value");
    const char* why = whyConstant(context, *reference);
    if (why && reference->variable->has(ir::VariableFlag::Anonymous))
        return refuse(why + (" block '" + std::string(reference->type->structure->name.text()) + "'"));
    return !why || refuse(why + (" '" + std::string(reference->variable->name.text()) + "'"));
}

} // namespace kiln::front::glsl
