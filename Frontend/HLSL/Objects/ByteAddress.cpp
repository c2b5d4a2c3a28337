// Byte-address buffers. They are arrays of 32-bit words, from which values of any type are put together.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Objects/SortedTable.h"
#include "Types/Layout.h"

#include <vector>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(ByteAddressValueType, "'{}' cannot move a value of type '{}': it must be numeric data of at most 64 KiB");

constexpr uint32_t wordSize = 4;
constexpr uint32_t largestValue = 65536;

Expr* bitcast(Context& context, Expr* value, ScalarKind kind) {
    if (value->isError() || value->type->scalar == kind)
        return value;
    const Type* type = context.types.withScalar(value->type, kind);
    if (traitsOf(value->type->scalar).lowered == traitsOf(kind).lowered ||
        (isInteger(value->type->scalar) && isInteger(kind)))
        return context.ast.convert(value, type);
    return context.ast.unary(Op::Bitcast, value, type, value->loc);
}

/// The memory from one byte address on. Offsets are in bytes from there.
class Memory {
public:
    Memory(const ApiCall& call, const Type* type);

    Expr* load(const Type* type, uint32_t offset, LayoutRule rule);
    void store(Expr* value, uint32_t offset, LayoutRule rule);

    Steps steps;
    LayoutRule outerRule;

private:
    Expr* word(uint32_t offset);
    /// Of a 16-bit value within its word.
    Expr* shift(uint32_t offset);
    uint32_t offsetOfComponent(const Type* matrix, uint32_t row, uint32_t column, LayoutRule rule) const;
    Expr* loadScalar(const Type* type, uint32_t offset);
    Expr* loadMember(const Member& member, uint32_t offset, LayoutRule rule);
    void storeScalar(Expr* value, uint32_t offset);
    void storeHalfWord(Expr* bits, uint32_t offset);
    void storeStruct(Expr* value, uint32_t offset, LayoutRule rule);
    Expr* unsignedBits(Expr* value) {
        return bitcast(context_, value, scalarKindOf(ScalarClass::Unsigned, bitsOf(value->type->scalar)));
    }

    const ApiCall& call_;
    Context& context_;
    AstBuilder& ast_;
    bool isWordAligned_;
    Expr* buffer_;
    Expr* start_; ///< the first word's index if `isWordAligned_`, else the byte address
};

Memory::Memory(const ApiCall& call, const Type* type)
    : steps(call.context, call.loc), call_(call), context_(call.context), ast_(call.context.ast) {
    const bool isRowMajor = context_.hlsl.legacyBufferMatrixOrder;
    outerRule = {Packing::FxcStructured, isRowMajor ? majornessOf(Modifier::RowMajor) : defaultMajorness(context_)};
    isWordAligned_ = extentOf(type, outerRule).alignment >= wordSize;
    buffer_ = steps.hold(call.object);
    Expr* address = call.in(0, ScalarKind::Uint);
    start_ = steps.hold(isWordAligned_ ? arithmetic(context_, Op::ShiftRight, address, 2) : address);
}

Expr* Memory::word(uint32_t offset) {
    Expr* index = isWordAligned_
                      ? arithmetic(context_, Op::Add, start_, offset / wordSize)
                      : arithmetic(context_, Op::ShiftRight, arithmetic(context_, Op::Add, start_, offset), 2);
    return ast_.index(bufferElements(context_, buffer_), index, call_.loc);
}

Expr* Memory::shift(uint32_t offset) {
    if (isWordAligned_)
        return ast_.uintConstant(offset % wordSize * 8, call_.loc);
    Expr* byte = arithmetic(context_, Op::BitAnd, arithmetic(context_, Op::Add, start_, offset), 2);
    return arithmetic(context_, Op::ShiftLeft, byte, 3);
}

uint32_t Memory::offsetOfComponent(const Type* matrix, uint32_t row, uint32_t column, LayoutRule rule) const {
    const bool isRowMajor = rule.majorness == majornessOf(Modifier::RowMajor);
    const uint32_t position = isRowMajor ? row * matrix->element->count + column : column * matrix->count + row;
    return position * bitsOf(matrix->scalar) / 8;
}

