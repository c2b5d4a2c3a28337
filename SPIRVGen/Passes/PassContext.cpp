#include "Passes/PassContext.h"

#include "Passes/Effects.h"

#include <algorithm>
#include <utility>

namespace kiln::spirv {

using spv::Op;

namespace {

bool controlsFloats(const Instruction* executionMode) {
    switch (spv::ExecutionMode((*executionMode)[1])) {
    case spv::ExecutionMode::DenormPreserve:
    case spv::ExecutionMode::DenormFlushToZero:
    case spv::ExecutionMode::SignedZeroInfNanPreserve:
    case spv::ExecutionMode::RoundingModeRTZ:
    case spv::ExecutionMode::FPFastMathDefault: return true;
    default: return false;
    }
}

} // namespace

PassContext::PassContext(Module& target)
    : module(target),
      glslSet(target.findSet(glslSetName)),
      debugSet(target.findSet(anyDebugSet)),
      mayFoldFloats(std::ranges::none_of(target.executionModes, controlsFloats)) {
    // A ray query is fine in a variable of its own.
    const auto isResourceMember = [&](Id type) {
        return holdsResource(type) || module.opcode(type) == Op::TypeRayQueryKHR ||
               module.opcode(type) == Op::TypeRuntimeArray;
    };
    for (const Instruction* global : module.globals) {
        if (global->op == Op::TypeStruct && std::ranges::any_of(global->operands(), isResourceMember))
            structsWithResources_.insert(global->id);
    }
}

bool PassContext::holdsResource(Id type) const {
    const Id element = module.scalarType(type);
    switch (module.opcode(element)) {
    case Op::TypeImage:
    case Op::TypeSampler:
    case Op::TypeSampledImage:
    case Op::TypeAccelerationStructureKHR: return true;
    case Op::TypePointer: return isLogicalPointer(module, element);
    case Op::TypeStruct: return structsWithResources_.contains(element);
    default: return false;
    }
}

void PassContext::replace(Instruction& instruction, Id value) {
    if (instruction.id >= replacements_.size())
        replacements_.resize(std::size_t(module.bound()) * 3 / 2);
    replacements_[instruction.id] = value;
    instruction.erase();
}

Id PassContext::follow(Id id) {
    Id last = id;
    while (last < replacements_.size() && replacements_[last])
        last = replacements_[last];
    while (id != last)
        id = std::exchange(replacements_[id], last);
    return last;
}

void PassContext::resolveOperands(const Function& function) {
    forEachInstruction(function, [&](const Instruction& instruction) { resolveOperands(instruction); });
}

Instruction* PassContext::createAt(const Instruction& origin, Op op, Id type, Words operands) {
    Instruction* created = module.create(op, type, type ? module.newId() : 0, operands);
    created->loc = origin.loc;
    created->position = origin.position;
    return created;
}

Instruction& PassContext::emit(Op op, Id type, Words operands) {
    return *code_.emplace_back(createAt(*origin_, op, type, operands));
}

void PassContext::commitCode(Block& block) {
    block.code.truncate(0);
    for (Instruction* instruction : code_)
        block.code.push(module.arena, instruction);
    code_.clear();
}

void PassContext::prepend(Block& block, std::span<Instruction* const> instructions) {
    if (instructions.empty())
        return;
    code_.assign(instructions.begin(), instructions.end());
    code_.insert(code_.end(), block.code.begin(), block.code.end());
    commitCode(block);
}

Instruction& PassContext::addVariable(Function& function, Id pointee, ir::SourceLoc loc) {
    const Id pointer = module.pointerType(spv::StorageClass::Function, pointee);
    Instruction* variable = module.create(Op::Variable, pointer, module.newId(), {word(spv::StorageClass::Function)});
    variable->loc = loc;
    function.variables.push(module.arena, variable);
    // SPIR-V 2.18.2: a variable that holds physical pointers must say whether they alias.
    const Id element = module.scalarType(pointee);
    if (module.opcode(element) == Op::TypePointer &&
        module.storageClass(element) == spv::StorageClass::PhysicalStorageBuffer)
        module.decorate(variable->id, spv::Decoration::AliasedPointer);
    return *variable;
}

std::size_t codeSize(const Function& function) {
    std::size_t size = 0;
    for (const Block* block : function.blocks)
        size += block->code.size();
    return size;
}

Id phiValueFrom(const Instruction& phi, Id label) {
    for (Word i = 0; i < phi.count; i += 2) {
        if (phi[i + 1] == label)
            return phi[i];
    }
    return 0;
}

} // namespace kiln::spirv
