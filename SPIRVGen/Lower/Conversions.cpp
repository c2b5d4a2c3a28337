#include "Lower/Conversions.h"

#include "Lower/Composites.h"
#include "Lower/Constants.h"
#include "Lower/LongArrays.h"
#include "Lower/Place.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

using ir::ScalarKind;

/// Converts a scalar, a vector or a cooperative value.
class ComponentConverter {
public:
    ComponentConverter(Context& context, const ir::Type* target, Marks marks)
        : context_(context),
          target_(target),
          result_(lowerType(context, target)),
          to_(ir::traitsOf(target->scalar).lowered),
          count_(target->isBasic() ? target->componentCount() : 1),
          marks_(withoutNoContraction(marks)) {}

    Id operator()(Id value, ScalarKind from) {
        if (from == to_)
            return value;
        if (from == ScalarKind::Bool) {
            const Id zero = numberConstant(context_, to_, 0);
            const Id one = numberConstant(context_, to_, 1);
            const Id zeros = repeat(zero, to_);
            return finish(spv::Op::Select, {value, repeat(one, to_), zeros});
        }
        if (to_ == ScalarKind::Bool && ir::isFloat(from))
            return finish(spv::Op::FUnordNotEqual, {value, zeros(from)});
        if (to_ == ScalarKind::Bool)
            return finish(spv::Op::INotEqual, {value, unsignedZeros(from)});
        if (ir::isFloat(to_))
            return finish(ir::isFloat(from)    ? spv::Op::FConvert
                          : ir::isSigned(from) ? spv::Op::ConvertSToF
                                               : spv::Op::ConvertUToF,
                          {value});
        if (ir::isFloat(from))
            return finish(ir::isSigned(to_) ? spv::Op::ConvertFToS : spv::Op::ConvertFToU, {value});
        return betweenIntegers(value, from);
    }

private:
    Id finish(spv::Op op, Words operands) { return context_.emit(op, result_, operands, marks_); }
    Id repeat(Id constant, ScalarKind kind) {
        if (target_->kind != ir::TypeKind::Parameterized)
            return repeatConstant(context_, constant, count_);
        const SpecConstantScope asConstant(context_, true);
        return fill(context_, lowerType(context_, context_.compilation.types.withScalar(target_, kind)), constant);
    }
    Id zeros(ScalarKind kind) { return repeat(numberConstant(context_, kind, 0), kind); }

    Id unsignedZeros(ScalarKind kind) { return zeros(ir::scalarKindOf(ir::ScalarClass::Unsigned, ir::bitsOf(kind))); }

    /// First the width, by the source's sign, then the sign.
    Id betweenIntegers(Id value, ScalarKind from) {
        if (ir::bitsOf(from) != ir::bitsOf(to_)) {
            const ScalarKind resized = ir::scalarKindOf(ir::classOf(from), ir::bitsOf(to_));
            value = resize(value, from, resized);
            if (resized == to_)
                return context_.mark(value, marks_);
        }
        // OpSpecConstantOp has no OpBitcast.
        if (context_.inSpecConstant)
            return finish(spv::Op::IAdd, {value, unsignedZeros(to_)});
        return finish(spv::Op::Bitcast, {value});
    }

    Id resize(Id value, ScalarKind from, ScalarKind resized) {
        const Id type = lowerType(context_, context_.compilation.types.withScalar(target_, resized));
        if (ir::isSigned(from))
            return context_.emit(spv::Op::SConvert, type, {value});
        if (!context_.inSpecConstant || context_.targets(1, 4) || context_.unit.requests("GL_AMD_gpu_shader_int16"))
            return context_.emit(spv::Op::UConvert, type, {value});
        // Before SPIR-V 1.4, OpSpecConstantOp has no OpUConvert in shaders.
        const Id extended = context_.emit(spv::Op::SConvert, type, {value});
        if (ir::bitsOf(resized) < ir::bitsOf(from))
            return extended;
        const Id mask = scalarConstant(context_, resized, ir::Scalar::ofUint(UINT64_MAX >> (64 - ir::bitsOf(from))));
        return context_.emit(spv::Op::BitwiseAnd, type, {extended, repeat(mask, resized)});
    }

    Context& context_;
    const ir::Type* target_;
    Id result_;
    ScalarKind to_;
    Word count_;
    Marks marks_;
};

Id convertHandle(Context& context, Id value, const ir::Type* from, const ir::Type* to, Marks marks) {
    const Id type = lowerType(context, to);
    if (type == context.module.typeOf(value))
        return value;
    spv::Op op = spv::Op::CopyObject;
    if (to->isReference())
        op = from->isScalar() ? spv::Op::ConvertUToPtr : spv::Op::Bitcast;
    else if (from->isReference())
        op = to->isScalar() ? spv::Op::ConvertPtrToU : spv::Op::Bitcast;
    else if (to->kind == ir::TypeKind::AccelerationStructure)
        op = spv::Op::ConvertUToAccelerationStructureKHR;
    return context.emit(op, type, {value}, withoutNoContraction(marks));
}

/// A cooperative matrix may change its use together with its components (SPV_NV_cooperative_matrix2).
bool changesUse(const Module& module, Id from, Id to) {
    return module.opcode(to) == spv::Op::TypeCooperativeMatrixKHR && module[from][4] != module[to][4];
}

