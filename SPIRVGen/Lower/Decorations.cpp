#include "Lower/Decorations.h"

#include "Lower/BuiltinVariables.h"
#include "Lower/Constants.h"
#include "Lower/MemoryAccess.h"
#include "Lower/Types.h"
#include "Lower/Variables.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using ir::Qualifier;
using spv::Decoration;
constexpr Word unset = ir::Layout::unset;

/// An id, or one member of a struct.
struct Target {
    Context& context;
    Id id;
    Word member = unset;

    void add(Decoration decoration, Words operands = {}) const {
        if (member == unset)
            context.module.decorate(id, decoration, operands);
        else
            context.module.decorateMember(id, member, decoration, operands);
    }
    void addIfSet(Decoration decoration, Word value) const {
        if (value != unset)
            add(decoration, {value});
    }
};

struct FlagDecoration {
    Qualifier qualifier;
    Decoration decoration;
};

constexpr FlagDecoration interfaceDecorations[] = {
    {Qualifier::Flat, Decoration::Flat},
    {Qualifier::NoPerspective, Decoration::NoPerspective},
    {Qualifier::ExplicitInterpolation, Decoration::ExplicitInterpAMD},
    {Qualifier::Centroid, Decoration::Centroid},
    {Qualifier::Sample, Decoration::Sample},
    {Qualifier::Patch, Decoration::Patch},
    {Qualifier::PerPrimitive, Decoration::PerPrimitiveEXT},
    {Qualifier::PerPrimitiveNV, Decoration::PerPrimitiveEXT},
    {Qualifier::PerView, Decoration::PerViewNV},
    {Qualifier::PerTask, Decoration::PerTaskNV},
    {Qualifier::Invariant, Decoration::Invariant},
};

void addInterfaceDecorations(const Target& target, ir::QualifierFlags flags) {
    Context& context = target.context;
    for (const auto [qualifier, decoration] : interfaceDecorations)
        if (flags.has(qualifier))
            target.add(decoration);
    if (flags.has({Qualifier::PerPrimitive, Qualifier::PerPrimitiveNV}) && context.stage == Stage::Fragment)
        context.module.addCapability(flags.has(Qualifier::PerPrimitive) ? spv::Capability::MeshShadingEXT
                                                                        : spv::Capability::MeshShadingNV);
}

void addMemoryDecorations(const Target& target, ir::QualifierFlags flags) {
    // Vulkan's memory model states these two on each access.
    if (!target.context.usesVulkanMemoryModel) {
        if (flags.has(Qualifier::Volatile))
            target.add(Decoration::Volatile);
        if (flags.has({Qualifier::Coherent, Qualifier::Volatile}))
            target.add(Decoration::Coherent);
    }
    if (flags.has(Qualifier::Restrict))
        target.add(Decoration::Restrict);
    if (flags.has(Qualifier::ReadOnly))
        target.add(Decoration::NonWritable);
    if (flags.has(Qualifier::WriteOnly))
        target.add(Decoration::NonReadable);
}

void addViewDecorations(const Target& target, const ir::Qualifiers& qualifiers) {
    if (qualifiers.has(Qualifier::Passthrough))
        target.add(Decoration::PassthroughNV);
    if (qualifiers.has(Qualifier::ViewportRelative))
        target.add(Decoration::ViewportRelativeNV);
}

void addExtraDecorations(const Target& target, const ir::ExtraDecoration* extra) {
    using Form = ir::ExtraDecoration::Form;
    for (; extra; extra = extra->next) {
        const bool isMember = target.member != unset;
        WordList operands{target.id};
        if (isMember)
            operands.push(target.member);
        operands.push(extra->decoration);
        for (const ir::Expr* operand : extra->operands) {
            if (const auto* named = operand->as<ir::VariableRef>(); named && extra->form == Form::Ids)
                operands.push(declareVariable(target.context, named->variable));
            else if (extra->form == Form::Ids)
                operands.push(lowerConstantExpression(target.context, operand));
            else
                appendLiteral(operands, operand);
        }
        spv::Op op = isMember ? spv::Op::MemberDecorate : spv::Op::Decorate;
        if (extra->form == Form::Strings)
            op = isMember ? spv::Op::MemberDecorateString : spv::Op::DecorateString;
        else if (extra->form == Form::Ids)
            op = spv::Op::DecorateId;
        target.context.module.addDecoration(op, operands);
    }
}

