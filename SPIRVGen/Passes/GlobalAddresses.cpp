#include "Passes/Effects.h"
#include "Passes/Legalize.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

bool isInterpolation(const PassContext& context, const Instruction& instruction) {
    return context.isGlsl(instruction) && instruction[1] >= word(spv::Glsl::InterpolateAtCentroid) &&
           instruction[1] <= word(spv::Glsl::InterpolateAtOffset);
}

class AddressFinder {
public:
    explicit AddressFinder(PassContext& context) : context_(context), module_(context.module) {}

    bool changed = false;

    void visitBlock(Block& block) {
        if (std::ranges::none_of(block.code, [&](Instruction* each) { return addressOperand(context_, *each); }))
            return;
        context_.rewriteCode(block, [&](Instruction& instruction) {
            if (Word* operand = addressOperand(context_, instruction))
                attach(instruction, *operand);
        });
    }

private:
    /// 0 if the value isn't a load from a global, or a part of one.
    Id addressOf(Id id) {
        const Instruction& value = module_[id];
        if (value.op == Op::Load)
            return isLocal(module_, module_.typeOf(value[0])) ? 0 : value[0];
        if (value.op == Op::CopyObject)
            return addressOf(value[0]);
        const bool isDynamic = value.op == Op::VectorExtractDynamic;
        const Id base = value.op == Op::CompositeExtract || isDynamic ? addressOf(value[0]) : 0;
        if (!base)
            return 0;
        WordList operands{base};
        for (const Word index : value.operands(1))
            operands.push(isDynamic ? index : module_.uintConstant(index));
        const Id pointer = module_.pointerType(module_.storageClass(module_.typeOf(base)), value.type);
        return context_.emit(Op::AccessChain, pointer, operands).id;
    }

    void attach(Instruction& user, Word& operand) {
        const Instruction& value = module_[operand];
        if (module_.opcode(value.type) == Op::TypePointer)
            return;
        changed = true;
        if (const Id address = addressOf(operand)) {
            operand = address;
        } else if (value.op == Op::VectorShuffle || value.op == Op::CompositeConstruct) {
            // Interpolate the inputs that a swizzle or constructor is made of, and then make it again.
            WordList parts(value.operands());
            for (Word i = 0; i < (value.op == Op::VectorShuffle ? 2 : value.count); ++i)
                parts[i] = i && value[i] == value[i - 1] ? parts[i - 1] : interpolate(user, value[i]);
            module_.rewrite(user, value.op, parts);
        }
    }

    Id interpolate(const Instruction& model, Id value) {
        if (module_.isConstant(value))
            return value;
        WordList operands(model.operands());
        const Id address = addressOf(value);
        operands[2] = address ? address : value;
        return context_.emit(Op::ExtInst, module_.typeOf(value), operands).id;
    }

    PassContext& context_;
    Module& module_;
};

} // namespace

Word* addressOperand(const PassContext& context, Instruction& instruction) {
    if (instruction.op == Op::ImageTexelPointer)
        return &instruction[0];
    return isInterpolation(context, instruction) ? &instruction[2] : nullptr;
}

void detachAddresses(PassContext& context, Function& function) {
    const Module& module = context.module;
    const auto isDetachable = [&](Instruction* instruction) {
        const Word* address = addressOperand(context, *instruction);
        return address && module.opcode(module.typeOf(*address)) == Op::TypePointer &&
               isLocal(module, module.typeOf(*address));
    };
    for (Block* block : function.blocks) {
        if (std::ranges::none_of(block->code, isDetachable))
            continue;
        context.rewriteCode(*block, [&](Instruction& instruction) {
            if (isDetachable(&instruction)) {
                Word& address = *addressOperand(context, instruction);
                address = context.emit(Op::Load, module.pointee(module.typeOf(address)), {address}).id;
            }
        });
    }
}

bool attachAddresses(PassContext& context, Function& function) {
    AddressFinder finder(context);
    for (Block* block : function.blocks)
        finder.visitBlock(*block);
    return finder.changed;
}

} // namespace kiln::spirv