Expr* Memory::loadScalar(const Type* type, uint32_t offset) {
    const ScalarKind kind = type->scalar;
    Expr* bits = word(offset);
    if (type->isReference() || bitsOf(kind) == 64) {
        const std::array halves{bits, word(offset + wordSize)};
        Expr* pair = ast_.construct(context_.types.vector(ScalarKind::Uint, 2), halves, call_.loc);
        if (type->isReference())
            return ast_.convert(pair, type);
        return ast_.convert(ast_.unary(Op::Bitcast, pair, context_.types.scalar(kind), call_.loc), type);
    }
    if (bitsOf(kind) == 16)
        bits = ast_.convert(arithmetic(context_, Op::ShiftRight, bits, shift(offset)), ScalarKind::Uint16);
    return ast_.convert(kind == ScalarKind::Bool ? bits : bitcast(context_, bits, kind), type);
}

Expr* Memory::loadMember(const Member& member, uint32_t offset, LayoutRule rule) {
    if (member.bitWidth == 0)
        return load(member.type, offset, rule);
    // Shifting up and down again drops the neighbours, and extends the sign.
    const uint32_t bits = bitsOf(member.type->scalar);
    Expr* whole = loadScalar(context_.types.scalar(member.type->scalar), offset);
    Expr* atTop = arithmetic(context_, Op::ShiftLeft, whole, bits - member.bitOffset - member.bitWidth);
    return ast_.convert(arithmetic(context_, Op::ShiftRight, atTop, bits - member.bitWidth), member.type);
}

Expr* Memory::load(const Type* type, uint32_t offset, LayoutRule rule) {
    std::vector<Expr*> parts;
    if (type->isStruct()) {
        MemberPlacer placer(rule);
        for (const Member& member : type->members())
            parts.push_back(loadMember(member, offset + placer.place(member), rule.within(member)));
    } else if (type->isMatrix()) {
        for (uint32_t row = 0; row < type->count; ++row)
            for (uint32_t column = 0; column < type->element->count; ++column)
                parts.push_back(
                    loadScalar(type->element->element, offset + offsetOfComponent(type, row, column, rule)));
    } else if (type->isVector() && bitsOf(type->scalar) == 32 && type->scalar != ScalarKind::Bool) {
        for (uint32_t index = 0; index < type->count; ++index)
            parts.push_back(word(offset + index * wordSize));
        Expr* words = ast_.construct(context_.types.vector(ScalarKind::Uint, type->count), parts, call_.loc);
        return bitcast(context_, words, type->scalar);
    } else if (type->isArray() || type->isVector()) {
        const uint32_t stride = type->isArray() ? extentOf(type, rule).stride : bitsOf(type->scalar) / 8;
        for (uint32_t index = 0; index < type->arraySize(); ++index)
            parts.push_back(load(type->element, offset + index * stride, rule));
    } else {
        return loadScalar(type, offset);
    }
    return ast_.construct(type, parts, call_.loc);
}

/// Atomically, because another invocation may be writing the word's other half.
void Memory::storeHalfWord(Expr* bits, uint32_t offset) {
    const Type* uint = context_.types.uintType();
    Expr* position = steps.hold(shift(offset));
    Expr* mask = arithmetic(context_, Op::ShiftLeft, ast_.uintConstant(UINT16_MAX, call_.loc), position);
    Expr* others = ast_.unary(Op::BitNot, mask, uint, call_.loc);
    Expr* placed = arithmetic(context_, Op::ShiftLeft, ast_.convert(bits, uint), position);
    steps.add(Operation(call_, recipe::atomic(spv::Op::AtomicAnd)).pointer(word(offset)).value(others).effect(uint));
    steps.add(Operation(call_, recipe::atomic(spv::Op::AtomicOr)).pointer(word(offset)).value(placed).effect(uint));
}

