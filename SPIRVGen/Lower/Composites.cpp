#include "Lower/Composites.h"

#include "Lower/BitFields.h"
#include "Lower/Constants.h"
#include "Lower/Conversions.h"
#include "Lower/Expressions.h"
#include "Lower/Types.h"

#include <algorithm>
#include <functional>

namespace kiln::spirv {
namespace {

/// The components of a vector of any length; 0 if a specialization constant decides, or for any other type.
Word knownCount(const Module& module, Id type) {
    if (module.opcode(type) == spv::Op::TypeVectorIdEXT)
        return Word(module.constantBits(module[type][1]).value_or(0));
    return module.opcode(type) == spv::Op::TypeVector ? module[type][1] : 0;
}

struct Arguments {
    std::span<ir::Expr* const> exprs;
    Words values;

    const ir::Type* type(std::size_t index) const { return exprs[index]->type; }
    bool isOneScalar() const {
        return values.size() == 1 &&
               (type(0)->isBasic() ? type(0)->componentCount() == 1 : type(0)->kind != ir::TypeKind::Parameterized);
    }
};

/// The first `wanted` components of the arguments, in order.
WordList flatten(Context& context, const Arguments& arguments, Word wanted, Marks marks) {
    WordList scalars;
    for (std::size_t i = 0; i < arguments.values.size() && scalars.size() < wanted; ++i) {
        const ir::Type* type = arguments.type(i);
        const Word count = type->isBasic() ? type->componentCount()
                                           : knownCount(context.module, context.module.typeOf(arguments.values[i]));
        if (count == 0 || (count == 1 && type->kind != ir::TypeKind::Parameterized)) {
            scalars.push(arguments.values[i]);
            continue;
        }
        for (Word k = 0; k < count && scalars.size() < wanted; ++k) {
            const Word size = type->element->count;
            scalars.push(hasColumns(type) ? extract(context, arguments.values[i], {k / size, k % size}, marks)
                                          : extract(context, arguments.values[i], {k}, marks));
        }
    }
    return scalars;
}

Id constructVector(Context& context, const ir::Type* type, const Arguments& arguments, Marks marks) {
    const Word count = type->componentCount();
    if (arguments.isOneScalar())
        return splat(context, arguments.values[0], count, marks);
    if (arguments.values.size() == 1 && context.module.typeOf(arguments.values[0]) == lowerType(context, type))
        return arguments.values[0];
    return composeFromScalars(context, type, flatten(context, arguments, count, marks), marks);
}

Id cutMatrix(Context& context, const ir::Type* type, Id source, const ir::Type* sourceType, Marks marks) {
    constexpr std::array<Word, 4> firstComponents{0, 1, 2, 3};
    const Word size = type->element->count;
    WordList columns;
    for (Word i = 0; i < type->count; ++i) {
        const Id column = extract(context, source, {i}, marks);
        columns.push(size == sourceType->element->count
                         ? column
                         : shuffle(context, column, {firstComponents.data(), size}, marks));
    }
    return compose(context, lowerType(context, type), columns, marks);
}

Id constructMatrix(Context& context, const ir::Type* type, const Arguments& arguments, Marks marks) {
    const Word columns = type->count;
    const Word size = type->element->count;
    const Id first = arguments.values[0];
    const ir::Type* source =
        arguments.values.size() == 1 && arguments.type(0)->isMatrix() ? arguments.type(0) : nullptr;
    if (source && hasColumns(type) && source->count >= columns && source->element->count >= size)
        return cutMatrix(context, type, first, source, marks);
    if (hasColumns(type) && arguments.values.size() == columns && arguments.type(0) == type->element &&
        std::ranges::count(arguments.values, first) == std::ptrdiff_t(columns))
        return compose(context, lowerType(context, type), arguments.values, marks);

    const Id one = numberConstant(context, type->scalar, 1);
    const Id zero = numberConstant(context, type->scalar, 0);
    if (!source && !arguments.isOneScalar())
        return composeFromScalars(context, type, flatten(context, arguments, columns * size, marks), marks);
    WordList scalars;
    for (Word i = 0; i < columns; ++i) {
        for (Word j = 0; j < size; ++j) {
            if (source && i < source->count && j < source->element->count)
                scalars.push(matrixComponent(context, first, source, i, j, marks));
            else
                scalars.push(i != j ? zero : source ? one : first);
        }
    }
    return composeFromScalars(context, type, scalars, marks);
}

Id constructAggregate(Context& context, const ir::Type* type, const Arguments& arguments, Marks marks) {
    const Id id = lowerType(context, type);
    WordList parts;
    for (std::size_t i = 0; i < arguments.values.size(); ++i) {
        const ir::Member* member = type->isStruct() ? &type->members()[i] : nullptr;
        if (member && member->bitWidth != 0) {
            if (!member->sharesStorage)
                parts.push(context.module.constant(context.module.elementType(id, Word(parts.size())), 0));
            Id& storage = parts[parts.size() - 1];
            storage = insertBitField(context, storage, *member, arguments.values[i]);
        } else {
            const Id wanted = context.module.elementType(id, Word(parts.size()));
            parts.push(changeLayout(context, arguments.values[i], arguments.type(i), wanted));
        }
    }
    return compose(context, id, parts, marks);
}

Id constructParameterized(Context& context, const ir::Type* type, const Arguments& arguments, Marks marks) {
    const Id id = lowerType(context, type);
    const bool isResized =
        !type->isCooperativeMatrix() &&
        (arguments.type(0)->variant != type->variant ||
         knownCount(context.module, id) != knownCount(context.module, context.module.typeOf(arguments.values[0])));
    if (arguments.values.size() == 1 && arguments.type(0)->kind == ir::TypeKind::Parameterized && !isResized)
        return convert(context, arguments.values[0], arguments.type(0), type, marks);
    const bool isConstant =
        std::ranges::all_of(arguments.values, [&](Id part) { return context.module.isConstant(part); });
    const SpecConstantScope asConstant(
        context, isConstant && (arguments.isOneScalar() || !type->is(ir::ParameterizedKind::LongVector)));
    if (arguments.isOneScalar())
        return fill(context, id, arguments.values[0], marks);
    const Word count = knownCount(context.module, id);
    return compose(context, id, flatten(context, arguments, count ? count : UINT32_MAX, marks), marks);
}

Id combineImage(Context& context, const ir::Type* type, const Arguments& arguments, Marks marks) {
    const Id id = lowerType(context, type);
    if (arguments.values.size() == 1)
        return context.emit(spv::Op::CopyObject, id, arguments.values, marks);
    if (context.module.opcode(id) != spv::Op::TypeSampledImage)
        return arguments.values[0];
    return context.emit(spv::Op::SampledImage, id, arguments.values, marks);
}

} // namespace

Id extract(Context& context, Id composite, Words indices, Marks marks) {
    Id type = context.module.typeOf(composite);
    for (const Word index : indices)
        type = context.module.elementType(type, index);
    return context.emit(spv::Op::CompositeExtract, type, WordList{composite}.append(indices), marks);
}

Id compose(Context& context, Id type, Words parts, Marks marks) {
    const bool replicates =
        context.unit.usesReplicatedComposites || context.module.opcode(type) == spv::Op::TypeCooperativeVectorNV;
    if (replicates && !parts.empty() && std::ranges::adjacent_find(parts, std::not_equal_to{}) == parts.end())
        return context.emit(spv::Op::CompositeConstructReplicateEXT, type, {parts[0]}, marks);
    return context.emit(spv::Op::CompositeConstruct, type, parts, marks);
}

Id splat(Context& context, Id scalar, Word count, Marks marks) {
    if (count == 1)
        return scalar;
    const std::array<Id, 4> copies{scalar, scalar, scalar, scalar};
    return compose(context, context.module.vectorType(context.module.typeOf(scalar), count), {copies.data(), count},
                   marks);
}

Id fill(Context& context, Id type, Id scalar, Marks marks) {
    const spv::Op op = context.module.opcode(type);
    if (op == spv::Op::TypeVectorIdEXT)
        return context.emit(spv::Op::CompositeConstructReplicateEXT, type, {scalar}, marks);
    WordList copies;
    for (Word i = 0; i < std::max(knownCount(context.module, type), 1U); ++i)
        copies.push(scalar);
    return compose(context, type, copies, marks);
}

Id shuffle(Context& context, Id vector, Words components, Marks marks) {
    Module& module = context.module;
    const Id type = module.typeOf(vector);
    const auto count = Word(components.size());
    if (module.scalarType(type) == type)
        return splat(context, vector, count, marks);
    if (count == 1)
        return extract(context, vector, components, marks);
    const Id result = module.vectorType(module.scalarType(type), count);
    return context.emit(spv::Op::VectorShuffle, result, WordList{vector, vector}.append(components), marks);
}

Id matrixComponent(Context& context, Id matrix, const ir::Type* type, Word i, Word j, Marks marks) {
    if (hasColumns(type))
        return extract(context, matrix, {i, j}, marks);
    return type->componentCount() == 1 ? matrix : extract(context, matrix, {i + j}, marks);
}

Id composeFromScalars(Context& context, const ir::Type* type, Words scalars, Marks marks) {
    if (scalars.size() == 1)
        return scalars[0];
    if (!hasColumns(type))
        return compose(context, lowerType(context, type), scalars, marks);
    const Word size = type->element->count;
    WordList columns;
    for (std::size_t i = 0; i < type->count; ++i)
        columns.push(compose(context, lowerType(context, type->element), scalars.subspan(i * size, size), marks));
    return compose(context, lowerType(context, type), columns, marks);
}

Id inCurrentBlock(Context& context, Id value) {
    const Instruction& definition = context.module[value];
    const InstructionList& code = context.builder.block->code;
    if (definition.op != spv::Op::SampledImage ||
        std::find(std::reverse_iterator(code.end()), std::reverse_iterator(code.begin()), &definition).base() !=
            code.begin())
        return value;
    return context.emit(spv::Op::SampledImage, definition.type, definition.operands(),
                        withoutNoContraction(definition.marks));
}

Id lowerConstruct(Context& context, const ir::Construct& construct) {
    WordList values;
    for (std::size_t i = 0; i < construct.arguments.size(); ++i)
        values.push(repeatsPreviousArgument(construct.arguments, i) ? values[i - 1]
                                                                    : lowerValue(context, construct.arguments[i]));
    context.locate(construct.loc);

    const ir::Type* type = construct.type;
    const Arguments arguments{construct.arguments, values};
    const Marks marks = precisionOnly(operationMarks(construct));
    const Id typeId = lowerType(context, type);
    Id result = 0;
    if (type->isAggregate())
        result = constructAggregate(context, type, arguments, marks);
    else if (values.empty())
        result = context.module.undef(typeId);
    else if (type->isImage())
        result = combineImage(context, type, arguments, marks);
    else if (type->kind == ir::TypeKind::Parameterized)
        result = constructParameterized(context, type, arguments, marks);
    else if (type->isMatrix())
        result = constructMatrix(context, type, arguments, marks);
    else if (type->isScalarOrVector())
        result = constructVector(context, type, arguments, marks);
    else
        result = convert(context, values[0], arguments.type(0), type, marks);
    return context.mark(result, resultMarks(construct) & Mark::NonUniform);
}

} // namespace kiln::spirv