const ir::StageLayout* stageLayout(const Context& context) {
    return context.unit.entryPoints.empty() ? nullptr : &context.unit.entryPoints[0]->layout;
}

bool capturesFeedback(const Context& context) {
    return stageLayout(context) && stageLayout(context)->has(spv::ExecutionMode::Xfb);
}

bool isInterface(ir::Storage storage) { return storage == ir::Storage::Input || storage == ir::Storage::Output; }

bool isDescriptor(const ir::Variable& variable) {
    const ir::Type* type = variable.type->withoutArrays();
    if (!isResourceStorage(variable.qualifiers.storage) ||
        variable.qualifiers.has({Qualifier::PushConstant, Qualifier::ShaderRecord}))
        return false;
    return type->isBlock() || (type->isOpaque() && type->kind != ir::TypeKind::AtomicCounter) ||
           type->is(ir::ParameterizedKind::Tensor);
}

/// The location of a payload only pairs it with the calls that name it, except under SPV_NV_ray_tracing.
bool keepsLocation(const Context& context, ir::Storage storage) {
    if (storage == ir::Storage::HitObjectAttribute)
        return false;
    const bool isPayload = storage >= ir::Storage::RayPayload && storage <= ir::Storage::CallableDataIn;
    return !isPayload || context.unit.requests("GL_NV_ray_tracing");
}

void addPlacement(const Target& target, const ir::Variable& variable) {
    Context& context = target.context;
    const ir::Layout& layout = variable.qualifiers.layout;
    if (keepsLocation(context, variable.qualifiers.storage))
        target.addIfSet(Decoration::Location, layout.location);
    target.addIfSet(Decoration::Component, layout.component);
    target.addIfSet(Decoration::Index, layout.index);
    target.addIfSet(Decoration::InputAttachmentIndex, layout.attachmentIndex);
    const Word fallback = isDescriptor(variable) ? 0 : unset;
    target.addIfSet(Decoration::DescriptorSet, layout.set == unset ? fallback : layout.set);
    target.addIfSet(Decoration::Binding, layout.binding == unset ? fallback : layout.binding);
    if (variable.type->withoutArrays()->kind == ir::TypeKind::AtomicCounter)
        target.addIfSet(Decoration::Offset, layout.offset);
    if (context.usesStreams && variable.qualifiers.storage == ir::Storage::Output)
        target.add(Decoration::Stream, {layout.stream == unset ? 0 : layout.stream});
    if (layout.xfbBuffer != unset && capturesFeedback(context)) {
        target.add(Decoration::XfbBuffer, {layout.xfbBuffer});
        target.addIfSet(Decoration::XfbStride, layout.xfbStride);
        target.addIfSet(Decoration::Offset, layout.xfbOffset);
    }
}

bool holdsPhysicalPointer(const Module& module, Id type) {
    switch (module.opcode(type)) {
    case spv::Op::TypePointer: return module.storageClass(type) == spv::StorageClass::PhysicalStorageBuffer;
    case spv::Op::TypeArray: return holdsPhysicalPointer(module, module[type][0]);
    case spv::Op::TypeStruct:
        return std::ranges::any_of(module[type].operands(),
                                   [&module](Id member) { return holdsPhysicalPointer(module, member); });
    default: return false;
    }
}

} // namespace