void Memory::storeScalar(Expr* value, uint32_t offset) {
    const Type* pairType = context_.types.vector(ScalarKind::Uint, 2);
    if (value->type->isReference())
        return store(steps.hold(ast_.convert(value, pairType)), offset, outerRule);
    const ScalarKind kind = value->type->scalar == ScalarKind::Bool ? ScalarKind::Uint : value->type->scalar;
    value = ast_.convert(value, context_.types.scalar(kind));
    if (bitsOf(kind) == 64)
        store(steps.hold(ast_.unary(Op::Bitcast, value, pairType, call_.loc)), offset, outerRule);
    else if (bitsOf(kind) == 16)
        storeHalfWord(unsignedBits(value), offset);
    else
        steps.add(ast_.assign(word(offset), unsignedBits(value), call_.loc));
}

void Memory::storeStruct(Expr* value, uint32_t offset, LayoutRule rule) {
    const auto members = value->type->members();
    MemberPlacer placer(rule);
    Expr* packed = nullptr; // the bit-fields so far of one integer
    for (uint32_t index = 0; index < members.size(); ++index) {
        const Member& member = members[index];
        const uint32_t place = offset + placer.place(member);
        Expr* part = ast_.member(value, index, call_.loc);
        if (member.bitWidth == 0) {
            store(part, place, rule.within(member));
            continue;
        }
        const uint32_t bits = bitsOf(member.type->scalar);
        part = ast_.convert(part, context_.types.scalar(scalarKindOf(ScalarClass::Unsigned, bits)));
        part = arithmetic(context_, Op::ShiftLeft, part, bits - member.bitWidth);
        part = arithmetic(context_, Op::ShiftRight, part, bits - member.bitWidth - member.bitOffset);
        packed = member.sharesStorage ? arithmetic(context_, Op::BitOr, packed, part) : part;
        if (index + 1 == members.size() || !members[index + 1].sharesStorage)
            storeScalar(packed, place);
    }
}

void Memory::store(Expr* value, uint32_t offset, LayoutRule rule) {
    const Type* type = value->type;
    if (type->isStruct()) {
        storeStruct(value, offset, rule);
    } else if (type->isMatrix()) {
        for (uint32_t row = 0; row < type->count; ++row)
            for (uint32_t column = 0; column < type->element->count; ++column)
                storeScalar(ast_.index(ast_.index(value, row, call_.loc), column, call_.loc),
                            offset + offsetOfComponent(type, row, column, rule));
    } else if (type->isArray() || type->isVector()) {
        const uint32_t stride = type->isArray() ? extentOf(type, rule).stride : bitsOf(type->scalar) / 8;
        for (uint32_t index = 0; index < type->arraySize(); ++index)
            store(ast_.index(value, index, call_.loc), offset + index * stride, rule);
    } else if (!type->isError()) {
        storeScalar(value, offset);
    }
}

bool isMovable(const ApiCall& call, const Type* type) {
    const auto isNotData = [](const Type& part) {
        return part.isUnsizedArray() || !(part.scalar != ScalarKind::None || part.isAggregate() || part.isReference());
    };
    if (!type->contains(isNotData) && extentOf(type, {Packing::FxcStructured}).size <= largestValue)
        return true;
    call.context.diagnostics.report(ByteAddressValueType, call.loc, call.name, type);
    return false;
}

Expr* load(const ApiCall& call, uint32_t words) {
    Context& context = call.context;
    if (call.arguments.size() == 2)
        return call.unsupported("the residency status of a buffer");
    const Type* type = call.templateType(context.types.scalarOrVector(ScalarKind::Uint, words));
    type = requireComplete(context, type, call.loc);
    if (!call.takes(1) || !isMovable(call, type))
        return call.invalid();
    Memory memory(call, type);
    return memory.steps.finish(memory.load(type, 0, memory.outerRule));
}

Expr* store(const ApiCall& call, uint32_t words) {
    Context& context = call.context;
    if (!call.takes(2))
        return call.invalid();
    Expr* value = decay(context, call.arguments[1]);
    if (words > 1 || !call.templateArguments.empty())
        value = call.in(1, call.templateType(context.types.scalarOrVector(ScalarKind::Uint, words)));
    value = resolveLiteral(context, value);
    if (!isMovable(call, value->type))
        return call.invalid();
    Memory memory(call, value->type);
    memory.store(memory.steps.hold(value), 0, memory.outerRule);
    return memory.steps.finish();
}

struct AtomicMethod {
    std::string_view name;
    spv::Op op{};
    uint8_t inputs = 1;
    bool isFloat = false;
    spv::Op signedOp = spv::Op::Nop;
};

