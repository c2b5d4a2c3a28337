#include "Passes/Effects.h"
#include "Passes/Legalize.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;
using spv::StorageClass;

namespace {

bool isInterpolation(const PassContext& context, const Instruction& instruction) {
    return context.isGlsl(instruction) && instruction[1] >= word(spv::Glsl::InterpolateAtCentroid) &&
           instruction[1] <= word(spv::Glsl::InterpolateAtOffset);
}

class ResourceResolver {
public:
    explicit ResourceResolver(PassContext& context) : context_(context), module_(context.module) {}

    bool changed = false;

    void visitBlock(Block& block) {
        context_.rewriteCode(block, [&](Instruction& instruction) {
            if (instruction.op == Op::Phi || instruction.op == Op::Select || context_.isDebug(instruction))
                return;
            forEachId(module_, instruction, [&](Id& id) {
                if ((module_[id].op == Op::Phi || module_[id].op == Op::Select) &&
                    context_.holdsResource(module_.typeOf(id)))
                    id = resolveChoice(id);
            });
            if (Word* operand = addressOperand(context_, instruction))
                attach(instruction, *operand);
        });
    }

private:
    /// Whether two values are the same expression of global variables and constants.
    bool isSameEverywhere(Id a, Id b) const {
        const Instruction& one = module_[a];
        const Instruction& other = module_[b];
        if (one.op == Op::Variable || module_.isConstant(a))
            return a == b && (one.op != Op::Variable || !isLocal(module_, one.type));
        const bool isDescriptorLoad =
            one.op == Op::Load && module_.storageClass(module_.typeOf(one[0])) == StorageClass::UniformConstant;
        return (isDescriptorLoad || isAccessChain(one) || one.op == Op::SampledImage) && one.op == other.op &&
               std::ranges::equal(one.operands(), other.operands(), [&](Id x, Id y) { return isSameEverywhere(x, y); });
    }

    Id recompute(Id value) {
        const Instruction& original = module_[value];
        if (original.op == Op::Variable || module_.isConstant(value))
            return value;
        WordList operands;
        for (const Id operand : original.operands())
            operands.push(recompute(operand));
        return context_.emit(original.op, original.type, operands).id;
    }

    /// The one resource that a web of phis and selects can give, computed anew; else the choice itself.
    Id resolveChoice(Id choice) {
        changed = true;
        std::vector<Id> web{choice};
        ir::HashSet<Id> seen{choice};
        Id only = 0;
        for (std::size_t i = 0; i < web.size(); ++i) {
            const Instruction& value = module_[web[i]];
            if (value.op == Op::Phi || value.op == Op::Select) {
                const bool isPhi = value.op == Op::Phi;
                for (Word operand = isPhi ? 0 : 1; operand < value.count; operand += isPhi ? 2 : 1) {
                    if (seen.insert(value[operand]).second)
                        web.push_back(value[operand]);
                }
            } else if (value.op != Op::Undef) {
                only = only ? only : value.id;
                if (!isSameEverywhere(only, value.id))
                    return choice;
            }
        }
        return only ? recompute(only) : module_.undef(module_.typeOf(choice));
    }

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

bool resolveResources(PassContext& context, Function& function) {
    ResourceResolver resolver(context);
    for (Block* block : function.blocks)
        resolver.visitBlock(*block);
    return resolver.changed;
}

} // namespace kiln::spirv
