#include "GLSL/Declarations/LayoutRules.h"

#include "GLSL/Declarations/State.h"
#include "Link/Interface.h"
#include "Types/ImageFormats.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(MissingLayout, "'{}' needs 'layout({} = N)'{}");
KILN_ADVICE(UniformLocationIgnored, "ignored-qualifiers", "uniforms have no locations in Vulkan; this one is ignored");
KILN_ERROR(FormatMismatch, "format '{}' does not suit type '{}'");
KILN_ERROR(ConstantIdReused, "specialization constant id {} is already in use");

using enum Extension;
using ir::Layout;
using ir::Qualifier;
using ir::Storage;
using ir::Type;

constexpr Gate attributeLocations =
    since(330, 300).orWith({ARB_explicit_attrib_location, ARB_separate_shader_objects}, 0, never);
constexpr Gate varyingLocations = since(410, 310).orWith({ARB_separate_shader_objects, ARB_enhanced_layouts}, 0, never);
constexpr Gate uniformLocations = since(430, 310).orWith({ARB_explicit_uniform_location}, 0, never);

/// Reports each rule of one declaration that is broken, up to the first.
class Rules {
public:
    Rules(Context& context, ir::SourceLoc loc) : context_(context), loc_(loc) {}

    void needs(bool isPresent, bool isMet, std::string_view qualifier, std::string_view requirement) {
        if (isPresent && !isMet && !std::exchange(isBroken_, true))
            context_.diagnostics.report(QualifierNeeds, loc_, qualifier, requirement);
    }
    void excludes(bool isPresent, std::string_view qualifier, std::string_view subject) {
        if (isPresent && !std::exchange(isBroken_, true))
            context_.diagnostics.report(MisplacedQualifier, loc_, qualifier, subject);
    }

private:
    Context& context_;
    ir::SourceLoc loc_;
    bool isBroken_ = false;
};

bool takesLocations(Storage storage) {
    return isStageIo(storage) || isUniformOrBuffer(storage) ||
           (storage >= Storage::RayPayload && storage != Storage::HitAttribute);
}

void requireLocations(Context& context, Storage storage, ir::SourceLoc loc) {
    const bool isAttribute = context.stage == (storage == Storage::Input ? Stage::Vertex : Stage::Fragment);
    if (isUniformOrBuffer(storage))
        context.require(uniformLocations, loc, "a location on a uniform");
    else if (isStageIo(storage))
        context.require(isAttribute ? attributeLocations : varyingLocations, loc, "a location on this input or output");
}

void checkComponent(Context& context, const Layout& layout, const Type* type, ir::SourceLoc loc) {
    const Type* element = type->withoutArrays();
    const uint32_t width = ir::bitsOf(element->scalar) == 64 ? 2 : 1;
    if (!element->isScalarOrVector() || element->count * width > 4)
        context.diagnostics.report(MisplacedQualifier, loc, "component", "a matrix, structure, block or large vector");
    else if (layout.component + element->count * width > 4)
        context.diagnostics.report(LayoutValueOutOfRange, loc, "component", "at most", 4 - element->count * width);
    else if (layout.component % width != 0)
        context.diagnostics.report(LayoutValueOutOfRange, loc, "component", "a multiple of", width);
}

void checkImageFormat(Context& context, const ir::Qualifiers& qualifiers, const Type* element, ir::Name name,
                      ir::SourceLoc loc) {
    const bool isImage = element->isImage() && element->image.usage == ir::ImageUsage::Storage;
    if (qualifiers.layout.format == spv::ImageFormat::Unknown) {
        if (isImage && !qualifiers.has(Qualifier::WriteOnly) && !context.features.enabled(ARB_bindless_texture))
            context.require(with({EXT_shader_image_load_formatted}, 0, never), loc,
                            "without a format or 'writeonly', image", name.text());
        return;
    }
    const ir::ImageFormatInfo& format = ir::infoOf(qualifiers.layout.format);
    const bool isOneWord = format.name.starts_with("r32") || format.name.starts_with("r64");
    if (!isImage || ir::classOf(format.texel) != ir::classOf(element->element->scalar))
        context.diagnostics.report(FormatMismatch, loc, format.name, element);
    else if (context.isEs() && !isOneWord && !qualifiers.has({Qualifier::ReadOnly, Qualifier::WriteOnly}))
        context.diagnostics.report(QualifierNeeds, loc, format.name, "'readonly' or 'writeonly' in ESSL");
}

