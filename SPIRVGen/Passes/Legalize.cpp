#include "Passes/Legalize.h"

#include "Diagnostics/Diagnostics.h"
#include "Passes/Effects.h"
#include "Passes/Rules.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

KILN_ERROR(AmbiguousResource, "cannot tell at compile time which resource is used here; Vulkan can only choose "
                              "between resources by indexing one global array");
KILN_ERROR(UninitializedResource, "this resource is used before a global resource is assigned to it");
KILN_ERROR(InterpolantNotAnInput, "only a shader input, or an unchanged copy of one, can be interpolated");
KILN_ERROR(OffsetNotConstant, "a texel offset must be known at compile time, except in a gather");
KILN_ERROR(AtomicOnLocalMemory, "an atomic operation needs group-shared memory or a writable resource");

/// Finds what Vulkan forbids.
class Inspector {
public:
    explicit Inspector(PassContext& context) : context_(context), module_(context.module) {}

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
        // A chain with a run-time index is reported itself.
        if (instruction.op == Op::Load && hasConstantIndices(module_, module_[instruction[0]]))
            return faultOfOperand(rootOf(module_, instruction[0]));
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
        case Op::FunctionCall: return context_.holdsResource(value.type);
        default: return false;
        }
    }

private:
    static bool isGather(Op op) {
        return op == Op::ImageGather || op == Op::ImageDrefGather || op == Op::ImageSparseGather ||
               op == Op::ImageSparseDrefGather;
    }

    const ir::DiagnosticKind* faultOfOperand(const Instruction& value) {
        if (value.op == Op::Undef || value.op == Op::ConstantNull)
            return context_.holdsResource(value.type) ? &UninitializedResource : nullptr;
        if (value.op == Op::Variable)
            return isLocal(module_, value.type) && context_.holdsResource(module_.pointee(value.type))
                       ? &AmbiguousResource
                       : nullptr;
        return isChoice(value) ? &AmbiguousResource : nullptr;
    }

    PassContext& context_;
    const Module& module_;
};

} // namespace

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

bool passesResources(const PassContext& context, const Function& function) {
    const Module& module = context.module;
    return context.holdsResource(function.type) ||
           std::ranges::any_of(function.parameters, [&](const Instruction* parameter) {
               const bool pointsToLocal = isLogicalPointer(module, parameter->type) && isLocal(module, parameter->type);
               return context.holdsResource(pointsToLocal ? module.pointee(parameter->type) : parameter->type);
           });
}

bool needsLegalization(PassContext& context) {
    const Module& module = context.module;
    Inspector inspector(context);
    // Only the passes work out which variables each of several entry points uses.
    bool isNeeded = module.entryPoints.size() > 1;
    for (const Function* function : module.functions) {
        isNeeded |= passesResources(context, *function);
        forEachInstruction(*function, [&](Instruction& instruction) {
            isNeeded = isNeeded || instruction.marks.has(Mark::NonUniform) || inspector.isChoice(instruction) ||
                       inspector.faultOf(instruction) || faultInStage(module, *function, instruction) ||
                       (instruction.op == Op::Variable && context.holdsResource(module.pointee(instruction.type))) ||
                       (instruction.op == Op::FunctionCall && hasIllegalArgument(module, instruction));
        });
    }
    return isNeeded || std::ranges::any_of(module.globals, [&](const Instruction* global) {
               return global->op == Op::Variable && isLocal(module, global->type) &&
                      context.holdsResource(module.pointee(global->type));
           });
}

bool hasIllegalCode(PassContext& context, const Function& function) {
    Inspector inspector(context);
    bool isIllegal = false;
    forEachInstruction(function,
                       [&](Instruction& instruction) { isIllegal = isIllegal || inspector.faultOf(instruction); });
    return isIllegal;
}

void reportIllegalCode(PassContext& context, ir::Diagnostics& diagnostics) {
    Inspector inspector(context);
    ir::HashSet<Word> reported;
    for (const Function* function : context.module.functions) {
        forEachInstruction(*function, [&](Instruction& instruction) {
            // Filling a local array is not the mistake; choosing from it at run time is.

            const bool isFill =
                (instruction.op == Op::Store && context.holdsResource(context.module.typeOf(instruction[1]))) ||
                (hasConstantIndices(context.module, instruction) && isLocal(context.module, instruction.type));
            const ir::DiagnosticKind* fault = isFill ? nullptr : inspector.faultOf(instruction);
            fault = fault ? fault : faultInStage(context.module, *function, instruction);
            if (fault && reported.insert(instruction.loc.offset).second)
                diagnostics.report(*fault, instruction.loc);
        });
    }
}

} // namespace kiln::spirv
