#include "HLSL/Interface/Resources.h"

#include "HLSL/Context.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Objects/ImageFormats.h"
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "Types/Layout.h"
#include "Types/TypeSpelling.h"

#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(UnknownImageFormat, "unknown image format '{}'");
KILN_ERROR(ImageFormatMismatch, "image format '{}' does not suit '{}'");
KILN_ERROR(ResourceAttributeMismatch, "[[vk::{}]] applies to {}, not to '{}'");
KILN_ERROR(UnbindableGlobal, "'{}' of type '{}' cannot be provided by the application: {}");

KILN_ADVICE(NoAttachmentIndex, "attachment-index",
            "'{}' has no [[vk::input_attachment_index]], so it can only read the depth or stencil attachment");

constexpr uint32_t mostFlattenedResources = 65536;
constexpr std::string_view resourceHeapName = "ResourceDescriptorHeap";
constexpr std::string_view samplerHeapName = "SamplerDescriptorHeap";

/// The arrays of `shape` around another element.
const Type* withInnermost(Context& context, const Type* shape, const Type* element) {
    return shape->isArray() ? context.types.withElement(shape, withInnermost(context, shape->element, element))
                            : element;
}

const Type* withFormat(Context& context, const Type* image, const Attribute& attribute, SourceLoc loc) {
    const Name name = attribute.arguments[0].text;
    const ImageFormatRow* row = findImageFormat(name.text());
    const ScalarKind texel = image->element->scalar;
    if (!row) {
        context.diagnostics.report(UnknownImageFormat, attribute.loc, name);
        return image;
    }
    if (row->scalar != ScalarKind::None &&
        (classOf(row->scalar) != classOf(texel) || (bitsOf(row->scalar) == 64) != (bitsOf(texel) == 64)))
        context.diagnostics.report(ImageFormatMismatch, loc, name, image);
    ImageInfo info = image->image;
    info.format = static_cast<uint8_t>(row->format);
    return withImageInfo(context, image, info, variantOf(image));
}

/// The declared type, as attributes change it.
const Type* boundType(Context& context, const VariableDeclaration& declaration) {
    const Type* declared = declaration.type;
    const Annotations& annotations = *declaration.annotations;
    const Type* element = declared->withoutArrays();
    if (const Attribute* format = findVk(annotations, "image_format"); format && element->isImage())
        element = withFormat(context, element, *format, declaration.loc);
    if (findVk(annotations, "combinedimagesampler") && element->isImage() &&
        element->image.usage == ImageUsage::Texture && element->image.dim != ImageDim::Buffer) {
        ImageInfo info = element->image;
        info.usage = ImageUsage::Combined;
        element = withImageInfo(context, element, info, ObjectVariant::AttachedSampler);
    }
    return element == declared->withoutArrays() ? declared : withInnermost(context, declared, element);
}

bool isSubpassInput(const Type* type) { return type->isImage() && type->image.usage == ImageUsage::SubpassInput; }

/// UserTypeGOOGLE's spelling: "structuredbuffer:<float4>".
std::string userTypeOf(const Type* resource) {
    std::string text = spell(resource, Language::Hlsl);
    const size_t nameSize = std::min(text.find('<'), text.size());
    for (size_t index = 0; index < nameSize; ++index)
        text[index] = toLower(text[index]);
    return nameSize < text.size() ? text.insert(nameSize, ":") : text;
}

Variable* newResourceVariable(Context& context, Name name, const Type* type, SourceLoc loc) {
    const Type* element = type->withoutArrays();
    const bool isStorage = element->kind == TypeKind::Buffer && element->bufferKind() != BufferKind::Constant;
    Variable* variable = context.ast.variable(name, type, isStorage ? Storage::Buffer : Storage::Uniform, loc);
    variable->flags.add(VariableFlag::AtGlobalScope);
    if (type->isUnsizedArray())
        type->implicitSize->isRuntime = true;
    if (element->kind == TypeKind::Buffer) {
        variable->qualifiers.layout.packing = hlslPacking(element->bufferKind(), context.hlsl.bufferLayout);
        variable->qualifiers.layout.majorness = defaultMajorness(context);
    }
    if (context.hlsl.userTypeDecorations && element->kind != TypeKind::Sampler)
        addStringDecoration(context, *variable, spv::Decoration::UserTypeGOOGLE, userTypeOf(element));
    return variable;
}

/// Makes the variables of one declaration: one, unless it is a struct or a flattened array.
class ResourceSplitter {
public:
    ResourceSplitter(Context& context, const VariableDeclaration& declaration)
        : resource{Resource::Role::Declared, declaration.name, declaration.loc, declaration.annotations},
          context_(context),
          declaration_(declaration) {}

