#include "Passes/Effects.h"
#include "Passes/Rules.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

bool isVector(const Module& module, Id type) { return module[type].op == Op::TypeVector; }

Id extractFrom(Module& module, Instruction& extract, Id composite, Words indices) {
    if (indices.empty())
        return composite;
    module.rewrite(extract, Op::CompositeExtract, WordList{composite}.append(indices));
    return extract.id;
}

Id extractFromInsert(Module& module, Instruction& extract, const Instruction& insert) {
    const Words wanted = extract.operands(1);
    const Words written = insert.operands(2);
    const auto [restOfWanted, restOfWritten] = std::ranges::mismatch(wanted, written);
    if (restOfWritten == written.end())
        return extractFrom(module, extract, insert[0], wanted.subspan(written.size()));
    return restOfWanted == wanted.end() ? 0 : extractFrom(module, extract, insert[1], wanted);
}

/// Reads one descriptor rather than a whole array of them.
Id narrowDescriptorLoad(PassContext& context, Instruction& extract, const Instruction& load) {
    Module& module = context.module;
    if (module.storageClass(module.typeOf(load[0])) != spv::StorageClass::UniformConstant)
        return 0;
    WordList operands{load[0]};
    for (const Word index : extract.operands(1))
        operands.push(module.uintConstant(index));
    const Id pointer = module.pointerType(spv::StorageClass::UniformConstant, extract.type);
    module.rewrite(extract, Op::Load, {context.emit(Op::AccessChain, pointer, operands).id});
    return extract.id;
}

/// The same as extractFrom(), if that part has the instruction's type.
Id extractIfSameType(Module& module, Instruction& instruction, Id composite, Words indices) {
    Id type = module.typeOf(composite);
    for (const Word index : indices)
        type = module.elementType(type, index);
    return type == instruction.type ? extractFrom(module, instruction, composite, indices) : 0;
}

Id foldExtract(PassContext& context, Instruction& extract) {
    Module& module = context.module;
    const Instruction& source = module[extract[0]];
    if (extract[1] >= module.elementCount(source.type))
        return 0;
    if (source.op == Op::CompositeExtract)
        return extractFrom(module, extract, source[0], WordList(source.operands(1)).append(extract.operands(1)));
    if (isVector(module, source.type))
        return foldComponent(context, extract);
    switch (source.op) {
    case Op::Undef: return module.undef(extract.type);
    case Op::ConstantNull: return module.nullConstant(extract.type);
    case Op::ConstantComposite:
    case Op::SpecConstantComposite:
    case Op::CompositeConstruct: return extractFrom(module, extract, source[extract[1]], extract.operands(2));
    case Op::CompositeInsert: return extractFromInsert(module, extract, source);
    case Op::CopyLogical: return extractIfSameType(module, extract, source[0], extract.operands(1));
    case Op::Load: return narrowDescriptorLoad(context, extract, source);
    default: return 0;
    }
}

/// The composite that all the members of a construct were taken from, in order.
Id reassemble(Module& module, Instruction& construct) {
    const Instruction& first = module[construct[0]];
    if (first.op != Op::CompositeExtract)
        return 0;
    const Words path = first.operands().first(first.count - 1);
    for (Word i = 0; i < construct.count; ++i) {
        const Instruction& member = module[construct[i]];
        if (member.op != Op::CompositeExtract || member.count != first.count || member[member.count - 1] != i ||
            !std::equal(path.begin(), path.end(), member.words))
            return 0;
    }
    return extractIfSameType(module, construct, path[0], path.subspan(1));
}

Id foldConstruct(PassContext& context, Instruction& construct) {
    Module& module = context.module;
    if (construct.count == 0 || module.elementCount(construct.type) == 0)
        return 0;
    if (construct.count == module.elementCount(construct.type)) {
        if (std::ranges::all_of(construct.operands(), [&](Id member) { return isFixedConstant(module, member); }))
            return module.compositeConstant(construct.type, construct.operands());
        if (const Id whole = reassemble(module, construct))
            return whole;
    }
    return isVector(module, construct.type) ? foldVector(context, construct) : 0;
}

/// An insert into a matrix whose columns are known becomes a construct, so that overwritten values die.
Id foldInsert(PassContext& context, Instruction& insert) {
    Module& module = context.module;
    if (isVector(module, insert.type))
        return foldVector(context, insert);
    const Instruction& target = module[insert[1]];
    if (module.opcode(insert.type) != Op::TypeMatrix || insert[2] >= module.elementCount(insert.type))
        return 0;
    const Id columnType = module.elementType(insert.type);
    WordList columns;
    if (target.op == Op::CompositeConstruct || target.op == Op::ConstantComposite) {
        columns.append(target.operands());
    } else if (target.op == Op::Undef) {
        for (Word i = 0; i < module.elementCount(insert.type); ++i)
            columns.push(module.undef(columnType));
    } else {
        return 0;
    }
    Id column = insert[0];
    if (insert.count == 4) {
        Instruction& changed =
            context.emit(Op::CompositeInsert, columnType, {insert[0], columns[insert[2]], insert[3]});
        changed.marks = insert.marks;
        column = foldVector(context, changed);
        column = column ? column : changed.id;
    }
    columns[insert[2]] = column;
    module.rewrite(insert, Op::CompositeConstruct, columns);
    return insert.id;
}

Id foldDynamicIndex(Module& module, Instruction& access) {
    const std::optional<std::uint64_t> index = module.constantBits(access[access.count - 1]);
    if (!index || *index >= module.elementCount(module.typeOf(access[0])))
        return 0;
    if (access.op == Op::VectorExtractDynamic)
        module.rewrite(access, Op::CompositeExtract, {access[0], Word(*index)});
    else
        module.rewrite(access, Op::CompositeInsert, {access[1], access[0], Word(*index)});
    return access.id;
}

Id foldCopyLogical(Module& module, Instruction& copy) {
    const Instruction& source = module[copy[0]];
    if (source.type == copy.type)
        return source.id;
    if (source.op != Op::CopyLogical)
        return 0;
    copy[0] = source[0];
    return copy.id;
}

} // namespace

Id foldComposites(PassContext& context, Instruction& instruction) {
    Module& module = context.module;
    switch (instruction.op) {
    case Op::CompositeExtract: return foldExtract(context, instruction);
    case Op::CompositeConstruct: return foldConstruct(context, instruction);
    case Op::CompositeInsert: return foldInsert(context, instruction);
    case Op::VectorShuffle: return foldVector(context, instruction);
    case Op::VectorExtractDynamic:
    case Op::VectorInsertDynamic: return foldDynamicIndex(module, instruction);
    case Op::CopyLogical: return foldCopyLogical(module, instruction);
    case Op::Transpose: return module[instruction[0]].op == Op::Transpose ? module[instruction[0]][0] : 0;
    case Op::CopyObject:
        instruction.type = module.typeOf(instruction[0]);
        return instruction.marks.has(Mark::NonUniform) && !module.isConstant(instruction[0]) ? 0 : instruction[0];
    default: return 0;
    }
}

} // namespace kiln::spirv
