#include "GLSL/Declarations/StorageRules.h"

#include "Dump/TypeDump.h"
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Extensions/TypeGates.h"
#include "GLSL/Words.h"
#include "Link/Interface.h"

#include <string>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(MustBeFlat, "{} of type '{}' must be 'flat'");
KILN_ADVICE(MemberMustBeFlat, "pedantic", "a member of type '{}' cannot be interpolated; declare it 'flat'");
KILN_ERROR(NotAVulkanResource, "Vulkan has no resources of type '{}'; {}");
KILN_WARNING(IgnoredInterpolation, "ignored-qualifiers",
             "'{}' has no effect on a variable that is not an input or output");
KILN_ERROR(InnerArraySize, "only the outermost size of an array of arrays can be {}");
KILN_ERROR(LooseUniform, "Vulkan has no uniforms of type '{}' outside a block; put it in one, or compile with -R");

using enum Extension;
using ir::Qualifier;
using ir::ScalarKind;
using ir::Storage;
using ir::Type;
using ir::TypeKind;

bool isTensor(const Type& type) { return type.is(ir::ParameterizedKind::Tensor); }
bool isResource(const Type& type) {
    return (type.kind >= TypeKind::Image && type.kind <= TypeKind::AccelerationStructure) || isTensor(type);
}
bool isRayState(const Type& type) { return type.kind == TypeKind::RayQuery || type.kind == TypeKind::HitObject; }
bool isUninterpolated(const Type& type) { return ir::isInteger(type.scalar) || type.scalar == ScalarKind::Double; }

bool hasMember(const Type* structure, bool (Type::*test)() const) {
    return structure->isStruct() && std::ranges::any_of(structure->members(), [test](const ir::Member& member) {
               return member.type->contains([test](const Type& type) { return (type.*test)(); });
           });
}

/// "a vertex input"
std::string describeIo(const Context& context, Storage storage) {
    return "a " + std::string(ir::stageName(context.stage)) + (storage == Storage::Input ? " input" : " output");
}

/// Types that no stage can exchange.
bool isNeverIo(const Type& type) {
    return type.scalar == ScalarKind::Bool || type.scalar == ScalarKind::BFloat16 ||
           type.scalar == ScalarKind::FloatE5M2 || type.scalar == ScalarKind::FloatE4M3 || type.isReference() ||
           type.kind == TypeKind::Parameterized;
}

bool suitsVertexInput(Context& context, const Declared& declared, const Type* type) {
    const Type* element = type->withoutArrays();
    if (type->isArray())
        context.require(since(150, never), declared.loc, "an array as a vertex input");
    if (element->scalar == ScalarKind::Double)
        context.require(since(410, never).orWith({ARB_vertex_attrib_64bit, NV_gpu_shader5}), declared.loc,
                        "a double as a vertex input");
    if (!element->isImage())
        forbid(context, declared, interpolationQualifiers | auxiliaryQualifiers, "a vertex input");
    return !element->isStruct();
}

bool suitsFragmentOutput(Context& context, const Declared& declared, const Type* type) {
    const Type* element = type->withoutArrays();
    forbid(context, declared, interpolationQualifiers | auxiliaryQualifiers, "a fragment output");
    return (element->isScalarOrVector() || element->kind == TypeKind::SpirvType) && ir::bitsOf(element->scalar) != 64 &&
           !(context.isEs() && type->isArray() && type->element->isArray());
}

/// ESSL 3.20 sections 4.3.4 and 4.3.6 keep what is passed between stages shallow.
bool suitsVarying(Context& context, const Declared& declared, const Type* type) {
    if (type->isArray() && isArrayedIo(declared, context.stage))
        type = type->element;
    const Type* element = type->withoutArrays();
    if (element->isStruct())
        context.require(since(150, 300), declared.loc, "a structure between stages");
    if (!context.isEs())
        return true;
    const bool isEndOfPipeline = context.stage == Stage::Vertex || context.stage == Stage::Fragment;
    if (isEndOfPipeline && type->isArray() && type->element->isAggregate())
        return false;
    return !(isEndOfPipeline || declared.storage == Storage::Input) ||
           !(hasMember(element, &Type::isArray) || hasMember(element, &Type::isStruct));
}

bool lacksFlat(const Context& context, const ir::Qualifiers& declared, const Type* type) {
    const bool isInput = declared.storage == Storage::Input;
    const bool isInterpolated =
        isInput ? context.stage == Stage::Fragment : context.stage == Stage::Vertex && context.version() == 300;
    return isInterpolated &&
           !declared.has(
               {Qualifier::Flat, Qualifier::ExplicitInterpolation, Qualifier::PerVertex, Qualifier::PerVertexNV}) &&
           type->contains(isUninterpolated);
}