    Expr* split(const Type* type, const std::string& name, const Annotations& annotations);

    Resource resource;

private:
    bool isFlattened(const Type* type) const;
    Expr* splitArray(const Type* type, const std::string& name, const Annotations& annotations, uint32_t& position);
    Expr* whole(const Type* type, const std::string& name, const Annotations& annotations);
    Expr* nested(const Type* type, const std::string& name, const Annotations& annotations);

    Context& context_;
    const VariableDeclaration& declaration_;
};

bool ResourceSplitter::isFlattened(const Type* type) const {
    return type->withoutArrays()->isStruct() ||
           (type->isArray() && !type->isUnsizedArray() && context_.options.bindings.flattenResourceArrays);
}

Expr* ResourceSplitter::whole(const Type* type, const std::string& name, const Annotations& annotations) {
    Variable* variable = newResourceVariable(context_, context_.names.intern(name), type, declaration_.loc);
    context_.unit.globals.push(context_.arena, variable);
    variable->detail = const_cast<Annotations*>(&annotations);
    Qualifiers& qualifiers = variable->qualifiers;
    qualifiers.flags.set(Qualifier::Coherent,
                         annotations.has({Modifier::GloballyCoherent, Modifier::ReorderCoherent}) ||
                             isRasterOrdered(type->withoutArrays()));
    if (isSubpassInput(type->withoutArrays())) {
        if (const auto index = vkInteger(*declaration_.annotations, "input_attachment_index"))
            qualifiers.layout.attachmentIndex = *index + resource.flattenedCount;
        else
            context_.diagnostics.report(NoAttachmentIndex, declaration_.loc, name);
    }
    applyInlineSpirv(context_, qualifiers, annotations);
    resource.parts.push(context_.arena, {variable, resource.flattenedCount});
    resource.flattenedCount += std::max(type->flatSize(), 1U);
    return context_.ast.reference(variable, declaration_.loc);
}

/// Vulkan's arrays of descriptors have one dimension. The name stands for a view, which ReachableCode resolves.
Expr* ResourceSplitter::nested(const Type* type, const std::string& name, const Annotations& annotations) {
    const Type* element = type->withoutArrays();
    const Type* row =
        type->isUnsizedArray() ? context_.types.unsizedArray(element) : context_.types.array(element, type->flatSize());
    auto* view = context_.ast.expr<Construct>(type, declaration_.loc);
    view->arguments = context_.arena.list({whole(row, name, annotations)});
    view->flags.add(ExprFlag::Implicit);
    return view;
}

/// The elements of nested arrays are numbered straight through.
Expr* ResourceSplitter::splitArray(const Type* type, const std::string& name, const Annotations& annotations,
                                   uint32_t& position) {
    if (!type->isArray())
        return split(type, name + "[" + std::to_string(position++) + "]", annotations);
    std::vector<Expr*> elements(type->arraySize());
    for (Expr*& element : elements)
        element = splitArray(type->element, name, annotations, position);
    return context_.ast.construct(type, elements, declaration_.loc);
}

Expr* ResourceSplitter::split(const Type* type, const std::string& name, const Annotations& annotations) {
    if (!type->containsOpaque())
        return declareUniform(context_, {context_.names.intern(name), type, declaration_.loc, &annotations});
    if (!isFlattened(type))
        return type->isArray() && type->element->isArray() ? nested(type, name, annotations)
                                                           : whole(type, name, annotations);
    context_.api->hasFlattenedResource = true;
    if (type->isArray()) {
        uint32_t position = 0;
        return splitArray(type, name, annotations, position);
    }
    std::vector<Expr*> members;
    for (const Member& member : type->members()) {
        const Annotations& own = annotationsOf(member);
        const Type* bound = boundType(context_, {member.name, member.type, member.loc, &own});
        members.push_back(
            convertImplicitly(context_, split(bound, name + "." + std::string(member.name.text()), own), member.type));
    }
    return context_.ast.construct(type, members, declaration_.loc);
}

/// Empty if it can be.
std::string_view whyUnbindable(const Context& context, const Type* type) {
    if (type->contains([](const Type& part) { return part.isOpaque() && !isResource(&part); }))
        return "it is not a resource";
    const bool isStruct = type->withoutArrays()->isStruct();
    if (isStruct && type->contains([](const Type& part) { return part.isUnsizedArray(); }))
        return "a struct of resources needs a fixed size";
    if ((isStruct || (type->isArray() && type->element->isArray()) || context.options.bindings.flattenResourceArrays) &&
        type->flatSize() > mostFlattenedResources)
        return "it would become too many separate resources";
    return "";
}