Id changeBoolStorage(Context& context, Id value, Id wanted) {
    Module& module = context.module;
    const Word count = module.elementCount(wanted);
    if (module.opcode(module.scalarType(wanted)) == spv::Op::TypeBool)
        return context.emit(spv::Op::INotEqual, wanted,
                            {value, repeatConstant(context, module.uintConstant(0), count)});
    const Id ones = repeatConstant(context, module.uintConstant(1), count);
    return context.emit(spv::Op::Select, wanted, {value, ones, repeatConstant(context, module.uintConstant(0), count)});
}

/// Rebuilds a matrix that is an array of vectors, where either form may be transposed.
Id changeMajorness(Context& context, Id value, const ir::Type* type, Id wanted) {
    Module& module = context.module;
    const bool swaps =
        context.transposedTypes.contains(module.typeOf(value)) != context.transposedTypes.contains(wanted);
    const ir::Type* scalar = context.compilation.types.scalar(type->scalar);
    const Id vectorType = module.elementType(wanted);
    WordList vectors;
    for (Word i = 0; i < module.elementCount(wanted); ++i) {
        WordList components;
        for (Word j = 0; j < module.elementCount(vectorType); ++j)
            components.push(changeLayout(context, extract(context, value, {swaps ? j : i, swaps ? i : j}), scalar,
                                         module.scalarType(wanted)));
        vectors.push(compose(context, vectorType, components));
    }
    return compose(context, wanted, vectors);
}

Id convertInLoop(Context& context, Id value, const ir::Type* from, const ir::Type* to, Id wanted, Marks marks) {
    Place source = spill(context, value, from);
    Place target = Place::ofPointer(temporary(context, wanted), to);
    ElementLoop loop(context, wanted);
    Place read = partOf(context, source, from->element, loop.index());
    Place written = partOf(context, target, to->element, loop.index());
    store(context, written, convert(context, load(context, read), from->element, to->element, marks));
    loop.finish();
    return loadAsStored(context, target);
}

} // namespace

Id convert(Context& context, Id value, const ir::Type* from, const ir::Type* to, Marks marks) {
    if (to->isStruct())
        return changeLayout(context, value, to, lowerType(context, to));
    if (to->isArray() || hasColumns(to)) {
        const Id type = lowerType(context, to);
        if (context.module.typeOf(value) == type)
            return value;
        if (isLongArray(*to))
            return convertInLoop(context, value, from, to, type, marks);
        WordList parts;
        for (Word i = 0; i < to->arraySize(); ++i) {
            const Id part =
                changeLayout(context, extract(context, value, {i}), from->element, lowerType(context, from->element));
            parts.push(convert(context, part, from->element, to->element, marks));
        }
        return compose(context, type, parts, withoutNoContraction(marks));
    }
    if (from->scalar == ScalarKind::None || to->scalar == ScalarKind::None)
        return convertHandle(context, value, from, to, marks);
    if (to->isCooperativeMatrix()) {
        const Id type = lowerType(context, to);
        if (changesUse(context.module, context.module.typeOf(value), type)) {
            context.module.addCapability(spv::Capability::CooperativeMatrixConversionsNV);
            if (from->scalar == to->scalar)
                return context.emit(spv::Op::CooperativeMatrixConvertNV, type, {value});
        }
    }
    return ComponentConverter(context, to, marks)(value, ir::traitsOf(from->scalar).lowered);
}

bool canCopyLogically(const Context& context, Id from, Id to) {
    const Module& module = context.module;
    if (from == to)
        return true;
    const spv::Op op = module.opcode(from);
    if (!context.targets(1, 4) || op != module.opcode(to) ||
        context.transposedTypes.contains(from) != context.transposedTypes.contains(to))
        return false;
    if (op == spv::Op::TypeArray)
        return module[from][1] == module[to][1] && canCopyLogically(context, module[from][0], module[to][0]);
    if (op != spv::Op::TypeStruct)
        return false;
    for (Word i = 0; i < module[from].count; ++i)
        if (!canCopyLogically(context, module[from][i], module[to][i]))
            return false;
    return true;
}

Id changeLayout(Context& context, Id value, const ir::Type* type, Id wanted) {
    Module& module = context.module;
    const Id current = module.typeOf(value);
    if (current == wanted)
        return value;
    if (!context.inSpecConstant && canCopyLogically(context, current, wanted))
        return context.emit(spv::Op::CopyLogical, wanted, {value});

    if (context.transposedTypes.contains(current) || context.transposedTypes.contains(wanted))
        return changeMajorness(context, value, type, wanted);

    if (isLongArray(*type) && !context.inSpecConstant)
        return convertInLoop(context, value, type, type, wanted, {});

    WordList parts;
    const auto addPart = [&](const ir::Type* partType, Word index) {
        parts.push(
            changeLayout(context, extract(context, value, {index}), partType, module.elementType(wanted, index)));
    };
    if (type->isAggregate() || hasColumns(type)) {
        forEachPart(context, type, addPart);
    } else if (module.opcode(current) == spv::Op::TypeArray || module.opcode(wanted) == spv::Op::TypeArray) {
        for (Word i = 0; i < module.elementCount(wanted); ++i)
            addPart(context.compilation.types.scalar(type->scalar), i);
    } else if (type->scalar == ScalarKind::Bool) {
        return changeBoolStorage(context, value, wanted);
    } else {
        // Images that differ in their format alone: legalization forwards the operand.
        return context.emit(spv::Op::CopyObject, wanted, {value});
    }
    return compose(context, wanted, parts);
}

} // namespace kiln::spirv
