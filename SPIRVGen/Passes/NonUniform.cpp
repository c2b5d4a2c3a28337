// The source marks an index, but Vulkan wants the decoration on the pointer, image or sampled image that is finally
// accessed (VUID-RuntimeSpirv-NonUniform-06274).
#include "Passes/Effects.h"
#include "Passes/Passes.h"

namespace kiln::spirv {

using spv::Op;

namespace {

bool isDescriptorArray(const Module& module, const Instruction& base) {
    if (base.op != Op::Variable)
        return false;
    const Op type = module.opcode(module.pointee(base.type));
    const spv::StorageClass storage = module.storageClass(base.type);
    return (type == Op::TypeArray || type == Op::TypeRuntimeArray) &&
           (storage == spv::StorageClass::UniformConstant || storage == spv::StorageClass::Uniform ||
            storage == spv::StorageClass::StorageBuffer);
}

bool isHandle(const Module& module, Id type) {
    const Op op = module.opcode(type);
    return op == Op::TypeImage || op == Op::TypeSampler || op == Op::TypeSampledImage ||
           op == Op::TypeAccelerationStructureKHR || op == Op::TypePointer;
}

} // namespace

void propagateNonUniform(PassContext& context, Function& function) {
    const Module& module = context.module;
    IdMap& isTainted = context.scratch;
    isTainted.clear();
    bool hasAny = false;
    forEachInstruction(function, [&](Instruction& instruction) {
        bool tainted = instruction.marks.has(Mark::NonUniform);
        if (!tainted && hasAny && instruction.id) {
            if (isAccessChain(instruction) && instruction.count > 1)
                tainted = isTainted.get(instruction[isDescriptorArray(module, module[instruction[0]]) ? 1 : 0]);
            else if (effectOf(context, instruction) != Effect::Unknown && instruction.op != Op::Variable)
                forEachId(module, instruction, [&](Id id) { tainted |= isTainted.get(id) != 0; });
            if (tainted && isHandle(module, instruction.type) && instruction.op != Op::Phi)
                instruction.marks.add(Mark::NonUniform);
        }
        if (tainted)
            isTainted.set(instruction.id, 1);
        hasAny |= tainted;
    });
}

} // namespace kiln::spirv