void checkBinding(Context& context, const ir::Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const Type* element = variable.type->withoutArrays();
    const bool isCounter = element->kind == ir::TypeKind::AtomicCounter;
    const bool isResource = element->isOpaque() || element->isBlock() || element->is(ir::ParameterizedKind::Tensor);
    const uint32_t binding = qualifiers.layout.binding;
    if (!isSet(binding)) {
        const bool isBound = isUniformOrBuffer(qualifiers.storage) && !qualifiers.has(unboundResources) &&
                             !(element->isBlock() && qualifiers.decorations);
        const bool isRequired =
            isCounter || (element->isBlock() ? context.features.isSpirv() : isResource && context.features.isVulkan());
        if (isBound && isRequired && !context.options.bindings.autoBind)
            context.diagnostics.report(MissingLayout, variable.loc, interfaceName(variable), "binding",
                                       "; or compile with --auto-map-bindings");
        return;
    }
    if (!isResource && !variable.type->containsOpaque() && element->kind != ir::TypeKind::SpirvType) {
        context.diagnostics.report(QualifierNeeds, variable.loc, "binding", "a block or an opaque type");
    } else if (isCounter && binding >= static_cast<uint32_t>(context.limit(Limit::MaxAtomicCounterBindings))) {
        context.diagnostics.report(LayoutValueOutOfRange, variable.loc, "binding", "at most",
                                   context.limit(Limit::MaxAtomicCounterBindings) - 1);
    } else if (element->isImage() && !context.features.isVulkan()) {
        const int64_t greatest =
            int64_t{context.limit(Limit::MaxCombinedTextureImageUnits)} - elementCount(variable.type);
        if (binding > greatest)
            context.diagnostics.report(LayoutValueOutOfRange, variable.loc, "binding", "at most", greatest);
    }
}

void checkLocation(Context& context, const ir::Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const Layout& layout = qualifiers.layout;
    if (!hasLocation(variable)) {
        const bool isRequired =
            qualifiers.storage == Storage::TileImage ||
            (isStageIo(qualifiers.storage) && context.features.isSpirv() && !context.options.bindings.autoLocations);
        if (isRequired && !isBuiltin(variable) && !qualifiers.has(Qualifier::PerTask))
            context.diagnostics.report(MissingLayout, variable.loc, interfaceName(variable), "location",
                                       " in SPIR-V; or compile with --auto-map-locations");
        return;
    }
    if (!isSet(layout.location))
        return;
    if (context.stage == Stage::Fragment && qualifiers.storage == Storage::Output) {
        const int64_t greatest = int64_t{context.limit(Limit::MaxDrawBuffers)} - elementCount(variable.type);
        if (layout.location > greatest)
            context.diagnostics.report(LayoutValueOutOfRange, variable.loc, "location", "at most", greatest);
    }
    if (isSet(layout.component))
        checkComponent(context, layout, variable.type, variable.loc);
    claimLocations(context, qualifiers, interfaceType(variable, context.stage), variable.loc);
}

void checkLayoutSuitsType(Context& context, const ir::Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const Layout& layout = qualifiers.layout;
    const Type* element = variable.type->withoutArrays();
    const bool isCounter = element->kind == ir::TypeKind::AtomicCounter;
    const bool isSubpass = element->isImage() && element->image.usage == ir::ImageUsage::SubpassInput;
    Rules rules(context, variable.loc);
    rules.needs(layout.majorness != ir::Majorness::None, element->isBlock(), "row_major or column_major",
                "a block or a member of one");
    rules.needs(layout.packing != ir::Packing::None, element->isBlock(), "packing", "a block");
    rules.needs(isSet(layout.align), element->isBlock(), "align", "a block or a member of one");
    rules.needs(isSet(layout.offset), isCounter, "offset", "an atomic counter or a member of a block");
    rules.needs(qualifiers.has(Qualifier::PushConstant), variable.type->isBlock(), "push_constant",
                "a block that is not an array");
    rules.needs(qualifiers.has(Qualifier::ShaderRecord), element->isBlock(), "shaderRecordEXT", "a block");
    rules.needs(qualifiers.has(Qualifier::BufferReference), element->isBlock(), "buffer_reference", "a block");
    rules.needs(isSet(layout.attachmentIndex), isSubpass, "input_attachment_index", "a subpass input");
    rules.needs(isSet(layout.constantId), qualifiers.storage == Storage::Const && variable.type->isScalar(),
                "constant_id", "a 'const' scalar");
    rules.excludes(isSet(layout.location) && isUniformOrBuffer(qualifiers.storage) && (isCounter || element->isBlock()),
                   "location", "an atomic counter, or a uniform or buffer block");
    rules.needs(qualifiers.has(Qualifier::ViewportRelative), false, "viewport_relative",
                "a redeclaration of 'gl_Layer'");
    rules.needs(isSet(layout.descriptorStride), qualifiers.has(Qualifier::DescriptorHeap), "descriptor_stride",
                "'descriptor_heap'");
    rules.needs(qualifiers.has(Qualifier::DescriptorHeap),
                isUniformOrBuffer(qualifiers.storage) && variable.type->isArray(), "descriptor_heap",
                "an array of resources");
    rules.excludes(qualifiers.has(Qualifier::DescriptorHeap) && element->isImage() &&
                       element->image.usage == ir::ImageUsage::Combined,
                   "descriptor_heap", "a combined image and sampler");
    rules.excludes(isSubpass && context.features.enabled(EXT_shader_tile_image), "subpassInput",
                   "a shader with tile images");
    if (isSubpass && !isSet(layout.attachmentIndex) &&
        (!context.features.enabled(EXT_optional_input_attachment_index) || variable.type->isArray()))
        context.diagnostics.report(MissingLayout, variable.loc, variable.name, "input_attachment_index", "");
}

} // namespace

