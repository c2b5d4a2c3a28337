// Rules for the arguments of builtin functions: constants, images, subgroups, and where a call may stand.
#include "GLSL/Builtins/Checks.h"

#include "GLSL/Context.h"
#include "GLSL/Extensions/TypeGates.h"

namespace kiln::front::glsl {

using namespace builtins;
using namespace ir;

namespace {

using enum Extension;

KILN_ERROR(BuiltinArgument, "{} of '{}' must be {}");
KILN_ERROR(BuiltinArgumentNotConstant, "argument {} of '{}' must be a constant expression");
KILN_ERROR(BuiltinArgumentRange, "{} of '{}' is {}, outside the range {} to {}");
KILN_ERROR(ImageAccessForbidden, "'{}' can't be used on something '{}'");
KILN_ERROR(BuiltinCallMisplaced, "'{}' can't be called {}");
KILN_ERROR(NoVariableAtLocation, "no '{}' variable is declared with location {}");
KILN_ERROR(BuiltinNeedsSpirv, "'{}' requires SPIR-V {} or later");

void requireRange(Context& context, const BuiltinCall& call, const Expr* argument, std::string_view what, int64_t low,
                  int64_t high) {
    const Constant* constant = argument->as<Constant>();
    if (!constant)
        return;
    const auto outside = std::find_if(constant->values.begin(), constant->values.end(),
                                      [&](Scalar value) { return value.asInt() < low || value.asInt() > high; });
    if (outside != constant->values.end())
        context.diagnostics.report(BuiltinArgumentRange, call.loc, what, call.name, outside->asInt(), low, high);
}

/// A specialization constant will do, except where the value becomes a literal of the instruction.
void checkConstants(Context& context, const BuiltinCall& call) {
    const auto becomesLiteral = [&](size_t index) {
        return std::any_of(call.intrinsic->recipe.begin(), call.intrinsic->recipe.end(), [&](const RecipeItem& item) {
            return item.value == index &&
                   (item.kind == RecipeItem::Kind::LiteralArgument || item.kind == RecipeItem::Kind::IntOf);
        });
    };
    size_t index = 0;
    for (const Parameter& parameter : call.instance.parameters()) {
        const Expr* argument = call.arguments[index++];
        const bool isMask = parameter.role == Role::Semantics || parameter.role == Role::UnequalSemantics;
        if (argument->is<Constant>() ||
            !(isMask || parameter.role == Role::Component || parameter.flags.has(ParameterFlag::Constant)))
            continue;
        if (!isConstantExpression(argument) || isMask || becomesLiteral(index - 1))
            context.diagnostics.report(BuiltinArgumentNotConstant, call.loc, index, call.name);
    }
}

/// The storage extensions give the small types no arithmetic.
void checkSmallTypes(Context& context, const BuiltinCall& call) {
    for (const Expr* argument : call.arguments) {
        if (!argument->type->isBasic() || bitsOf(argument->type->scalar) >= 32)
            continue;
        const ScalarKind kind = argument->type->scalar;
        const Gate& gate = kind == ScalarKind::Float16 ? gates::float16Arithmetic
                           : bitsOf(kind) == 16        ? gates::int16Arithmetic
                                                       : gates::int8Arithmetic;
        if ((isInteger(kind) || kind == ScalarKind::Float16) &&
            !context.require(gate, call.loc, "arithmetic on type", traitsOf(kind).glslName))
            return;
    }
}

void checkOffsets(Context& context, const BuiltinCall& call) {
    constexpr Gate variableGatherOffset = since(400, 320)
                                              .orWith({ARB_gpu_shader5, NV_gpu_shader5}, 150, never)
                                              .orWith({EXT_gpu_shader5, OES_gpu_shader5}, never, 310);
    if (const Expr* offsets = call.find(Role::Offsets);
        offsets && !isConstantExpression(offsets) && !context.features.enabled(NV_gpu_shader5))
        rejectArgument(context, call, "the offsets", "a constant expression");
    const Expr* offset = call.find(Role::Offset);
    if (!offset)
        return;
    if (call.has(Check::Gather)) {
        if (!isConstantExpression(offset))
            context.require(variableGatherOffset, call.loc, "a variable offset for", call.name.text());
    } else if (isConstantExpression(offset)) {
        requireRange(context, call, offset, "the offset", context.limit(Limit::MinProgramTexelOffset),
                     context.limit(Limit::MaxProgramTexelOffset));
    } else if (!context.features.enabled(EXT_texture_offset_non_const)) {
        rejectArgument(context, call, "the offset", "a constant expression");
    }
}

void checkImage(Context& context, const BuiltinCall& call) {
    checkOffsets(context, call);
    if (call.find(Role::Bias))
        context.require(always.onlyIn(workgroupStages | Stage::Fragment), call.loc, "a bias for", call.name.text());
    if (const Expr* component = call.find(Role::Component))
        requireRange(context, call, component, "the component", 0, 3);
}

/// The first argument may have only the memory qualifiers that its parameter allows.
void checkAccess(Context& context, const BuiltinCall& call) {
    const Expr& image = *call.arguments[0];
    if (!image.qualifiers)
        return;
    const auto allowed = call.instance.parameters()[0].flags;
    if (image.qualifiers->has(Qualifier::ReadOnly) && !allowed.has(ParameterFlag::ReadOnly))
        context.diagnostics.report(ImageAccessForbidden, call.loc, call.name, "readonly");
    else if (image.qualifiers->has(Qualifier::WriteOnly) && !allowed.has(ParameterFlag::WriteOnly))
        context.diagnostics.report(ImageAccessForbidden, call.loc, call.name, "writeonly");
}

void checkSubgroup(Context& context, const BuiltinCall& call) {
    const Target& target = context.options.target;
    if (target.isSpirv() && target.spirv < SpirvVersion::V1_3)
        context.diagnostics.report(BuiltinNeedsSpirv, call.loc, call.name, "1.3");
    if (call.arguments.empty())
        return;

    const ScalarKind kind = call.arguments[0]->type->scalar;
    if (bitsOf(kind) != 32 && kind != ScalarKind::Double) {
        const Extension extension = isFloat(kind)        ? EXT_shader_subgroup_extended_types_float16
                                    : bitsOf(kind) == 8  ? EXT_shader_subgroup_extended_types_int8
                                    : bitsOf(kind) == 16 ? EXT_shader_subgroup_extended_types_int16
                                                         : EXT_shader_subgroup_extended_types_int64;
        context.require(with({extension}), call.loc, "a subgroup operation on type", traitsOf(kind).glslName);
    }
    if (call.has(Check::Broadcast) && target.spirv < SpirvVersion::V1_5 && !isConstantExpression(call.arguments[1]))
        rejectArgument(context, call, "the invocation", "a constant expression before SPIR-V 1.5");
    if (call.has(Check::Cluster))
        if (const auto size = constantInteger(call.arguments.back()); size && !std::has_single_bit(uint64_t(*size)))
            rejectArgument(context, call, "the cluster size", "a power of two");
}

/// GLSL 4.60, section 8.14.2. ESSL, and GLSL before 4.40, allow no component selection.
void checkInterpolant(Context& context, const BuiltinCall& call) {
    const bool allowsComponents = !context.isEs() && context.version() >= 440;
    const Expr* interpolant = call.arguments[0];
    for (; selectedFrom(interpolant); interpolant = selectedFrom(interpolant))
        if (selectedFrom(interpolant)->type->isScalarOrVector() && !allowsComponents)
            return rejectArgument(context, call, "the interpolant", "a whole vector in this version");
    const Variable* variable = rootVariable(interpolant);
    if (!variable || variable->qualifiers.storage != Storage::Input)
        rejectArgument(context, call, "the interpolant", "a shader input, or a part of one");
    else if (call.has(Check::ExplicitInterpolant) && call.arguments[0]->qualifiers &&
             !call.arguments[0]->qualifiers->has(Qualifier::ExplicitInterpolation))
        rejectArgument(context, call, "the interpolant", "declared '__explicitInterpAMD'");
}

/// Every invocation must reach the call, and the languages make sure of that by where it may be written.
void checkPlacement(Context& context, const BuiltinCall& call) {
    const char* where = !context.inEntryPoint()             ? "outside the entry point"
                        : context.current.controlDepth != 0 ? "inside control flow"
                        : context.current.hasReturned       ? "after a 'return'"
                                                            : nullptr;
    if (where)
        context.diagnostics.report(BuiltinCallMisplaced, call.loc, call.name, where);
}

/// GL_ARB_fragment_shader_interlock: one call that begins the critical section, then one that ends it.
void checkInterlock(Context& context, const BuiltinCall& call) {
    const bool begins = call.intrinsic->recipe[0].value == uint32_t(spv::Op::BeginInvocationInterlockEXT);
    const bool isNext = context.interlockCalls == (begins ? 0 : 1);
    if (!isNext)
        context.diagnostics.report(BuiltinCallMisplaced, call.loc, call.name,
                                   context.interlockCalls == 0 ? "before the interlock begins" : "twice");
    context.interlockCalls += isNext;
}

void checkLocation(Context& context, const BuiltinCall& call, Flags<Storage> storages, std::string_view keyword) {
    const std::optional<int64_t> location = constantInteger(call.arguments.back());
    const auto isThere = [&](const Variable* global) {
        return storages.has(global->qualifiers.storage) && global->qualifiers.layout.location == *location;
    };
    if (location && std::none_of(context.unit.globals.begin(), context.unit.globals.end(), isThere))
        context.diagnostics.report(NoVariableAtLocation, call.loc, keyword, *location);
}

/// The flags follow the acceleration structure. One of them needs a capability that no instruction implies.
void noteRayFlags(Context& context, const BuiltinCall& call) {
    const bool isQuery = call.arguments[0]->type->kind == TypeKind::RayQuery;
    const auto flags = spv::RayFlags(constantInteger(call.arguments[isQuery ? 2 : 1]).value_or(0));
    if (has(flags, spv::RayFlags::ForceOpacityMicromap2StateEXT))
        context.unit.spirvCapabilities.push(context.arena, spv::Capability::RayTracingOpacityMicromapEXT);
}

} // namespace

Expr* BuiltinCall::find(Role role, size_t skip) const {
    const std::span<const Parameter> parameters = instance.parameters();
    for (size_t index = 0; index < parameters.size(); ++index)
        if (parameters[index].role == role && skip-- == 0)
            return arguments[index];
    return nullptr;
}

void rejectArgument(Context& context, const BuiltinCall& call, std::string_view what, std::string_view requirement) {
    context.diagnostics.report(BuiltinArgument, call.loc, what, call.name, requirement);
}

void checkBuiltinCall(Context& context, BuiltinCall& call) {
    checkConstants(context, call);
    checkSmallTypes(context, call);
    if (call.find(Role::Image))
        checkImage(context, call);
    if (call.find(Role::Image) || call.has(Check::Tensor))
        checkAccess(context, call);
    if (call.instance.operation().checks.empty())
        return;

    if (call.has(Check::Subgroup))
        checkSubgroup(context, call);
    if (call.has(Check::Interpolant))
        checkInterpolant(context, call);
    if (call.has(Check::Barrier) || call.has(Check::Interlock))
        checkPlacement(context, call);
    if (call.has(Check::Interlock))
        checkInterlock(context, call);
    if (call.has(Check::Payload))
        checkLocation(context, call, {Storage::RayPayload, Storage::RayPayloadIn}, "rayPayloadEXT");
    if (call.has(Check::RayFlags))
        noteRayFlags(context, call);
    if (call.has(Check::CallableData))
        checkLocation(context, call, {Storage::CallableData, Storage::CallableDataIn}, "callableDataEXT");
    if (call.has(Check::HitAttributes))
        checkLocation(context, call, Storage::HitObjectAttribute, "hitObjectAttributeEXT");
    checkMemoryCall(context, call);
    checkCooperativeCall(context, call);
}

} // namespace kiln::front::glsl