void checkInterpolation(Context& context, const Declared& declared, const Type* type) {
    const bool isInput = declared.storage == Storage::Input;
    if (lacksFlat(context, declared, type))
        context.diagnostics.report(MustBeFlat, declared.loc, describeIo(context, declared.storage), type);
    if (!declared.has(Qualifier::Patch))
        return;
    forbid(context, declared, interpolationQualifiers, "a 'patch' variable");
    if (context.stage == (isInput ? Stage::TessControl : Stage::TessEvaluation))
        forbid(context, declared, Qualifier::Patch, describeIo(context, declared.storage));
}

void checkStageVariable(Context& context, const Declared& declared, const Type* type) {
    const bool isInput = declared.storage == Storage::Input;
    if (context.stage == Stage::Compute) {
        context.diagnostics.report(MisplacedQualifier, declared.loc, spellingOf(declared.storage),
                                   "a variable of a compute shader");
        return;
    }
    bool suits = !type->contains(isNeverIo);
    if (suits) {
        if (isUninterpolated(*type->withoutArrays()))
            context.require(since(130, 300), declared.loc, "an input or output that is not floating-point");
        checkInterpolation(context, declared, type);
        suits = isInput && context.stage == Stage::Vertex      ? suitsVertexInput(context, declared, type)
                : !isInput && context.stage == Stage::Fragment ? suitsFragmentOutput(context, declared, type)
                                                               : suitsVarying(context, declared, type);
    }
    if (!suits)
        context.diagnostics.report(TypeNotAllowed, declared.loc, describeIo(context, declared.storage), type);
}

void checkUniform(Context& context, const Declared& declared, const Type* type) {
    const Type* element = type->withoutArrays();
    const bool holdsData = type->contains([](const Type& part) { return part.isBasic() || part.isReference(); });
    if (context.features.isVulkan() && (holdsData || element->kind == TypeKind::AtomicCounter))
        context.diagnostics.report(LooseUniform, declared.loc, type);
    else if (context.features.isVulkan() && element->isStruct())
        context.diagnostics.report(NotAVulkanResource, declared.loc, type,
                                   "declare each member alone, or compile with -R");
    else if (context.features.isVulkan() && type->isArray() && type->element->isArray())
        context.diagnostics.report(NotAVulkanResource, declared.loc, type, "use one array level");
    else if (context.features.isVulkan() && element->isImage() && element->image.dim == ir::ImageDim::Rect)
        context.diagnostics.report(NotAVulkanResource, declared.loc, type, "use a 2D image");
    else if (context.features.isSpirv() && holdsData && !isSet(declared.layout.location) &&
             !context.options.bindings.autoLocations)
        context.diagnostics.report(QualifierNeeds, declared.loc, "uniform",
                                   "'layout(location = N)' in SPIR-V for OpenGL");
    if (isRayState(*element))
        context.diagnostics.report(TypeNotAllowed, declared.loc, "a uniform", type);
}

void checkHandles(Context& context, Declared& declared, const Type* type) {
    const Type* element = type->withoutArrays();
    const bool isAttachment = element->isImage() && element->image.usage == ir::ImageUsage::Attachment;
    if (element->isImage() && element->image.usage >= ir::ImageUsage::SubpassInput)
        context.require(always.onlyIn(Stage::Fragment), declared.loc, "an input attachment");
    if (isAttachment != (declared.storage == Storage::TileImage))
        context.diagnostics.report(TypeNotAllowed, declared.loc,
                                   isAttachment ? "a variable without 'tileImageEXT'" : "a tile image", type);
    else if (declared.storage == Storage::Uniform)
        checkUniform(context, declared, type);
    else if (!isAttachment && declared.storage != Storage::SpirvClass && type->contains(isResource) &&
             !markBindless(context, declared, type))
        context.diagnostics.report(TypeNotAllowed, declared.loc, "a variable that is not a uniform or a parameter",
                                   type);
}

} // namespace

bool markBindless(Context& context, ir::Qualifiers& qualifiers, const Type* type) {
    if (!context.features.enabled(ARB_bindless_texture) ||
        type->contains([](const Type& part) { return isResource(part) && !part.isImage(); }))
        return false;
    if (const Type* element = type->withoutArrays();
        element->isImage() && element->image.usage == ir::ImageUsage::Storage)
        qualifiers.flags.add(Qualifier::BindlessImage);
    else if (element->isImage() && qualifiers.storage != Storage::Input && isUniformOrBuffer(qualifiers.storage))
        qualifiers.flags.add(Qualifier::BindlessSampler);
    return true;
}

void requireArithmeticTypes(Context& context, const Type* type, ir::SourceLoc loc) {
    if (!context.features.enabledAny({EXT_shader_16bit_storage, EXT_shader_8bit_storage}))
        return;
    type->contains([&](const Type& part) {
        const unsigned bits = part.isBasic() ? ir::bitsOf(part.scalar) : 32;
        if (bits > 16 || (ir::isFloat(part.scalar) && part.scalar != ScalarKind::Float16))
            return false;
        const Gate& gate = bits == 8                  ? gates::int8Arithmetic
                           : ir::isFloat(part.scalar) ? gates::float16Arithmetic
                                                      : gates::int16Arithmetic;
        return !context.require(gate, loc, "outside a buffer, type", ir::traitsOf(part.scalar).glslName);
    });
}

