#include "Lower/Constants.h"

#include "Lower/Composites.h"
#include "Lower/Expressions.h"
#include "Lower/LongArrays.h"
#include "Lower/Types.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using ir::ScalarKind;

/// Makes a constant from its flattened scalars.
class ConstantReader {
public:
    ConstantReader(Context& context, std::span<const ir::Scalar> values) : context_(context), values_(values) {}

    Id read(const ir::Type* type) {
        const Id id = lowerType(context_, type);
        if (isLongArray(*type) && skipZeros(type))
            return context_.module.nullConstant(id);
        WordList parts;
        if (type->isStruct()) {
            readMembers(type, id, parts);
        } else if (type->isArray() || hasColumns(type)) {
            const Word count = type->isArray() ? type->arraySize() : type->count;
            for (Word i = 0; i < count; ++i)
                parts.push(read(type->element));
        } else if (type->isBasic() && type->componentCount() > 1) {
            for (Word i = 0; i < type->componentCount(); ++i)
                parts.push(scalarConstant(context_, type->scalar, next()));
        } else if (type->scalar == ScalarKind::None) {
            next();
            return context_.module.undef(id);
        } else if (type->kind == ir::TypeKind::Parameterized) {
            const SpecConstantScope asConstant(context_, true);
            return fill(context_, id, scalarConstant(context_, type->scalar, next()));
        } else {
            return scalarConstant(context_, type->scalar, next());
        }
        const SpecConstantScope asConstant(context_, true);
        return compose(context_, id, parts);
    }

private:
    ir::Scalar next() { return position_ < values_.size() ? values_[position_++] : ir::Scalar{}; }

    bool skipZeros(const ir::Type* type) {
        const auto rest = values_.subspan(position_);
        const auto own = rest.first(std::min<std::size_t>(type->flatSize(), rest.size()));
        if (std::ranges::any_of(own, [](ir::Scalar each) { return each.bits != 0; }) ||
            type->contains([](const ir::Type& part) { return part.isReference(); }))
            return false;
        position_ += own.size();
        return true;
    }

    void readMembers(const ir::Type* type, Id id, WordList& parts) {
        const std::span<const ir::Member> members = type->members();
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (members[i].bitWidth == 0) {
                parts.push(read(members[i].type));
                continue;
            }
            std::uint64_t bits = fieldBits(members[i]);
            while (i + 1 < members.size() && members[i + 1].sharesStorage)
                bits |= fieldBits(members[++i]);
            parts.push(context_.module.constant(context_.module.elementType(id, Word(parts.size())), bits));
        }
    }

    std::uint64_t fieldBits(const ir::Member& field) {
        return (next().asUint() & (UINT64_MAX >> (64 - field.bitWidth))) << field.bitOffset;
    }

    Context& context_;
    std::span<const ir::Scalar> values_;
    std::size_t position_ = 0;
};

Id specializable(Context& context, ScalarKind kind, ir::Scalar value, Word specId) {
    const Id id =
        context.module.specConstant(lowerScalarType(context, kind), ir::encode(value, ir::traitsOf(kind).lowered));
    if (specId != ir::Layout::unset)
        context.module.decorate(id, spv::Decoration::SpecId, {specId});
    return id;
}

Id workgroupSize(Context& context, const ir::Variable& variable) {
    if (!variable.qualifiers.has(ir::Qualifier::SpecConstant))
        lowerType(context, variable.type);
    WordList sizes;
    for (std::size_t axis = 0; axis < 3; ++axis)
        sizes.push(localSizeConstant(context, context.unit.entryPoints[0]->layout, axis));
    const Id type = lowerType(context, variable.type);
    const SpecConstantScope asConstant(context, true);
    return compose(context, type, sizes);
}

} // namespace

Id lowerConstant(Context& context, const ir::Constant& constant) {
    if (constant.type->isScalar())
        return scalarConstant(context, constant.type->scalar, constant.values[0]);
    const Id id = ConstantReader(context, constant.values).read(constant.type);
    context.module[id].loc = constant.loc ? constant.loc : context.builder.loc;
    return id;
}

Id scalarConstant(Context& context, ScalarKind kind, ir::Scalar value) {
    if (kind == ScalarKind::Bool)
        return context.module.boolConstant(value.asBool());
    const ScalarKind lowered = ir::traitsOf(kind).lowered;
    return context.module.constant(lowerType(context, context.compilation.types.scalar(lowered)),
                                   ir::encode(value, lowered));
}

Id numberConstant(Context& context, ScalarKind kind, int value) {
    return scalarConstant(context, kind, ir::isFloat(kind) ? ir::Scalar::ofFloat(value) : ir::Scalar::ofInt(value));
}

Id repeatConstant(Context& context, Id scalar, Word count) {
    const SpecConstantScope asConstant(context, true);
    return splat(context, scalar, count);
}

Id lowerConstantExpression(Context& context, const ir::Expr* expr) {
    const SpecConstantScope asConstant(context, true);
    return lowerValue(context, expr);
}

Id localSizeConstant(Context& context, const ir::StageLayout& layout, std::size_t axis) {
    if (layout.localSizeExpressions[axis])
        return lowerConstantExpression(context, layout.localSizeExpressions[axis]);
    const Word size = layout.localSize[axis] == ir::StageLayout::unset ? 1 : layout.localSize[axis];
    if (layout.localSizeIds[axis] == ir::StageLayout::unset)
        return context.module.uintConstant(size);
    return specializable(context, ScalarKind::Uint, ir::Scalar::ofUint(size), layout.localSizeIds[axis]);
}

Id lowerConstantVariable(Context& context, const ir::Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    if (qualifiers.builtin && qualifiers.builtin->id == spv::BuiltIn::WorkgroupSize)
        return workgroupSize(context, variable);
    const auto* constant = variable.value->as<ir::Constant>();
    if (constant && qualifiers.has(ir::Qualifier::SpecConstant) && qualifiers.layout.constantId != ir::Layout::unset)
        return specializable(context, variable.type->scalar, constant->values[0], qualifiers.layout.constantId);
    return lowerConstantExpression(context, variable.value);
}

void appendLiteral(WordList& words, const ir::Expr* expr) {
    if (const auto* text = expr->as<ir::StringLiteral>()) {
        words.appendString(text->text);
        return;
    }
    while (const auto* reference = expr->as<ir::VariableRef>())
        expr = reference->variable->value;
    const ScalarKind kind = ir::traitsOf(expr->type->withoutArrays()->scalar).lowered;
    for (const ir::Scalar value : expr->to<ir::Constant>().values) {
        const std::uint64_t bits = ir::encode(value, kind);
        words.push(Word(bits));
        if (ir::bitsOf(kind) == 64)
            words.push(Word(bits >> 32));
    }
}

} // namespace kiln::spirv