Variable* newCounter(Context& context, Variable& buffer) {
    const std::string name(buffer.name.text());
    const bool isDxc = context.hlsl.names == HlslConvention::Dxc;
    return buffer.counter = newGlobal(context, context.names.intern(isDxc ? "counter.var." + name : name + "@count"),
                                      buffer.type, Storage::Buffer, buffer.loc);
}

} // namespace

Variable* newGlobal(Context& context, Name name, const Type* type, Storage storage, SourceLoc loc) {
    Variable* variable = context.ast.variable(name, type, storage, loc);
    variable->flags.add(VariableFlag::AtGlobalScope);
    context.unit.globals.push(context.arena, variable);
    return variable;
}

void addStringDecoration(Context& context, Variable& variable, spv::Decoration decoration, std::string_view text) {
    const auto operands = context.arena.list({context.ast.string(context.arena.text(text), variable.loc)});
    const ExtraDecoration*& first = variable.qualifiers.decorations;
    first = context.arena.make<ExtraDecoration>(decoration, ExtraDecoration::Form::Strings, operands, first);
}

void checkAttributeTargets(Context& context, const VariableDeclaration& declaration) {
    const Type* type = declaration.type->withoutArrays();
    const auto require = [&](std::string_view name, bool suits, std::string_view expected) {
        if (const Attribute* attribute = findVk(*declaration.annotations, name); attribute && !suits)
            context.diagnostics.report(ResourceAttributeMismatch, attribute->loc, name, expected, declaration.type);
    };
    require("counter_binding", type->kind == TypeKind::Buffer && hasCounter(type->bufferKind()),
            "buffers with a counter");
    require("input_attachment_index", isSubpassInput(type), "subpass inputs");
    require("image_format", type->isImage(), "textures and typed buffers");
    require("combinedimagesampler", type->isImage() || type->kind == TypeKind::Sampler, "textures and samplers");
    require("offset", !type->isOpaque(), "plain data");
    require("global_cbuffer_binding", !type->isOpaque(), "plain data");
}

Expr* declareResource(Context& context, const VariableDeclaration& declaration) {
    if (const std::string_view why = whyUnbindable(context, declaration.type); !why.empty())
        return context.fail(UnbindableGlobal, declaration.loc, declaration.name, declaration.type, why);
    const Annotations& annotations = *declaration.annotations;

    const Type* type = boundType(context, declaration);
    ResourceSplitter splitter(context, declaration);
    Expr* value = splitter.split(type, std::string(declaration.name.text()), annotations);
    context.api->resources.push_back(splitter.resource);
    for (const Resource::Part& part : splitter.resource.parts)
        if (isBuffer(part.variable->type->withoutArrays(), BufferKind::Append, BufferKind::Consume))
            requireCounter(context, *part.variable);
    return value;
}

Variable* heapVariable(Context& context, bool isSamplerHeap, const Type* element) {
    const Name name = context.names.intern(isSamplerHeap ? samplerHeapName : resourceHeapName);
    for (Variable* heap : context.api->heapVariables)
        if (heap->name == name && heap->type->element == element)
            return heap;
    Variable* heap = newResourceVariable(context, name, context.types.unsizedArray(element), {});
    heap->flags.add(VariableFlag::Implicit);
    return context.api->heapVariables.emplace_back(heap);
}

void requireCounter(Context& context, Variable& buffer) {
    if (buffer.counter)
        return;
    Variable* counter = newCounter(context, buffer);
    if (buffer.has(VariableFlag::Implicit))
        return; // A heap's counters are bound with the heaps.
    Resource resource{Resource::Role::Counter, counter->name, buffer.loc, &annotationsOf(buffer)};
    resource.parts.push(context.arena, {counter, 0});
    context.api->resources.push_back(resource);
}

void declareHeaps(Context& context, const std::vector<bool>& isLive) {
    Resource resources{Resource::Role::ResourceHeap, {}, {}, &noAnnotations};
    Resource samplers{Resource::Role::SamplerHeap, {}, {}, &noAnnotations};
    Resource counters{Resource::Role::CounterHeap, {}, {}, &noAnnotations};
    for (Variable* heap : context.api->heapVariables) {
        if (!isLive[heap->index])
            continue;
        context.unit.globals.push(context.arena, heap);
        (heap->name == samplerHeapName ? samplers : resources).parts.push(context.arena, {heap, 0});
        if (heap->counter)
            counters.parts.push(context.arena, {heap->counter, 0});
    }
    for (Resource* heap : {&resources, &samplers, &counters}) {
        if (heap->parts.empty())
            continue;
        heap->name = heap->parts[0].variable->name;
        context.api->resources.push_back(*heap);
    }
}

} // namespace kiln::front::hlsl