void checkStorageRules(Context& context, Declared& declared, const Type* type) {
    const Storage storage = declared.storage;
    const Type* element = type->withoutArrays();
    if (element->isBasic() && declared.flags.empty() && storage <= Storage::Const && ir::bitsOf(element->scalar) >= 32)
        return;
    if (!(element->isImage() && element->image.usage == ir::ImageUsage::Storage) && !element->isReference() &&
        !isTensor(*element) && storage != Storage::Shared && storage != Storage::Buffer) {
        constexpr std::string_view subject = "anything but an image or a buffer";
        if (storage == Storage::Temporary)
            discard(context, declared, bufferMemoryQualifiers, subject);
        forbid(context, declared, bufferMemoryQualifiers, subject);
    }
    // Only Vulkan's memory model can express these for the accesses through one reference.
    if (element->isReference() && declared.has({Qualifier::Coherent, Qualifier::Volatile}))
        context.unit.usesVulkanMemoryModel = true;
    if (declared.has(Qualifier::Invariant))
        checkInvariant(context, storage, declared.loc);
    if (isStageIo(storage))
        checkStageVariable(context, declared, type);
    else if (storage == Storage::Global && declared.has(interfaceQualifiers))
        context.diagnostics.report(IgnoredInterpolation, declared.loc,
                                   spellingOf(declared.flags & interfaceQualifiers));
    else
        forbid(context, declared, interfaceQualifiers, "anything but an input or output");
    if (storage == Storage::Buffer || declared.has(Qualifier::PerTask))
        context.diagnostics.report(QualifierNeeds, declared.loc, storage == Storage::Buffer ? "buffer" : "taskNV",
                                   "a block");
    else if (storage == Storage::Const && element->isReference())
        context.diagnostics.report(TypeNotAllowed, declared.loc, "a constant", type);
    else if (storage == Storage::Shared && type->contains([](const Type& part) { return part.isCooperativeMatrix(); }))
        context.diagnostics.report(TypeNotAllowed, declared.loc, "a shared variable", type);
    else if (element->isStruct() && element->contains(isRayState))
        context.diagnostics.report(TypeNotAllowed, declared.loc,
                                   "a ray query or hit object cannot be a member, so a variable", type);
    else if (element->kind == TypeKind::HitObject && storage > Storage::Global && storage != Storage::Uniform)
        context.diagnostics.report(TypeNotAllowed, declared.loc, "a variable with a storage qualifier", type);
    else
        checkHandles(context, declared, type);
    if (!isUniformOrBuffer(storage) && !(isStageIo(storage) && ir::bitsOf(element->scalar) != 8))
        requireArithmeticTypes(context, type, declared.loc);
}

void checkInterfaceBlock(Context& context, const Declared& block, std::span<ir::Member> members) {
    for (ir::Member& member : members) {
        if (!block.has(Qualifier::PerTask) && member.type->contains(isNeverIo)) {
            context.diagnostics.report(TypeNotAllowed, block.loc, "a member of " + describeIo(context, block.storage),
                                       member.type);
        } else if (!block.has({Qualifier::PerVertex, Qualifier::PerVertexNV}) &&
                   lacksFlat(context, member.qualifiers, member.type)) {
            context.reportPedantic(MemberMustBeFlat, member.loc, member.type);
            member.qualifiers.flags.remove(interpolationQualifiers);
            member.qualifiers.flags.add(Qualifier::Flat);
        }
    }
}

void checkArraySizes(Context& context, const ir::Qualifiers& qualifiers, const Type* type, ir::SourceLoc loc) {
    if (!type->isArray())
        return;
    const bool takesSpecializedSizes = qualifiers.storage <= Storage::Const || qualifiers.storage == Storage::Shared;
    for (const Type* inner = type->element; inner->isArray(); inner = inner->element) {
        if (inner->isUnsizedArray() && !qualifiers.has(Qualifier::PerView)) {
            context.diagnostics.report(InnerArraySize, loc, "left open");
            *inner->implicitSize = {.size = 1, .isFixed = true};
        } else if (inner->sizeExpression && !takesSpecializedSizes) {
            context.diagnostics.report(InnerArraySize, loc, "a specialization constant");
        }
    }
    const bool isSizedLater = isArrayedIo(qualifiers, context.stage) ||
                              (type->implicitSize && type->implicitSize->isRuntime) ||
                              (context.stage == Stage::TessEvaluation && qualifiers.storage == Storage::Output);
    if (context.isEs() && !isSizedLater)
        requireSized(context, type, loc);
}

} // namespace kiln::front::glsl
