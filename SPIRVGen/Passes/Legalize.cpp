#include "Passes/Legalize.h"

#include "Diagnostics/Diagnostics.h"
#include "Passes/Effects.h"
#include "Passes/Rules.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;
using spv::StorageClass;

namespace {

KILN_ERROR(AmbiguousResource, "cannot tell at compile time which resource is used here; Vulkan can only choose "
                              "between resources by indexing one global array");
KILN_ERROR(UninitializedResource, "this resource is used before a global resource is assigned to it");
KILN_ERROR(InterpolantNotAnInput, "only a shader input, or an unchanged copy of one, can be interpolated");
KILN_ERROR(OffsetNotConstant, "a texel offset must be known at compile time, except in a gather");
KILN_ERROR(AtomicOnLocalMemory, "an atomic operation needs group-shared memory or a writable resource");

bool isLogicalPointer(const Module& module, Id type) {
    return module.opcode(type) == Op::TypePointer && module.storageClass(type) != StorageClass::PhysicalStorageBuffer;
}

bool isLocal(const Module& module, Id pointerType) {
    const StorageClass storage = module.storageClass(pointerType);
    return storage == StorageClass::Function || storage == StorageClass::Private;
}

bool isInterpolation(const PassContext& context, const Instruction& instruction) {
    return context.isGlsl(instruction) && instruction[1] >= word(spv::Glsl::InterpolateAtCentroid) &&
           instruction[1] <= word(spv::Glsl::InterpolateAtOffset);
}

/// The operand that has to be the address of a global, or null.
Word* addressOperand(const PassContext& context, Instruction& instruction) {
    if (instruction.op == Op::ImageTexelPointer)
        return &instruction[0];
    return isInterpolation(context, instruction) ? &instruction[2] : nullptr;
}

bool holdsResource(const Module& module, Id type) {
    const Instruction& element = module[module.scalarType(type)];
    switch (element.op) {
    case Op::TypeImage:
    case Op::TypeSampler:
    case Op::TypeSampledImage:
    case Op::TypeAccelerationStructureKHR: return true;
    case Op::TypePointer: return isLogicalPointer(module, element.id);
    case Op::TypeStruct:
        return std::ranges::any_of(element.operands(), [&](Id member) {
            return module.opcode(member) == Op::TypeRayQueryKHR || module.opcode(member) == Op::TypeRuntimeArray ||
                   holdsResource(module, member);
        });
    default: return false;
    }
}

/// Finds what Vulkan forbids.
class Inspector {
public:
    explicit Inspector(PassContext& context) : context_(context), module_(context.module) { context.scratch.clear(); }

    const ir::DiagnosticKind* faultOf(Instruction& instruction) {
        if (instruction.marks.has(Mark::Foreign))
            return nullptr;
        if (const Word* address = addressOperand(context_, instruction)) {
            const Id type = module_.typeOf(*address);
            if (module_.opcode(type) != Op::TypePointer || isLocal(module_, type))
                return instruction.op == Op::ImageTexelPointer ? &AmbiguousResource : &InterpolantNotAnInput;
        }
        if (offsetOperand(instruction) && !isGather(instruction.op))
            return &OffsetNotConstant;
        if (spv::describe(instruction.op).opClass == spv::OpClass::Atomic &&
            isLocal(module_, module_.typeOf(instruction[0])))
            return &AtomicOnLocalMemory;
        if (context_.isDebug(instruction) || isChoice(instruction))
            return nullptr;
        const ir::DiagnosticKind* fault = nullptr;
        forEachId(module_, instruction, [&](Id id) { fault = fault ? fault : faultOfOperand(module_[id]); });
        return fault;
    }

    /// An instruction that makes a resource, or a composite of them, out of others. It is reported where it is used.
    bool isChoice(const Instruction& value) {
        switch (value.op) {
        case Op::Phi:
        case Op::Select:
        case Op::CompositeConstruct:
        case Op::CompositeInsert:
        case Op::FunctionCall: return holds(value.type);
        default: return false;
        }
    }

