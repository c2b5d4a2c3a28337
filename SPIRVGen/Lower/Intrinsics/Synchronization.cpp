// Atomic instructions and barriers.
#include "Lower/Intrinsics/Step.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

using ir::Role;
using spv::Capability;
using spv::MemorySemantics;

Id scopeConstant(Context& context, spv::Scope scope) { return context.module.uintConstant(word(scope)); }

spv::Scope widestScope(const Context& context) {
    return context.usesVulkanMemoryModel ? spv::Scope::QueueFamily : spv::Scope::Device;
}

Word constantValue(const Context& context, const Operand& operand) {
    return operand.isLiteral ? operand.value : Word(context.module.constantBits(operand.value).value_or(0));
}

/// The union of the operands that have the role.
Id semanticsConstant(Context& context, const Step& step, Role role) {
    Word mask = 0;
    for (const Operand& operand : step.operands)
        if (operand.role == role)
            mask |= constantValue(context, operand);
    if (has(MemorySemantics(mask), MemorySemantics::MakeAvailable | MemorySemantics::MakeVisible |
                                       MemorySemantics::OutputMemory | MemorySemantics::Volatile))
        context.module.addCapability(Capability::VulkanMemoryModel);
    return context.module.uintConstant(mask);
}

void noteScope(Context& context, Id scope) {
    const auto value = context.module.constantBits(scope);
    if (value == word(spv::Scope::QueueFamily))
        context.module.addCapability(Capability::VulkanMemoryModel);
    if (value == word(spv::Scope::Device) && context.usesVulkanMemoryModel)
        context.module.addCapability(Capability::VulkanMemoryModelDeviceScope);
}

void requireAtomicType(Module& module, spv::Op op, Id type) {
    const Word width = module.scalarWidth(type);
    const auto byWidth = [width](Capability half, Capability single, Capability wide) {
        return width == 16 ? half : width == 32 ? single : wide;
    };
    if (module.opcode(type) == spv::Op::TypeVector) {
        module.addCapability(Capability::AtomicFloat16VectorNV);
    } else if (op == spv::Op::AtomicFAddEXT) {
        module.addExtension("SPV_EXT_shader_atomic_float_add");
        module.addCapability(
            byWidth(Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT, Capability::AtomicFloat64AddEXT));
    } else if (op == spv::Op::AtomicFMinEXT || op == spv::Op::AtomicFMaxEXT) {
        module.addCapability(byWidth(Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
                                     Capability::AtomicFloat64MinMaxEXT));
    } else if (width == 64 && module.opcode(type) == spv::Op::TypeInt) {
        module.addCapability(Capability::Int64Atomics);
    }
}

/// A barrier's scope as an unsigned constant, whatever integer type the source gave it.
Id barrierScope(Context& context, const Operand& scope) {
    if (!scope.isLiteral && context.module.isSpecConstant(scope.value))
        return scope.value;
    return context.module.uintConstant(constantValue(context, scope));
}

} // namespace

Id emitAtomic(Context& context, spv::Op op, const Step& step) {
    Module& module = context.module;
    const Operand& pointer = step.operands[0];
    const Id type = step.type->isVoid() ? 0 : lowerType(context, step.type);
    const Id pointerType = module.typeOf(pointer.value);
    requireAtomicType(module, op, type ? type : module.typeOf(step.operands[1].value));

    const bool isGroupShared =
        context.unit.language == Language::Hlsl && module.storageClass(pointerType) == spv::StorageClass::Workgroup;
    const bool isVolatile =
        context.usesVulkanMemoryModel && pointer.place && pointer.place->memory.has(ir::Qualifier::Volatile);
    Id scope = scopeConstant(context, isGroupShared ? spv::Scope::Workgroup : widestScope(context));
    Id semantics = module.uintConstant(isVolatile ? word(MemorySemantics::Volatile) : 0);
    if (step.find(Role::Scope))
        scope = step[Role::Scope];
    if (step.find(Role::Semantics))
        semantics = semanticsConstant(context, step, Role::Semantics);
    noteScope(context, scope);

    WordList operands{pointer.value, scope, semantics};
    if (op == spv::Op::AtomicCompareExchange)
        operands.push(step.find(Role::UnequalSemantics) ? semanticsConstant(context, step, Role::UnequalSemantics)
                                                        : semantics);
    return context.builder.emit(op, type, operands.append(step.plainOperands(1)));
}

Id emitBarrier(Context& context, const Step& step) {
    WordList operands;
    if (step.opcode() != spv::Op::MemoryBarrier)
        operands.push(barrierScope(context, step.operands[1]));
    const Operand* stated = step.find(Role::Scope);
    const Id scope = stated ? barrierScope(context, *stated) : scopeConstant(context, widestScope(context));
    noteScope(context, scope);
    operands.push(scope).push(semanticsConstant(context, step, Role::Semantics));
    return context.builder.emit(step.opcode(), 0, operands);
}

Id emitFlaggedBarrier(Context& context, const Step& step) {
    constexpr Word uavMemory = 1, groupSharedMemory = 2;
    constexpr Word groupSync = 1, deviceScope = 4;
    const Word memory = constantValue(context, step.operands[0]);
    const Word flags = constantValue(context, step.operands[1]);
    MemorySemantics semantics = MemorySemantics::None;
    if (memory & uavMemory)
        semantics |= MemorySemantics::AcquireRelease | MemorySemantics::UniformMemory | MemorySemantics::ImageMemory;
    if (memory & groupSharedMemory)
        semantics |= MemorySemantics::AcquireRelease | MemorySemantics::WorkgroupMemory;
    if (semantics == MemorySemantics::None && !(flags & groupSync))
        return 0;

    const std::array<Operand, 4> operands{{
        {word(flags & groupSync ? spv::Op::ControlBarrier : spv::Op::MemoryBarrier), Role::None, true},
        {word(spv::Scope::Workgroup), Role::None, true},
        {word(flags & deviceScope ? widestScope(context) : spv::Scope::Workgroup), Role::Scope, true},
        {word(semantics), Role::Semantics, true},
    }};
    return emitBarrier(context, {step.type, operands, {}});
}

Id emitPatchBarrier(Context& context) {
    const bool isExplicit = context.usesVulkanMemoryModel;
    const Id execution = scopeConstant(context, spv::Scope::Workgroup);
    const Id memory = isExplicit ? execution : scopeConstant(context, spv::Scope::Invocation);
    const Word semantics = isExplicit ? word(MemorySemantics::OutputMemory | MemorySemantics::AcquireRelease) : 0;
    return context.builder.emit(spv::Op::ControlBarrier, 0,
                                {execution, memory, context.module.uintConstant(semantics)});
}

} // namespace kiln::spirv