void decorateAliasing(Context& context, Id id, bool isRestrict) {
    Module& module = context.module;
    const Id type = module.typeOf(id);
    if (module.addressingModel == spv::AddressingModel::Logical || module.opcode(type) != spv::Op::TypePointer)
        return;
    if (module.storageClass(type) == spv::StorageClass::PhysicalStorageBuffer)
        module.decorate(id, isRestrict ? Decoration::Restrict : Decoration::Aliased);
    else if (holdsPhysicalPointer(module, module.pointee(type)))
        module.decorate(id, isRestrict ? Decoration::RestrictPointer : Decoration::AliasedPointer);
}

void decorateVariable(Context& context, Id id, const ir::Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const ir::Type* element = variable.type->withoutArrays();
    const Target target{context, id};
    context.mark(id, precisionMarks(qualifiers.precision, variable.type));
    addExtraDecorations(target, qualifiers.decorations);
    if (element->isReference() || qualifiers.storage == ir::Storage::Temporary ||
        qualifiers.storage == ir::Storage::ReadOnly)
        decorateAliasing(context, id, qualifiers.has(Qualifier::Restrict));
    if (element->isReference() && qualifiers.has(Qualifier::Restrict))
        target.add(Decoration::Restrict);
    if (qualifiers.builtin)
        decorateBuiltin(context, id, variable);
    if (qualifiers.storage < ir::Storage::Input)
        return;

    if (!element->isBlock())
        addInterfaceDecorations(target, qualifiers.flags);
    else
        addInterfaceDecorations(target, qualifiers.flags & ir::QualifierFlags{Qualifier::Invariant, Qualifier::Patch});
    if (qualifiers.has({Qualifier::PerVertex, Qualifier::PerVertexNV})) {
        target.add(Decoration::PerVertexKHR);
        context.module.addExtension(qualifiers.has(Qualifier::PerVertex) ? "SPV_KHR_fragment_shader_barycentric"
                                                                         : "SPV_NV_fragment_shader_barycentric");
    }
    addPlacement(target, variable);
    addViewDecorations(target, qualifiers);
    if (isResourceStorage(qualifiers.storage))
        addMemoryDecorations(target, qualifiers.flags);
}

void decorateParameter(Context& context, Id id, const ir::Variable& parameter) {
    const Target target{context, id};
    context.mark(id, precisionMarks(parameter.qualifiers.precision, parameter.type));
    addExtraDecorations(target, parameter.qualifiers.decorations);
    const ir::Type* element = parameter.type->withoutArrays();
    if (element->isReference())
        decorateAliasing(context, id, parameter.qualifiers.has(Qualifier::Restrict));
    if (!context.conventions.resourcesAreValues && !element->isBasic() && !element->isStruct())
        addMemoryDecorations(target, parameter.qualifiers.flags);
}

void decorateMember(Context& context, Id structure, Word index, const ir::Member& member, const ir::Qualifiers* block) {
    const ir::Qualifiers& qualifiers = member.qualifiers;
    const Target target{context, structure, index};
    if (!precisionMarks(qualifiers.precision, member.type).empty())
        target.add(Decoration::RelaxedPrecision);
    addExtraDecorations(target, qualifiers.decorations);
    if (!block)
        return;

    const ir::QualifierFlags flags = qualifiers.flags | block->flags;
    if (block->storage == ir::Storage::Buffer)
        addMemoryDecorations(target, flags);
    if (!isInterface(block->storage))
        return;
    addInterfaceDecorations(target, flags);
    addViewDecorations(target, qualifiers);
    target.addIfSet(Decoration::Location, qualifiers.layout.location);
    target.addIfSet(Decoration::Component, qualifiers.layout.component);
    target.addIfSet(Decoration::Offset, qualifiers.layout.xfbOffset);
    if (qualifiers.builtin && qualifiers.builtin->id != ir::Builtin::noId) {
        target.add(Decoration::BuiltIn, {word(qualifiers.builtin->id)});
        declareBuiltinMember(context, *qualifiers.builtin, member.name);
    }
}

} // namespace kiln::spirv
