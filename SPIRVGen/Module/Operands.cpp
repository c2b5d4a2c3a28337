#include "Module/Operands.h"

#include <algorithm>
#include <bit>

namespace kiln::spirv {

using spv::Kind;

OperandReader::OperandReader(spv::Op op, Words operands, Word caseWords) : operands_(operands), caseWords_(caseWords) {
    expect(op);
}

void OperandReader::expect(spv::Op op) {
    const spv::Enumerant& form = spv::describe(op);
    expected_ = form.operands().subspan(std::size_t(form.hasType) + form.hasResult);
}

void OperandReader::expectParameters(Kind enumeration, Word value) {
    const spv::Enumerant* enumerant = spv::describe(enumeration, value);
    if (!enumerant)
        return;
    const std::span<const spv::Operand> parameters = enumerant->operands();
    for (std::size_t i = parameters.size(); i-- > 0 && pendingCount_ < pending_.size();)
        pending_[pendingCount_++] = parameters[i].kind;
}

Kind OperandReader::nextKind() {
    if (pendingCount_)
        return pending_[--pendingCount_];
    if (expected_.empty())
        return Kind::LiteralInteger;
    const spv::Operand operand = expected_.front();
    if (operand.quantifier != spv::Quantifier::Repeated)
        expected_ = expected_.subspan(1);
    return operand.kind;
}

bool OperandReader::next() {
    first += count;
    if (first >= operands_.size())
        return false;
    const Word value = operands_[first];
    const auto rest = Word(operands_.size() - first);
    kind = nextKind();
    count = 1;
    switch (kind) {
    case Kind::IdRef:
    case Kind::LiteralInteger: break;
    case Kind::PairIdRefIdRef:
    case Kind::PairIdRefLiteralInteger:
        pending_[pendingCount_++] = kind == Kind::PairIdRefIdRef ? Kind::IdRef : Kind::LiteralInteger;
        kind = Kind::IdRef;
        break;
    case Kind::PairLiteralIntegerIdRef:
        pending_[pendingCount_++] = Kind::IdRef;
        kind = Kind::LiteralContextDependentNumber;
        count = std::min(caseWords_, rest);
        break;
    case Kind::LiteralContextDependentNumber: count = rest; break;
    case Kind::LiteralString: count = Word(stringWordCount(operands_.subspan(first))); break;
    case Kind::LiteralSpecConstantOpInteger: expect(spv::Op(value)); break;
    default:
        if (!spv::isMaskKind(kind)) {
            expectParameters(kind, value);
            break;
        }
        // The lowest bit's parameters come first, so they go on the stack last.
        for (Word bits = value; bits; bits -= std::bit_floor(bits))
            expectParameters(kind, std::bit_floor(bits));
    }
    return true;
}

bool OperandReader::isId() const {
    return kind == Kind::IdRef || kind == Kind::IdScope || kind == Kind::IdMemorySemantics;
}

} // namespace kiln::spirv