void checkLayoutSuitsStorage(Context& context, const ir::Qualifiers& qualifiers, ir::SourceLoc loc) {
    const Layout& layout = qualifiers.layout;
    const Storage storage = qualifiers.storage;
    const bool isOutput = storage == Storage::Output;
    const bool isMemory =
        isUniformOrBuffer(storage) || storage == Storage::Shared || qualifiers.has(Qualifier::PerTask);
    const bool isUnbound = qualifiers.has(unboundResources);
    Rules rules(context, loc);
    rules.needs(isSet(layout.location), takesLocations(storage), "location", "an input, an output or a uniform");
    rules.needs(isSet(layout.component), isSet(layout.location), "component", "a 'location'");
    rules.needs(isSet(layout.index), isOutput && isSet(layout.location), "index", "an output with a 'location'");
    rules.needs(isSet(layout.binding), isUniformOrBuffer(storage) || storage >= Storage::TileImage, "binding",
                "'uniform' or 'buffer'");
    rules.needs(isSet(layout.set), isUniformOrBuffer(storage) || storage == Storage::SpirvClass, "set",
                "'uniform' or 'buffer'");
    rules.needs(isSet(layout.stream), isOutput, "stream", "an output");
    rules.needs(isSet(layout.xfbBuffer) || isSet(layout.xfbOffset) || isSet(layout.xfbStride), isOutput, "xfb",
                "an output");
    rules.needs(layout.majorness != ir::Majorness::None || layout.packing != ir::Packing::None, isMemory,
                "packing or matrix order", "'uniform' or 'buffer'");
    rules.needs(isSet(layout.offset) || isSet(layout.align), isMemory, "offset or align", "'uniform' or 'buffer'");
    rules.needs(qualifiers.has(Qualifier::PushConstant), storage == Storage::Uniform, "push_constant", "'uniform'");
    rules.needs(qualifiers.has(Qualifier::BufferReference), storage == Storage::Buffer, "buffer_reference", "'buffer'");
    rules.needs(qualifiers.has(Qualifier::ShaderRecord), storage == Storage::Buffer, "shaderRecordEXT", "'buffer'");
    rules.excludes(isUnbound && (isSet(layout.binding) || isSet(layout.set)), isSet(layout.set) ? "set" : "binding",
                   "push constants, a shader record or a descriptor heap");
    if (isSet(layout.location))
        requireLocations(context, storage, loc);
}

void checkVariableLayout(Context& context, ir::Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const Type* element = variable.type->withoutArrays();
    if (element->isError())
        return;
    checkLayoutSuitsStorage(context, qualifiers, variable.loc);
    checkLayoutSuitsType(context, variable);
    if (qualifiers.has(Qualifier::DescriptorHeap) && variable.type->isUnsizedArray())
        variable.type->implicitSize->isRuntime = true;
    checkLocation(context, variable);
    if (context.features.isVulkan() && qualifiers.storage == Storage::Uniform && isSet(qualifiers.layout.location)) {
        context.diagnostics.report(UniformLocationIgnored, variable.loc);
        variable.qualifiers.layout.location = Layout::unset;
    }
    checkBinding(context, variable);
    checkImageFormat(context, qualifiers, element, variable.name, variable.loc);
    claimFeedback(context, qualifiers.layout, variable.type, variable.loc);
    if (element->kind == ir::TypeKind::AtomicCounter)
        placeAtomicCounter(context, variable);
    if (isSet(qualifiers.layout.constantId) &&
        !context.declarations.constantIds.insert(qualifiers.layout.constantId).second)
        context.diagnostics.report(ConstantIdReused, variable.loc, qualifiers.layout.constantId);
}

void checkMemberLayout(Context& context, const ir::Member& member) {
    const Layout& layout = member.qualifiers.layout;
    if (member.type->isError())
        return;
    checkLayoutSuitsStorage(context, member.qualifiers, member.loc);
    checkImageFormat(context, member.qualifiers, member.type->withoutArrays(), member.name, member.loc);
    if (isSet(layout.location) && isSet(layout.component))
        checkComponent(context, layout, member.type, member.loc);
    if (isSet(layout.location)) {
        const bool isPerView = member.qualifiers.has(Qualifier::PerView) && member.type->isArray();
        claimLocations(context, member.qualifiers, isPerView ? member.type->element : member.type, member.loc);
    }
    claimFeedback(context, layout, member.type, member.loc);
}

} // namespace kiln::front::glsl
