#include "Module/Builder.h"

#include "Spirv/Grammar.h"

namespace kiln::spirv {

using spv::Op;

bool isTerminator(Op op) {
    switch (op) {
    case Op::Branch:
    case Op::BranchConditional:
    case Op::Switch:
    case Op::Return:
    case Op::ReturnValue:
    case Op::Kill:
    case Op::Unreachable:
    case Op::TerminateInvocation:
    case Op::IgnoreIntersectionKHR:
    case Op::TerminateRayKHR:
    case Op::EmitMeshTasksEXT:
    case Op::AbortKHR: return true;
    default: return false;
    }
}

Function* Builder::createFunction(Id resultType, Words parameterTypes, spv::FunctionControl control) {
    const Id type = module.functionType(resultType, parameterTypes);
    InstructionList parameters;
    for (const Id parameterType : parameterTypes) {
        parameters.push(module.arena, module.create(Op::FunctionParameter, parameterType, module.newId(), {}));
        parameters.back()->loc = loc;
    }
    Function* created = module.createFunction(module.newId(), type, control);
    created->loc = loc;
    created->parameters = parameters;
    created->blocks.push(module.arena, module.createBlock());
    return created;
}

Id Builder::localVariable(Id pointer, Id initializer) {
    const std::array operands{word(spv::StorageClass::Function), initializer};
    Instruction* variable =
        module.create(Op::Variable, pointer, module.newId(), {operands.data(), initializer ? 2U : 1U});
    variable->loc = loc;
    function->variables.push(module.arena, variable);
    return variable->id;
}

Block* Builder::createBlock() {
    function->blocks.push(module.arena, module.createBlock());
    return function->blocks.back();
}

Instruction* Builder::emitWithId(Op op, Id type, Id id, Words operands) {
    Instruction* instruction = module.create(op, type, id, operands);
    instruction->loc = loc;
    instruction->position = position;
    if (isTerminated())
        return instruction;
    if (isTerminator(op))
        block->terminator = instruction;
    else if (op == Op::SelectionMerge || op == Op::LoopMerge)
        block->merge = instruction;
    else
        block->code.push(module.arena, instruction);
    return instruction;
}

Id Builder::emit(Op op, Id type, Words operands) {
    const Id id = spv::describe(op).hasResult ? module.newId() : 0;
    emitWithId(op, type, id, operands);
    return id;
}

Id Builder::emitForeign(Op op, Id type, Words operands, Word literals) {
    Instruction* instruction = emitWithId(op, type, type ? module.newId() : 0, WordList(operands).push(literals));
    --instruction->count;
    instruction->marks.add(Mark::Foreign);
    return instruction->id;
}

Id Builder::extended(Id type, Id set, Word number, Words operands) {
    return emit(Op::ExtInst, type, WordList{set, number}.append(operands));
}

Id Builder::load(Id pointer, Words access) {
    return emit(Op::Load, module.pointee(module.typeOf(pointer)), WordList{pointer}.append(access));
}

void Builder::store(Id pointer, Id value, Words access) { emit(Op::Store, 0, WordList{pointer, value}.append(access)); }

Id Builder::accessChain(Id base, Words indices) {
    const Id baseType = module.typeOf(base);
    Id type = module.pointee(baseType);
    for (const Id index : indices)
        type = module.elementType(type, Word(module.constantBits(index).value_or(0)));
    return emit(Op::AccessChain, module.pointerType(module.storageClass(baseType), type),
                WordList{base}.append(indices));
}

Id Builder::extract(Id composite, Words indices) {
    Id type = module.typeOf(composite);
    for (const Word index : indices)
        type = module.elementType(type, index);
    return emit(Op::CompositeExtract, type, WordList{composite}.append(indices));
}

Id Builder::insert(Id object, Id composite, Words indices) {
    return emit(Op::CompositeInsert, module.typeOf(composite), WordList{object, composite}.append(indices));
}

Id Builder::call(const Function* callee, Words arguments) {
    return emit(Op::FunctionCall, callee->type, WordList{callee->id}.append(arguments));
}

void Builder::loopMerge(const Block* merge, const Block* continueTarget, spv::LoopControl control, Words parameters) {
    emit(Op::LoopMerge, 0, WordList{merge->id, continueTarget->id, word(control)}.append(parameters));
}

} // namespace kiln::spirv
