#include "Passes/Effects.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

constexpr Word firstExtensionOpcode = 4096;

bool isPlainAccess(Words memoryOperands) {
    constexpr spv::MemoryAccess harmless = spv::MemoryAccess::Aligned | spv::MemoryAccess::Nontemporal;
    return memoryOperands.empty() || !has(spv::MemoryAccess(memoryOperands[0]), ~harmless);
}

Effect effectOfExtended(const PassContext& context, const Instruction& instruction) {
    if (context.isDebug(instruction))
        return Effect::Debug;
    if (!context.isGlsl(instruction))
        return Effect::Unknown;
    switch (spv::Glsl(instruction[1])) {
    case spv::Glsl::Modf:
    case spv::Glsl::Frexp: return Effect::Unknown;
    case spv::Glsl::InterpolateAtCentroid:
    case spv::Glsl::InterpolateAtSample:
    case spv::Glsl::InterpolateAtOffset: return Effect::Observes;
    default: return Effect::None;
    }
}

Effect effectOfImage(const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Image:
    case Op::ImageSampleExplicitLod:
    case Op::ImageSampleDrefExplicitLod:
    case Op::ImageSampleProjExplicitLod:
    case Op::ImageSampleProjDrefExplicitLod:
    case Op::ImageFetch:
    case Op::ImageQuerySize:
    case Op::ImageQuerySizeLod:
    case Op::ImageQueryLevels:
    case Op::ImageQuerySamples: return Effect::None;
    case Op::ImageRead:
    case Op::ImageSparseRead: {
        const bool isVolatile = instruction.count > 2 && (instruction[2] & word(spv::ImageOperands::VolatileTexel));
        return isVolatile ? Effect::Unknown : Effect::Observes;
    }
    default:
        return instruction.id && word(instruction.op) < firstExtensionOpcode ? Effect::BlockLocal : Effect::Unknown;
    }
}

bool isVolatileDecoration(const Instruction* decoration) {
    const auto kind = spv::Decoration((*decoration)[decoration->op == Op::MemberDecorate ? 2 : 1]);
    const bool isHelper = kind == spv::Decoration::BuiltIn && decoration->op == Op::Decorate &&
                          (*decoration)[2] == word(spv::BuiltIn::HelperInvocation);
    return kind == spv::Decoration::Volatile || kind == spv::Decoration::Coherent || isHelper;
}

bool changesWhileTracing(const Module& module, Id variable) {
    const Instruction* builtIn = module.findDecoration(variable, spv::Decoration::BuiltIn);
    return builtIn && (*builtIn)[2] == word(spv::BuiltIn::RayTmaxKHR);
}

} // namespace

Effect effectOf(const PassContext& context, const Instruction& instruction) {
    if (instruction.marks.has(Mark::Foreign))
        return Effect::Unknown;
    switch (instruction.op) {
    case Op::Load: return isPlainAccess(instruction.operands(1)) ? Effect::Load : Effect::Unknown;
    case Op::Store: return isPlainAccess(instruction.operands(2)) ? Effect::Store : Effect::Unknown;
    case Op::ExtInst: return effectOfExtended(context, instruction);
    case Op::AccessChain:
    case Op::InBoundsAccessChain:
    case Op::ArrayLength:
    case Op::ImageTexelPointer:
    case Op::CooperativeMatrixLengthKHR:
    case Op::Undef: return Effect::None;
    case Op::Phi:
    case Op::IsHelperInvocationEXT: return Effect::Observes;
    default: break;
    }
    switch (spv::describe(instruction.op).opClass) {
    case spv::OpClass::Arithmetic:
    case spv::OpClass::Composite:
        if (word(instruction.op) < firstExtensionOpcode)
            return Effect::None;
        [[fallthrough]];
    case spv::OpClass::Group: return instruction.id ? Effect::Observes : Effect::Unknown;
    case spv::OpClass::Derivative: return Effect::BlockLocal;
    case spv::OpClass::Image: return effectOfImage(instruction);
    default: return Effect::Unknown;
    }
}

bool hasConstantIndices(const Module& module, const Instruction& chain) {
    return isAccessChain(chain) &&
           std::ranges::all_of(chain.operands(1), [&](Id index) { return module.isConstant(index); });
}

bool isLogicalPointer(const Module& module, Id type) {
    return module.opcode(type) == Op::TypePointer &&
           module.storageClass(type) != spv::StorageClass::PhysicalStorageBuffer;
}

bool isLocal(const Module& module, Id pointerType) {
    const spv::StorageClass storage = module.storageClass(pointerType);
    return storage == spv::StorageClass::Function || storage == spv::StorageClass::Private;
}

Instruction& rootOf(const Module& module, Id pointer) {
    Instruction* root = &module[pointer];
    while (isAccessChain(*root) || root->op == Op::CopyObject)
        root = &module[(*root)[0]];
    return *root;
}

bool flattenAccessChain(Module& module, Instruction& chain) {
    const Instruction& base = module[chain[0]];
    if (!isAccessChain(base) || base.marks.has({Mark::Decorated, Mark::Foreign}))
        return false;
    chain.marks.add(base.marks & Mark::NonUniform);
    module.rewrite(chain, Op::AccessChain, WordList(base.operands()).append(chain.operands(1)));
    return true;
}

Memory memoryOf(const Module& module, const Instruction& root) {
    if (module.opcode(root.type) != Op::TypePointer)
        return Memory::Volatile;
    const spv::StorageClass storage = module.storageClass(root.type);
    if (isLocal(module, root.type))
        return Memory::Local;
    const Id block = module.scalarType(module.pointee(root.type));
    if (storage != spv::StorageClass::UniformConstant &&
        (std::ranges::any_of(module.decorationsOf(root.id), isVolatileDecoration) ||
         std::ranges::any_of(module.decorationsOf(block), isVolatileDecoration)))
        return Memory::Volatile;
    switch (storage) {
    case spv::StorageClass::UniformConstant:
    case spv::StorageClass::PushConstant:
    case spv::StorageClass::ShaderRecordBufferKHR: return Memory::ReadOnly;
    case spv::StorageClass::Input: return changesWhileTracing(module, root.id) ? Memory::Shared : Memory::ReadOnly;
    case spv::StorageClass::Uniform:
        return module.findDecoration(block, spv::Decoration::Block) ? Memory::ReadOnly : Memory::Shared;
    default: return Memory::Shared;
    }
}

} // namespace kiln::spirv
