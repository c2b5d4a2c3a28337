#include "Ast/AstBuilder.h"

#include "Fold/Composite.h"

namespace kiln::ir {
namespace {

KILN_ERROR(ConstantTooLarge, "constants exceed the limit of {} components");

constexpr size_t mostFoldedScalars = size_t{1} << 24;

using Operands = std::span<Expr* const>;

bool anyError(Operands operands) {
    return std::any_of(operands.begin(), operands.end(), [](const Expr* operand) { return operand->isError(); });
}

bool allConstants(Operands operands) {
    return std::all_of(operands.begin(), operands.end(), [](const Expr* operand) { return operand->is<Constant>(); });
}

/// `canSpecialize` says whether OpSpecConstantOp has the operation in shaders.
Expr* inheritFlags(Expr* result, Operands operands, bool canSpecialize) {
    for (const Expr* operand : operands) {
        result->flags.add(operand->flags & ExprFlag::NonUniform);
        canSpecialize = canSpecialize && isConstantExpression(operand);
    }
    if (canSpecialize) {
        result->flags.add(ExprFlag::SpecConstant);
        result->storage = Storage::Const;
    }
    return result;
}

bool isIntegral(const Expr* expr) {
    return (expr->type->isScalarOrVector() || expr->type->kind == TypeKind::Enum) && !isFloat(expr->type->scalar);
}

/// Whether a value of the type is nothing but numbers.
bool isFoldable(const Type* type) {
    return type->isBasic() || !type->contains([](const Type& part) {
        return !part.isBasic() && !part.isAggregate() && part.kind != TypeKind::Enum;
    });
}

} // namespace

Variable* AstBuilder::variable(Name name, const Type* type, Storage storage, SourceLoc loc) {
    Variable* made = arena_.make<Variable>(name, type, loc, compilation_.variableCount++);
    made->qualifiers.storage = storage;
    return made;
}

Variable* AstBuilder::temporary(std::string_view name, const Type* type, SourceLoc loc) {
    Variable* made = variable(compilation_.names.intern(name), type, Storage::Temporary, loc);
    made->flags.add(VariableFlag::Implicit);
    return made;
}

Function* AstBuilder::function(Name name, const Type* returnType, SourceLoc loc) {
    return arena_.make<Function>(name, name.text(), loc, compilation_.functionCount++, returnType);
}

std::span<Scalar> AstBuilder::valuesFor(const Type* type, SourceLoc loc) {
    const size_t size = type->flatSize();
    if ((foldedScalars_ += size) > mostFoldedScalars)
        compilation_.diagnostics.fatal(ConstantTooLarge, loc, mostFoldedScalars);
    return arena_.array<Scalar>(size);
}

Constant* AstBuilder::constant(const Type* type, std::span<const Scalar> values, SourceLoc loc) {
    auto* made = expr<Constant>(type, loc);
    made->storage = Storage::Const;
    made->values = values;
    return made;
}

Constant* AstBuilder::constant(ScalarKind kind, Scalar value, SourceLoc loc) {
    return folded(types_.scalar(kind), {arena_.make<Scalar>(value), 1}, loc);
}

Constant* AstBuilder::folded(const Type* type, std::span<Scalar> values, SourceLoc loc) {
    if (narrowsFloats && isFloat(type->scalar))
        for (Scalar& value : values)
            value = narrow(value, type->scalar);
    return constant(type, values, loc);
}

Constant* AstBuilder::part(const Constant& whole, const Type* type, size_t offset, SourceLoc loc) {
    Constant* made = constant(type, whole.values.subspan(offset, type->flatSize()), loc);
    made->precision = whole.precision;
    return made;
}

Constant* AstBuilder::zero(const Type* type, SourceLoc loc) { return constant(type, valuesFor(type, loc), loc); }

Expr* AstBuilder::string(std::string_view text, SourceLoc loc) {
    auto* made = expr<StringLiteral>(types_.simple(TypeKind::String), loc);
    made->storage = Storage::Const;
    made->text = text;
    return made;
}

Expr* AstBuilder::use(Variable* variable, SourceLoc loc) {
    const Qualifiers& qualifiers = variable->qualifiers;
    const Constant* value =
        qualifiers.storage == Storage::Const && variable->value ? variable->value->as<Constant>() : nullptr;
    if (!value || qualifiers.has(Qualifier::SpecConstant))
        return reference(variable, loc);
    variable->flags.add(VariableFlag::Used);
    Constant* made = constant(value->type, value->values, loc);
    made->precision = qualifiers.precision;
    return made;
}

VariableRef* AstBuilder::reference(Variable* variable, SourceLoc loc) {
    const Qualifiers& qualifiers = variable->qualifiers;
    variable->flags.add(VariableFlag::Used);
    auto* made = expr<VariableRef>(variable->type, loc);
    made->variable = variable;
    made->qualifiers = &qualifiers;
    made->storage = qualifiers.storage;
    made->precision = qualifiers.precision;
    made->flags.set(ExprFlag::SpecConstant, qualifiers.has(Qualifier::SpecConstant));
    made->flags.set(ExprFlag::NonUniform, qualifiers.has(Qualifier::NonUniform));
    return made;
}

Expr* AstBuilder::unary(Op op, Expr* operand, const Type* type, SourceLoc loc) {
    if (operand->isError())
        return operand;
    const bool isArithmetic = op >= Op::Plus && op <= Op::BitNot;
    if (const auto* value = operand->as<Constant>(); value && isArithmetic) {
        const auto values = valuesFor(type, loc);
        for (size_t index = 0; index < values.size(); ++index)
            values[index] = foldUnary(op, type->scalar, value->values[index]);
        return folded(type, values, loc);
    }
    auto* made = expr<Unary>(type, loc);
    made->op = op;
    made->operand = operand;
    return inheritFlags(made, {&operand, 1}, isArithmetic && isIntegral(operand));
}

Expr* AstBuilder::binary(Op op, Expr* left, Expr* right, const Type* type, SourceLoc loc) {
    const std::array operands{left, right};
    if (anyError(operands))
        return invalid(loc);
    if (allConstants(operands)) {
        const auto values = valuesFor(type, loc);
        foldBinary(op, left->to<Constant>(), right->to<Constant>(), values);
        return folded(type, values, loc);
    }
    auto* made = expr<Binary>(type, loc);
    made->op = op;
    made->left = left;
    made->right = right;
    // Comparing whole vectors takes OpAll or OpAny, which can't be specialized.
    const bool reduces = isComparison(op) && type->count != left->type->count;
    return inheritFlags(made, operands, isIntegral(left) && isIntegral(right) && !reduces);
}

Expr* AstBuilder::assign(Expr* target, Expr* value, SourceLoc loc, Op op) {
    if (target->isError() || value->isError())
        return invalid(loc);
    auto* made = expr<Assign>(target->type, loc);
    made->op = op;
    made->target = target;
    made->value = value;
    return made;
}

Expr* AstBuilder::convert(Expr* operand, const Type* type) {
    if (operand->type == type || operand->isError())
        return operand;
    if (type->isError())
        return invalid(operand->loc);
    // The constant of a reference is its address.
    if (const auto* address = operand->as<Constant>(); address &&
                                                       (operand->type->isReference() || type->isReference()) &&
                                                       !operand->type->isVector() && !type->isVector())
        return constant(type, address->values, operand->loc);
    const ScalarKind from = operand->type->withoutArrays()->scalar;
    const ScalarKind to = type->withoutArrays()->scalar;
    if (const auto* value = operand->as<Constant>(); value && from != ScalarKind::None && to != ScalarKind::None) {
        const auto values = valuesFor(type, operand->loc);
        for (size_t index = 0; index < values.size(); ++index)
            values[index] =
                foldConversion(bitsOf(from) < 32 ? narrow(value->values[index], from) : value->values[index], from, to);
        return folded(type, values, operand->loc);
    }
    auto* made = expr<Convert>(type, operand->loc);
    made->operand = operand;
    const bool isNumeric = from != ScalarKind::None && (type->isScalarOrVector() || type->kind == TypeKind::Enum);
    return inheritFlags(made, {&operand, 1}, isNumeric && isFloat(from) == isFloat(to));
}

Expr* AstBuilder::construct(const Type* type, Operands arguments, SourceLoc loc) {
    if (type->isError() || anyError(arguments))
        return invalid(loc);
    if (allConstants(arguments) && isFoldable(type)) {
        const auto values = valuesFor(type, loc);
        foldConstruct(type, arguments, values);
        return constant(type, values, loc);
    }
    auto* made = expr<Construct>(type, loc);
    made->arguments = arena_.copy(arguments);
    const auto isPlain = [](const Expr* argument) { return argument->type->isScalarOrVector(); };
    if (isPlain(made) && std::all_of(arguments.begin(), arguments.end(), isPlain))
        inheritFlags(made, arguments, true)->flags.remove(ExprFlag::NonUniform);
    return made;
}

Expr* AstBuilder::index(Expr* base, Expr* index, SourceLoc loc) {
    const std::array operands{base, index};
    if (anyError(operands))
        return invalid(loc);
    const Type* element = base->type->element;
    const auto position = constantInteger(index);
    if (const auto* whole = base->as<Constant>();
        whole && position && static_cast<uint64_t>(*position) < base->type->arraySize())
        return part(*whole, element, static_cast<size_t>(*position) * element->flatSize(), loc);
    auto* made = expr<Index>(element, loc);
    made->base = base;
    made->index = index;
    made->qualifiers = base->qualifiers;
    made->precision = base->precision;
    return inheritFlags(made, operands, position.has_value());
}

Expr* AstBuilder::member(Expr* base, uint32_t index, SourceLoc loc) {
    if (base->isError())
        return base;
    const auto members = (base->type->isReference() ? base->type->element : base->type)->members();
    const Member& member = members[index];
    if (member.type->isError())
        return invalid(loc);
    if (const auto* whole = base->as<Constant>()) {
        size_t offset = 0;
        for (const Member& earlier : members.first(index))
            offset += earlier.type->flatSize();
        return part(*whole, member.type, offset, loc);
    }
    auto* made = expr<MemberAccess>(member.type, loc);
    made->base = base;
    made->index = index;
    made->qualifiers = &member.qualifiers;
    made->storage = member.qualifiers.storage;
    made->precision = member.qualifiers.precision;
    if (base->qualifiers && !base->type->isReference() &&
        !member.qualifiers.flags.hasAll(base->qualifiers->flags & memoryQualifiers)) {
        auto* inheriting = arena_.make<Qualifiers>(member.qualifiers);
        inheriting->flags.add(base->qualifiers->flags & memoryQualifiers);
        made->qualifiers = inheriting;
    }
    return inheritFlags(made, {&base, 1}, true);
}

Expr* AstBuilder::swizzle(Expr* base, std::span<const uint8_t> components, SourceLoc loc) {
    if (base->isError())
        return base;
    const Type* type = types_.scalarOrVector(base->type->scalar, static_cast<uint32_t>(components.size()));
    if (const auto* whole = base->as<Constant>()) {
        const size_t stride = base->type->isMatrix() ? base->type->element->count : 0;
        const auto values = valuesFor(type, loc);
        for (size_t index = 0; index < values.size(); ++index)
            values[index] = whole->values[components[index] / 4 * stride + components[index] % 4];
        Constant* made = constant(type, values, loc);
        made->precision = base->precision;
        return made;
    }
    if (components.size() == 1 && base->type->isVector()) {
        Expr* element = index(base, components[0], loc);
        element->qualifiers = nullptr;
        return element;
    }
    auto* made = expr<Swizzle>(type, loc);
    made->base = base;
    made->precision = base->precision;
    made->count = static_cast<uint8_t>(components.size());
    std::copy(components.begin(), components.end(), made->components.begin());
    return inheritFlags(made, {&base, 1}, !base->type->isMatrix());
}

Expr* AstBuilder::conditional(Expr* condition, Expr* whenTrue, Expr* whenFalse, SourceLoc loc) {
    const std::array operands{condition, whenTrue, whenFalse};
    if (anyError(operands))
        return invalid(loc);
    if (allConstants(operands)) {
        const auto choices = condition->to<Constant>().values;
        const auto values = valuesFor(whenTrue->type, loc);
        for (size_t index = 0; index < values.size(); ++index)
            values[index] =
                (choices[index % choices.size()].asBool() ? whenTrue : whenFalse)->to<Constant>().values[index];
        return constant(whenTrue->type, values, loc);
    }
    auto* made = expr<Conditional>(whenTrue->type, loc);
    made->condition = condition;
    made->whenTrue = whenTrue;
    made->whenFalse = whenFalse;
    return inheritFlags(made, operands, made->type->isScalarOrVector());
}

Expr* AstBuilder::comma(Operands operands, SourceLoc loc) {
    if (operands.back()->isError())
        return operands.back();
    auto* made = expr<Comma>(operands.back()->type, loc);
    made->operands = arena_.copy(operands);
    made->precision = operands.back()->precision;
    return made;
}

Expr* AstBuilder::call(Function* caller, Function* callee, Operands arguments, SourceLoc loc) {
    if (anyError(arguments))
        return invalid(loc);
    auto* made = expr<Call>(callee->returnType, loc);
    made->function = callee;
    made->arguments = arena_.copy(arguments);
    made->qualifiers = &callee->returnQualifiers;
    made->storage = callee->returnQualifiers.storage;
    made->precision = callee->returnQualifiers.precision;
    if (caller)
        caller->calls.push(arena_, made);
    return made;
}

Expr* AstBuilder::intrinsicCall(const Intrinsic* intrinsic, const Type* type, Operands arguments, SourceLoc loc) {
    if (anyError(arguments))
        return invalid(loc);
    auto* made = expr<IntrinsicCall>(type, loc);
    made->intrinsic = intrinsic;
    made->arguments = arena_.copy(arguments);
    return made;
}

Sequence* AstBuilder::sequence(std::span<Node* const> statements, SourceLoc loc) {
    auto* made = node<Sequence>(loc);
    const auto copy = arena_.copy(statements);
    made->statements = {copy.begin(), std::remove(copy.begin(), copy.end(), nullptr)};
    return made;
}

If* AstBuilder::ifStatement(Expr* condition, Node* whenTrue, Node* whenFalse, SourceLoc loc) {
    auto* made = node<If>(loc);
    made->condition = condition;
    made->whenTrue = whenTrue;
    made->whenFalse = whenFalse;
    return made;
}

Jump* AstBuilder::jump(JumpKind kind, SourceLoc loc, Expr* value) {
    auto* made = node<Jump>(loc);
    made->jump = kind;
    made->value = value;
    return made;
}

} // namespace kiln::ir
