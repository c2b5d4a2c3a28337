// Interprets an intrinsic's recipe on constants.
#include "Fold/Intrinsics.h"

#include "Ast/Intrinsic.h"

namespace kiln::ir {
namespace {

using Kind = RecipeItem::Kind;

Components shapeOf(const Type* type) {
    return {type->scalar, type->componentCount(), type->isMatrix() ? type->count : 1};
}

Components converted(const Components& value, Components result) {
    for (size_t index = 0; index < result.count; ++index)
        result.values[index] = foldConversion(value[index], value.kind, result.kind);
    return result;
}

class Interpreter {
public:
    Interpreter(TypeTable& types, const Intrinsic& intrinsic, std::span<Expr* const> arguments, bool narrowsFloats)
        : types_(types), intrinsic_(intrinsic), arguments_(arguments), narrowsFloats_(narrowsFloats) {}

    std::optional<Components> run(const Type* type) {
        Components whole = shapeOf(type);
        const Type* partType = partPerRun(types_, intrinsic_.flags, type);
        const size_t size = partType->componentCount();
        for (part_ = 0; part_ * size < whole.count; ++part_) {
            if (!runSteps(intrinsic_.recipe, partType))
                return std::nullopt;
            std::copy_n(results_.back().values.begin(), size, &whole.values[part_ * size]);
        }
        return whole;
    }

private:
    bool runSteps(std::span<const RecipeItem> recipe, const Type* callType) {
        results_.clear();
        for (size_t next = 0; next < recipe.size();) {
            const RecipeItem& operation = recipe[next++];
            const Type* type = operation.type ? operation.type : callType;
            operands_.clear();
            for (; next < recipe.size() && !recipe[next].isOperation(); ++next)
                if (!addOperand(recipe[next], type))
                    return false;
            Components result = shapeOf(type);
            if (!apply(operation, result))
                return false;
            if (narrowsFloats_ || !isFloat(result.kind))
                for (size_t index = 0; index < result.count; ++index)
                    result.values[index] = narrow(result.values[index], result.kind);
            results_.push_back(result);
        }
        return true;
    }

    bool addOperand(const RecipeItem& item, const Type* stepType) {
        switch (item.kind) {
        case Kind::Argument:
        case Kind::Splat: operands_.push_back(argument(item.value)); return true;
        case Kind::Step: operands_.push_back(results_[item.value]); return true;
        case Kind::Literal:
        case Kind::Uint: operands_.push_back({ScalarKind::Uint, 1, 1, {Scalar::ofUint(item.value)}}); return true;
        case Kind::Int: operands_.push_back({ScalarKind::Int, 1, 1, {Scalar::ofInt(int32_t(item.value))}}); return true;
        case Kind::Number: {
            const Components number{ScalarKind::Double, 1, 1, {Scalar::ofFloat(std::bit_cast<float>(item.value))}};
            operands_.push_back(converted(number, shapeOf(item.type ? item.type : stepType)));
            return true;
        }
        default: return item.kind == Kind::Capability;
        }
    }

    Components argument(size_t index) const {
        const Constant& constant = arguments_[index]->to<Constant>();
        Components value = shapeOf(partPerRun(types_, intrinsic_.flags, constant.type));
        const size_t first = value.count == constant.values.size() ? 0 : part_ * value.count;
        std::copy_n(&constant.values[first], value.count, value.values.begin());
        return value;
    }

    bool apply(const RecipeItem& operation, Components& result) const {
        if (operation.kind == Kind::Core)
            return foldInstruction(spv::Op(operation.value), operands_, result);
        if (operation.kind == Kind::Glsl)
            return foldInstruction(spv::Glsl(operation.value), operands_, result);
        if (operation.kind != Kind::Procedure)
            return false;
        if (Procedure(operation.value) == Procedure::FindBit)
            return foldInstruction(spv::Glsl(operands_[0][0].bits), std::span(operands_).subspan(1), result);
        if (Procedure(operation.value) != Procedure::Convert)
            return false;
        result = converted(operands_[0], result);
        return true;
    }

    TypeTable& types_;
    const Intrinsic& intrinsic_;
    std::span<Expr* const> arguments_;
    bool narrowsFloats_;
    size_t part_ = 0;
    std::vector<Components> operands_;
    std::vector<Components> results_;
};

} // namespace

Constant* foldIntrinsic(AstBuilder& ast, Compilation& compilation, const Intrinsic& intrinsic, const Type* type,
                        std::span<Expr* const> arguments, SourceLoc loc) {
    const auto isFoldable = [](const Expr* argument) { return argument->is<Constant>() && argument->type->isBasic(); };
    if (!intrinsic.flags.has(IntrinsicFlag::Folds) || !type->isBasic() ||
        !std::all_of(arguments.begin(), arguments.end(), isFoldable))
        return nullptr;
    const std::optional<Components> result =
        Interpreter(compilation.types, intrinsic, arguments, ast.narrowsFloats).run(type);
    return result ? ast.constant(type, compilation.arena.copy(std::span(result->values).first(result->count)), loc)
                  : nullptr;
}

} // namespace kiln::ir
