// Swizzles and component stores lower to chains of shuffles, inserts and constructs. Each component is traced to where
// it was computed, and the chain's end is rewritten as one instruction on those values, which leaves the rest dead.
#include "Passes/Rules.h"

#include <algorithm>
#include <array>

namespace kiln::spirv {

using spv::Op;

namespace {

constexpr unsigned longestTrace = 16;
constexpr Word undefinedComponent = 0xFFFFFFFF;

/// One component: as a scalar, as part of a vector, or both. Neither means that it is undefined.
struct Origin {
    Id scalar = 0;
    Id vector = 0;
    Word index = 0;

    bool isUndefined() const { return !scalar && !vector; }
};

Origin originOfScalar(const Module& module, Id scalar) {
    const Instruction& source = module[scalar];
    if (source.op == Op::Undef)
        return {};
    if (source.op == Op::CompositeExtract && module.opcode(module.typeOf(source[0])) == Op::TypeVector)
        return {scalar, source[0], source[1]};
    return {scalar};
}

Origin trace(Module& module, Id vector, Word index) {
    for (unsigned step = 0; step < longestTrace; ++step) {
        const Instruction& source = module[vector];
        if (source.marks.has(Mark::Foreign))
            break;
        switch (source.op) {
        case Op::Undef: return {};
        case Op::ConstantNull: return {module.constant(module.elementType(source.type), 0)};
        case Op::ConstantComposite:
        case Op::SpecConstantComposite: return {source[index]};
        case Op::CompositeInsert:
            if (source[2] == index)
                return originOfScalar(module, source[0]);
            vector = source[1];
            break;
        case Op::VectorShuffle: {
            const Word selector = source[2 + index];
            if (selector == undefinedComponent)
                return {};
            const Word firstSize = module.elementCount(module.typeOf(source[0]));
            vector = source[selector < firstSize ? 0 : 1];
            index = selector < firstSize ? selector : selector - firstSize;
            break;
        }
        case Op::CompositeConstruct: {
            const Word* part = source.words;
            for (Word size = 0; index >= (size = module.elementCount(module.typeOf(*part))); ++part)
                index -= size;
            if (module.opcode(module.typeOf(*part)) != Op::TypeVector)
                return originOfScalar(module, *part);
            vector = *part;
            break;
        }
        default: return {0, vector, index};
        }
    }
    return {0, vector, index};
}

class VectorRebuilder {
public:
    VectorRebuilder(Module& module, Instruction& instruction)
        : module_(module), instruction_(instruction), size_(module.elementCount(instruction.type)) {
        for (Word i = 0; i < size_; ++i)
            origins_[i] = trace(module, instruction.id, i);
    }

    Id rebuild() {
        if (all([](const Origin& origin) { return origin.isUndefined(); }))
            return module_.undef(instruction_.type);
        if (all([&](const Origin& origin) { return origin.isUndefined() || isConstant(origin); }))
            return constantComponents();
        if (const Id whole = identity())
            return whole;
        WordList operands;
        if (makeShuffle(operands))
            return become(Op::VectorShuffle, operands);
        operands.clear();
        return makeConstruct(operands) ? become(Op::CompositeConstruct, operands) : 0;
    }

private:
    template <class Test>
    bool all(Test test) const {
        return std::all_of(origins_.begin(), origins_.begin() + size_, test);
    }

    bool isConstant(const Origin& origin) const { return origin.scalar && isFixedConstant(module_, origin.scalar); }

    /// A vector with the constant components in their places, and zeros elsewhere.
    Id constantComponents() {
        WordList components;
        for (Word i = 0; i < size_; ++i) {
            components.push(isConstant(origins_[i]) ? origins_[i].scalar
                                                    : module_.constant(module_.elementType(instruction_.type), 0));
        }
        return module_.compositeConstant(instruction_.type, components);
    }

    /// The vector whose components, in order, start at component `first`; 0 if there is none.
    Id wholeVectorAt(Word first) const {
        const Id vector = origins_[first].vector;
        const Word size = vector ? module_.elementCount(module_.typeOf(vector)) : 0;
        for (Word i = 0; i < size; ++i) {
            if (first + i >= size_ || origins_[first + i].vector != vector || origins_[first + i].index != i)
                return 0;
        }
        return vector;
    }

    Id identity() const {
        const Id vector = wholeVectorAt(0);
        return vector && vector != instruction_.id && module_.typeOf(vector) == instruction_.type ? vector : 0;
    }

    bool makeShuffle(WordList& operands) {
        constexpr Id constants = ~Id(0);
        std::array<Id, 2> sources{};
        std::array<Word, longestVector> sides{};
        for (Word i = 0; i < size_; ++i) {
            if (origins_[i].isUndefined())
                continue;
            const Id source = isConstant(origins_[i]) ? constants : origins_[i].vector;
            sides[i] = sources[0] && sources[0] != source;
            if (!source || (sources[sides[i]] && sources[sides[i]] != source))
                return false;
            sources[sides[i]] = source;
        }
        for (const Id source : sources)
            operands.push(source == constants ? constantComponents() : source ? source : operands[0]);
        const Word firstSize = module_.elementCount(module_.typeOf(operands[0]));
        for (Word i = 0; i < size_; ++i)
            operands.push(sides[i] * firstSize + (isConstant(origins_[i]) ? i : origins_[i].index));
        return true;
    }

    bool makeConstruct(WordList& operands) {
        for (Word i = 0; i < size_;) {
            const Origin& origin = origins_[i];
            const Id whole = wholeVectorAt(i);
            const Id part = whole                  ? whole
                            : origin.isUndefined() ? module_.undef(module_.elementType(instruction_.type))
                                                   : origin.scalar;
            if (!part)
                return false;
            operands.push(part);
            i += module_.elementCount(module_.typeOf(part));
        }
        return true;
    }

    Id become(Op op, Words operands) {
        if (op == instruction_.op && std::ranges::equal(operands, instruction_.operands()))
            return 0;
        module_.rewrite(instruction_, op, operands);
        return instruction_.id;
    }

    Module& module_;
    Instruction& instruction_;
    const Word size_;
    std::array<Origin, longestVector> origins_;
};

} // namespace

Id foldVector(PassContext& context, Instruction& instruction) {
    Module& module = context.module;
    if (module.opcode(instruction.type) != Op::TypeVector || module.elementCount(instruction.type) > longestVector)
        return 0;
    return VectorRebuilder(module, instruction).rebuild();
}

Id foldComponent(PassContext& context, Instruction& extract) {
    const Origin origin = trace(context.module, extract[0], extract[1]);
    if (origin.isUndefined())
        return context.module.undef(extract.type);
    if (origin.scalar)
        return origin.scalar;
    if (origin.vector == extract[0])
        return 0;
    extract[0] = origin.vector;
    extract[1] = origin.index;
    return extract.id;
}

} // namespace kiln::spirv
