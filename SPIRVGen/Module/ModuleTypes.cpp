// The module's types, constants and global variables.
#include "Module/Module.h"
#include "Spirv/Grammar.h"

#include <algorithm>
#include <bit>

namespace kiln::spirv {

using spv::Op;

bool Module::SharedKey::operator==(const SharedKey& other) const {
    return op == other.op && type == other.type && variant == other.variant && count == other.count &&
           std::equal(words, words + count, other.words);
}

std::size_t Module::SharedKeyHash::operator()(const SharedKey& key) const {
    std::size_t hash = ir::hashCombine(word(key.op) + (key.variant << 16), std::uint64_t(key.type) << 32);
    for (Word i = 0; i < key.count; ++i)
        hash = ir::hashCombine(hash, key.words[i]);
    return hash;
}

Id Module::addGlobal(Op op, Id type, Words operands, Id reserved) {
    const Id id = reserved ? reserved : newId();
    globals.push(arena, create(op, type, id, operands));
    return id;
}

Id Module::intern(Op op, Id type, Words operands, Word variant) {
    SharedKey key{operands.data(), Word(operands.size()), type, variant, op};
    const std::size_t hash = SharedKeyHash()(key);
    if (const auto found = shared_.find(key, hash); found != shared_.end()) {
        if (!(*this)[found->second].isErased())
            return found->second;
        shared_.erase(found);
    }
    const Id id = addGlobal(op, type, operands);
    key.words = (*this)[id].words;
    shared_.emplace(key, id);
    return id;
}

void Module::share(Id global) {
    const Instruction& shared = (*this)[global];
    shared_.emplace(SharedKey{shared.words, shared.count, shared.type, 0, shared.op}, global);
}

Id Module::arrayType(Id element, Id length, Word stride) {
    const Id id = length ? intern(Op::TypeArray, 0, {element, length}, stride)
                         : intern(Op::TypeRuntimeArray, 0, {element}, stride);
    if (stride && decorationsOf(id).empty())
        decorate(id, spv::Decoration::ArrayStride, {stride});
    return id;
}

Id Module::functionType(Id result, Words parameters) {
    return intern(Op::TypeFunction, 0, WordList{result}.append(parameters));
}

Id Module::forwardPointer(spv::StorageClass storage) {
    const Id id = newId();
    append(globals, Op::TypeForwardPointer, 0, {id, word(storage)});
    // Until it is complete, it can be asked for its opcode and storage class.
    create(Op::TypePointer, 0, id, {word(storage), 0});
    return id;
}

void Module::definePointer(Id forward, spv::StorageClass storage, Id pointee) {
    share(addGlobal(Op::TypePointer, 0, {word(storage), pointee}, forward));
}

Id Module::boolConstant(bool value) { return intern(value ? Op::ConstantTrue : Op::ConstantFalse, boolType(), {}); }

WordList Module::literal(Id type, std::uint64_t bits) const {
    const Instruction& scalar = (*this)[type];
    const Word width = scalar[0];
    if (width > 32)
        return {Word(bits), Word(bits >> 32)};
    // Narrow signed integers are sign-extended, and the others zero-extended (SPIR-V 2.2.1).
    const Word topAligned = Word(bits) << (32 - width);
    const bool isSigned = scalar.op == Op::TypeInt && scalar[1];
    return {isSigned ? Word(std::int32_t(topAligned) >> (32 - width)) : topAligned >> (32 - width)};
}

Id Module::constant(Id type, std::uint64_t bits) {
    return opcode(type) == Op::TypeBool ? boolConstant(bits != 0) : intern(Op::Constant, type, literal(type, bits));
}

Id Module::specConstant(Id type, std::uint64_t bits) {
    if (opcode(type) == Op::TypeBool)
        return addGlobal(bits ? Op::SpecConstantTrue : Op::SpecConstantFalse, type, {});
    return addGlobal(Op::SpecConstant, type, literal(type, bits));
}

Id Module::floatConstant(float value) { return constant(floatType(32), std::bit_cast<Word>(value)); }

Id Module::globalVariable(Id pointer, Id initializer) {
    WordList operands{word(storageClass(pointer))};
    if (initializer)
        operands.push(initializer);
    return addGlobal(Op::Variable, pointer, operands);
}

Id Module::elementType(Id composite, Word index) const {
    const Instruction& type = (*this)[composite];
    return type[type.op == Op::TypeStruct ? index : 0];
}

Word Module::elementCount(Id type) const {
    const Instruction& definition = (*this)[type];
    switch (definition.op) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeFloat: return 1;
    case Op::TypeVector:
    case Op::TypeMatrix: return definition[1];
    case Op::TypeArray:
    case Op::TypeVectorIdEXT: return Word(constantBits(definition[1]).value_or(0));
    case Op::TypeStruct: return definition.count;
    default: return 0;
    }
}

Id Module::scalarType(Id type) const {
    for (;;) {
        switch (opcode(type)) {
        case Op::TypeVector:
        case Op::TypeMatrix:
        case Op::TypeArray:
        case Op::TypeRuntimeArray:
        case Op::TypeVectorIdEXT:
        case Op::TypeCooperativeMatrixKHR:
        case Op::TypeCooperativeMatrixNV: type = (*this)[type][0]; break;
        default: return type;
        }
    }
}

Word Module::scalarWidth(Id type) const {
    const Instruction& scalar = (*this)[scalarType(type)];
    return scalar.op == Op::TypeInt || scalar.op == Op::TypeFloat ? scalar[0] : 0;
}

bool Module::isConstant(Id value) const { return spv::describe(opcode(value)).opClass == spv::OpClass::Constant; }

bool Module::isSpecConstant(Id value) const {
    const Op op = opcode(value);
    return (op >= Op::SpecConstantTrue && op <= Op::SpecConstantOp) || op == Op::SpecConstantCompositeReplicateEXT ||
           op == Op::SpecConstantDataKHR;
}

std::optional<std::uint64_t> Module::constantBits(Id value) const {
    switch (opcode(value)) {
    case Op::ConstantTrue: return 1;
    case Op::ConstantFalse: return 0;
    case Op::ConstantNull: {
        const Op type = opcode(typeOf(value));
        if (type == Op::TypeBool || type == Op::TypeInt || type == Op::TypeFloat)
            return 0;
        return std::nullopt;
    }
    case Op::Constant: {
        const Instruction& number = (*this)[value];
        if (number.count == 2)
            return number[0] | std::uint64_t(number[1]) << 32;
        return number[0] & ~Word(0) >> (32 - (*this)[number.type][0]);
    }
    default: return std::nullopt;
    }
}

} // namespace kiln::spirv