constexpr auto atomics = sortedByName<AtomicMethod>({
    {"InterlockedAdd", spv::Op::AtomicIAdd},
    {"InterlockedAnd", spv::Op::AtomicAnd},
    {"InterlockedOr", spv::Op::AtomicOr},
    {"InterlockedXor", spv::Op::AtomicXor},
    {"InterlockedMin", spv::Op::AtomicUMin, 1, false, spv::Op::AtomicSMin},
    {"InterlockedMax", spv::Op::AtomicUMax, 1, false, spv::Op::AtomicSMax},
    {"InterlockedExchange", spv::Op::AtomicExchange},
    {"InterlockedExchangeFloat", spv::Op::AtomicExchange, 1, true},
    {"InterlockedCompareStore", spv::Op::AtomicCompareExchange, 2},
    {"InterlockedCompareExchange", spv::Op::AtomicCompareExchange, 2},
    {"InterlockedCompareStoreFloatBitwise", spv::Op::AtomicCompareExchange, 2, true},
    {"InterlockedCompareExchangeFloatBitwise", spv::Op::AtomicCompareExchange, 2, true},
});

/// Interlocked(address, [comparand,] value [, original]).
Expr* atomic(const ApiCall& call, const AtomicMethod& method) {
    Context& context = call.context;
    if (!call.takes(method.inputs + 1U, method.inputs + 2U))
        return call.invalid();
    const ScalarKind given = call.arguments[1]->type->scalar;
    const bool usesSign = method.signedOp != spv::Op::Nop && isSigned(given) && !isLiteral(given);
    const ScalarKind kind = method.isFloat ? ScalarKind::Float : usesSign ? ScalarKind::Int : ScalarKind::Uint;

    Expr* index = arithmetic(context, Op::ShiftRight, call.in(0, ScalarKind::Uint), 2);
    Operation operation(call, recipe::atomic(usesSign ? method.signedOp : method.op));
    operation.pointer(context.ast.index(bufferElements(context, call.object), index, call.loc));
    for (size_t input = method.inputs; input > 0; --input)
        operation.value(bitcast(context, call.in(input, kind), ScalarKind::Uint));
    Expr* original = operation.effect(context.types.uintType());

    Steps steps(context, call.loc);
    if (call.arguments.size() > method.inputs + 1U)
        original =
            applyAssignment(context, Op::Assign, call.arguments.back(), bitcast(context, original, kind), call.loc);
    steps.add(original);
    return steps.finish();
}

Expr* getByteCount(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(1))
        return call.invalid();
    Steps steps(context, call.loc);
    Expr* size = arithmetic(context, Op::Multiply, bufferLength(context, call.object), wordSize);
    steps.add(applyAssignment(context, Op::Assign, call.arguments[0], size, call.loc));
    return steps.finish();
}

/// 1 for `stem` itself, N for `stem` and a digit from 2 to 4, and 0 for any other name.
uint32_t wordsMovedBy(std::string_view name, std::string_view stem) {
    if (name == stem)
        return 1;
    const bool hasDigit = name.size() == stem.size() + 1 && name.back() >= '2' && name.back() <= '4';
    return hasDigit && name.starts_with(stem) ? static_cast<uint32_t>(name.back() - '0') : 0;
}

} // namespace

Expr* callByteAddressMethod(const ApiCall& call) {
    if (const uint32_t words = wordsMovedBy(call.name, "Load"))
        return load(call, words);
    if (call.name == "GetDimensions")
        return getByteCount(call);
    if (!isWritableResource(call.object->type))
        return call.noSuchMethod({"Load", "GetDimensions"});
    if (const uint32_t words = wordsMovedBy(call.name, "Store"))
        return store(call, words);
    if (const AtomicMethod* method = findRow(atomics, call.name))
        return atomic(call, *method);
    if (call.name.ends_with("64") && findRow(atomics, call.name.substr(0, call.name.size() - 2)))
        return call.unsupported("a 64-bit atomic operation on a byte-address buffer");
    return call.noSuchMethod({"Load", "Store", "GetDimensions"}, namesOf(atomics));
}

} // namespace kiln::front::hlsl