    bool holds(Id type) {
        if (!context_.scratch.get(type))
            context_.scratch.set(type, 1 + holdsResource(module_, type));
        return context_.scratch.get(type) == 2;
    }

private:
    static bool isGather(Op op) {
        return op == Op::ImageGather || op == Op::ImageDrefGather || op == Op::ImageSparseGather ||
               op == Op::ImageSparseDrefGather;
    }

    const ir::DiagnosticKind* faultOfOperand(const Instruction& value) {
        if (value.op == Op::Undef || value.op == Op::ConstantNull)
            return holds(value.type) ? &UninitializedResource : nullptr;
        if (value.op == Op::Variable)
            return isLocal(module_, value.type) && holds(module_.pointee(value.type)) ? &AmbiguousResource : nullptr;
        return isChoice(value) ? &AmbiguousResource : nullptr;
    }

    PassContext& context_; ///< Its scratch map says which types hold resources.
    const Module& module_;
};

/// SPIR-V 2.16.1: a pointer argument is a whole variable of the parameter's storage class.
bool hasIllegalArgument(const Module& module, const Instruction& call) {
    const Function& callee = module.function(call[0]);
    for (Word i = 0; i < callee.parameters.size(); ++i) {
        const Instruction& argument = module[call[i + 1]];
        if (argument.type != callee.parameters[i]->type ||
            (isLogicalPointer(module, argument.type) && isAccessChain(argument)))
            return true;
    }
    return false;
}

class ResourceResolver {
public:
    explicit ResourceResolver(PassContext& context) : context_(context), module_(context.module) {}

    void visitBlock(Block& block) {
        context_.rewriteCode(block, [&](Instruction& instruction) {
            if (instruction.op == Op::Phi || instruction.op == Op::Select || context_.isDebug(instruction))
                return;
            forEachId(module_, instruction, [&](Id& id) {
                if ((module_[id].op == Op::Phi || module_[id].op == Op::Select) &&
                    holdsResource(module_, module_.typeOf(id)))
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

bool passesResources(const Module& module, const Function& function) {
    return holdsResource(module, function.type) ||
           std::ranges::any_of(function.parameters, [&](const Instruction* parameter) {
               const bool pointsToLocal = isLogicalPointer(module, parameter->type) && isLocal(module, parameter->type);
               return holdsResource(module, pointsToLocal ? module.pointee(parameter->type) : parameter->type);
           });
}

bool needsLegalization(PassContext& context) {
    const Module& module = context.module;
    Inspector inspector(context);
    bool isNeeded = false;
    for (const Function* function : module.functions) {
        isNeeded |= passesResources(module, *function);
        forEachInstruction(*function, [&](Instruction& instruction) {
            isNeeded = isNeeded || instruction.marks.has(Mark::NonUniform) || inspector.isChoice(instruction) ||
                       inspector.faultOf(instruction) ||
                       (instruction.op == Op::Variable && inspector.holds(module.pointee(instruction.type))) ||
                       (instruction.op == Op::FunctionCall && hasIllegalArgument(module, instruction));
        });
    }
    return isNeeded || std::ranges::any_of(module.globals, [&](const Instruction* global) {
               return global->op == Op::Variable && isLocal(module, global->type) &&
                      inspector.holds(module.pointee(global->type));
           });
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

void resolveResources(PassContext& context, Function& function) {
    ResourceResolver resolver(context);
    for (Block* block : function.blocks)
        resolver.visitBlock(*block);
}

void reportIllegalCode(PassContext& context, ir::Diagnostics& diagnostics) {
    Inspector inspector(context);
    ir::HashSet<Word> reported;
    for (const Function* function : context.module.functions) {
        forEachInstruction(*function, [&](Instruction& instruction) {
            // Filling a local array is not the mistake; choosing from it at run time is.
            const auto isConstant = [&](Id index) { return context.module.isConstant(index); };
            const bool isFill =
                (instruction.op == Op::Store && inspector.holds(context.module.typeOf(instruction[1]))) ||
                (isAccessChain(instruction) && isLocal(context.module, instruction.type) &&
                 std::ranges::all_of(instruction.operands(1), isConstant));
            const ir::DiagnosticKind* fault = isFill ? nullptr : inspector.faultOf(instruction);
            if (fault && reported.insert(instruction.loc.offset).second)
                diagnostics.report(*fault, instruction.loc);
        });
    }
}

} // namespace kiln::spirv
