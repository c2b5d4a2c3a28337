#include "Passes/Effects.h"
#include "Passes/Rules.h"

#include <bit>

namespace kiln::spirv {

using spv::ImageOperands;
using spv::Op;

namespace {

Id foldAccessChain(Module& module, Instruction& chain) {
    const Id base = module.typeOf(chain[0]);
    if (module.opcode(base) != Op::TypePointer)
        return 0;
    // Inlining and promotion can give a chain a base in another storage class.
    if (module.storageClass(base) != module.storageClass(chain.type))
        chain.type = module.pointerType(module.storageClass(base), module.pointee(chain.type));
    if (chain.count == 1 && chain.marks.empty())
        return chain[0];
    return flattenAccessChain(module, chain) ? chain.id : 0;
}

} // namespace

Word offsetOperand(const Instruction& instruction) {
    const spv::Enumerant& form = spv::describe(instruction.op);
    if (form.opClass != spv::OpClass::Image || form.leadingIds >= instruction.count || form.literalTail)
        return 0;
    const auto mask = ImageOperands(instruction[form.leadingIds]);
    if (!has(mask, ImageOperands::Offset))
        return 0;
    const Word earlier = word(mask) & (word(ImageOperands::Offset) - 1);
    return form.leadingIds + 1 + std::popcount(earlier) + has(mask, ImageOperands::Grad);
}

Id foldAccess(PassContext& context, Instruction& instruction) {
    Module& module = context.module;
    if (isAccessChain(instruction))
        return foldAccessChain(module, instruction);
    if (instruction.op == Op::Image && module[instruction[0]].op == Op::SampledImage) {
        const Id image = module[instruction[0]][0];
        return module.typeOf(image) == instruction.type ? image : 0;
    }
    // ConstOffset is the bit before Offset, so the operands keep their order.
    if (const Word offset = offsetOperand(instruction); offset && module.isConstant(instruction[offset]))
        instruction[spv::describe(instruction.op).leadingIds] ^=
            word(ImageOperands::Offset | ImageOperands::ConstOffset);
    return 0;
}

} // namespace kiln::spirv
