#include "HLSL/Expressions/Flatten.h"

#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(WrongScalarCount, "'{}' has {} scalar elements, but {} are given");
KILN_ERROR(ScalarsDoNotFillArray, "{} scalar elements do not make a whole number of '{}'");
KILN_ERROR(NotConstructible, "cannot construct a value of type '{}'");
KILN_ERROR(TooManyScalars, "'{}' has too many scalar elements to be built from parts; the limit is {}");

constexpr uint32_t maxScalars = 1U << 20;

uint32_t partCount(const Type* type) {
    return type->isStruct() ? static_cast<uint32_t>(type->members().size()) : type->arraySize();
}

const Type* partType(const Type* type, uint32_t index) {
    return type->isStruct() ? type->members()[index].type : type->element;
}

bool hasParts(const Type* type) { return type->isAggregate() || type->isMatrix() || type->isVector(); }

/// Whether building a value takes a bounded time; elements of empty structs count too.
bool checkSize(Context& context, const Type* type, SourceLoc loc) {
    const auto isHuge = [](const Type& part) { return part.isArray() && part.arraySize() > maxScalars; };
    if (type->isBasic() || (type->flatSize() <= maxScalars && !type->contains(isHuge)))
        return true;
    context.diagnostics.report(TooManyScalars, loc, type, maxScalars);
    return false;
}

/// A constant for a bit-field keeps only the field's bits, so that reading it back folds rightly.
Expr* fitToMember(Context& context, Expr* value, const Type* aggregate, uint32_t index) {
    const auto* constant = value->as<Constant>();
    const unsigned width = aggregate->isStruct() ? aggregate->members()[index].bitWidth : 0;
    if (!constant || width == 0)
        return value;
    const uint64_t raised = constant->values[0].bits << (64 - width);
    const Scalar kept = isSigned(value->type->scalar) ? Scalar::ofInt(static_cast<int64_t>(raised) >> (64 - width))
                                                      : Scalar::ofUint(raised >> (64 - width));
    return context.ast.constant(value->type, context.arena.list({kept}), value->loc);
}

/// Hands out values in order, and takes them apart only where the wanted type calls for it.
class Assembler {
public:
    Assembler(Context& context, std::span<Expr* const> sources, SourceLoc loc)
        : context_(context), loc_(loc), pending_(sources.rbegin(), sources.rend()) {}

    Expr* take(const Type* type) {
        if (type->flatSize() == 0)
            return context_.ast.zero(type, loc_);
        while (hasParts(next()->type) && !sameType(next()->type, type) && isBetterSplit(next()->type, type))
            split();
        if (sameType(next()->type, type) || !hasParts(type))
            return convertExplicitly(context_, pop(), type, loc_);
        return type->isBasic() ? takeComponents(type) : takeParts(type);
    }

private:
    static bool isBetterSplit(const Type* source, const Type* wanted) {
        return !hasParts(wanted) || (source->isAggregate() && source->flatSize() > wanted->flatSize());
    }

    Expr* next() {
        while (pending_.back()->type->flatSize() == 0)
            pending_.pop_back();
        return pending_.back();
    }
    Expr* pop() {
        Expr* value = next();
        pending_.pop_back();
        return value;
    }

    void split() {
        const Type* type = next()->type;
        SharedValue whole(context_, pop());
        const auto first = static_cast<ptrdiff_t>(pending_.size());
        for (uint32_t index = 0; index < partCount(type); ++index)
            if (partType(type, index)->flatSize() != 0)
                pending_.push_back(type->isStruct() ? context_.ast.member(whole.use(), index, loc_)
                                                    : context_.ast.index(whole.use(), index, loc_));
        std::reverse(pending_.begin() + first, pending_.end());
    }

    Expr* takeComponents(const Type* type) {
        if (type->isMatrix() && next()->type->isMatrix() && shapeCost(next()->type, type) == 0U)
            return convertComponents(context_, pop(), type->scalar);
        std::array<Expr*, 16> parts{};
        size_t count = 0;
        for (uint32_t missing = type->componentCount(); missing > 0;) {
            const Type* source = next()->type;
            if (hasParts(source) && !(source->isVector() && source->count <= missing)) {
                split();
                continue;
            }
            const Type* part = source->isVector() ? context_.types.withScalar(source, type->scalar)
                                                  : context_.types.scalar(type->scalar);
            parts[count++] = convertExplicitly(context_, pop(), part, loc_);
            missing -= part->count;
        }
        return count == 1 && parts[0]->type == type ? parts[0]
                                                    : context_.ast.construct(type, {parts.data(), count}, loc_);
    }

    Expr* takeParts(const Type* type) {
        ScratchList parts(context_.expressionStack);
        for (uint32_t index = 0; index < partCount(type); ++index)
            parts.push(fitToMember(context_, take(partType(type, index)), type, index));
        return context_.ast.construct(type, parts.span(), loc_);
    }

    Context& context_;
    SourceLoc loc_;
    std::vector<Expr*> pending_; ///< the next one last
};

Expr* fillFrom(Context& context, const Type* type, SharedValue& scalar, SourceLoc loc) {
    // There is no resource to make from a number, so `(S)0` leaves those of S unset.
    if (type->isOpaque())
        return context.ast.reference(context.ast.temporary("@unset", type, loc), loc);
    if (type->flatSize() == 0)
        return context.ast.zero(type, loc);
    if (!type->isAggregate() && !type->isMatrix())
        return convertExplicitly(context, scalar.use(), type, loc);
    ScratchList parts(context.expressionStack);
    for (uint32_t index = 0; index < partCount(type); ++index)
        parts.push(fitToMember(context, fillFrom(context, partType(type, index), scalar, loc), type, index));
    return context.ast.construct(type, parts.span(), loc);
}

/// The usual `float4(v.xyz, 1)`, which needs nothing taken apart. Null for anything else.
Expr* constructDirectly(Context& context, const Type* type, std::span<Expr* const> arguments, SourceLoc loc) {
    const auto isDirect = [](const Expr* argument) { return argument->type->isScalarOrVector(); };
    if (!type->isBasic() || !std::ranges::all_of(arguments, isDirect))
        return nullptr;
    std::array<Expr*, 16> parts{};
    for (size_t index = 0; index < arguments.size(); ++index)
        parts[index] = convertComponents(context, arguments[index], type->scalar);
    return parts[0]->type == type ? parts[0] : context.ast.construct(type, {parts.data(), arguments.size()}, loc);
}

/// From exactly as many scalars as the type has.
Expr* constructExactly(Context& context, const Type* type, std::span<Expr* const> arguments, SourceLoc loc) {
    uint64_t count = 0;
    for (const Expr* argument : arguments) {
        if (argument->isError())
            return context.ast.invalid(loc);
        count += argument->type->flatSize();
    }
    if (type->isUnsizedArray()) {
        const uint32_t each = type->element->flatSize();
        if (each == 0 || count == 0 || count % each != 0)
            return context.fail(ScalarsDoNotFillArray, loc, count, type->element);
        type =
            context.types.array(type->element, static_cast<uint32_t>(std::min<uint64_t>(count / each, maxScalars + 1)));
    }
    if (!checkSize(context, type, loc))
        return context.ast.invalid(loc);
    if (count != type->flatSize())
        return context.fail(WrongScalarCount, loc, type, type->flatSize(), count);
    Expr* direct = constructDirectly(context, type, arguments, loc);
    return direct ? direct : assemble(context, type, arguments, loc);
}

/// `T(x)` is a cast, but vectors and matrices want every component. glslang splats and truncates there too.
bool isCast(const Context& context, const Type* type, const Type* argument) {
    if (type->isAggregate())
        return !type->isUnsizedArray() && (argument->isAggregate() || argument->isBasic() || argument->element == type);
    return !hasParts(type) || context.hlsl.lenient;
}

void checkListElements(Context& context, Syntax list, bool keepsBuffers, ScratchList<Expr*>& elements) {
    const NestingGuard guard(context.compilation, list.loc());
    for (const Syntax element : list) {
        if (element.is(SyntaxKind::InitList)) {
            checkListElements(context, element, keepsBuffers, elements);
        } else {
            Expr* value = checkExpression(context, element);
            elements.push(keepsBuffers ? value : constantBufferContents(context, value));
        }
    }
}

} // namespace

Expr* assemble(Context& context, const Type* type, std::span<Expr* const> sources, SourceLoc loc) {
    for (const Expr* source : sources)
        if (!checkSize(context, source->type, loc))
            return context.ast.invalid(loc);
    return checkSize(context, type, loc) ? Assembler(context, sources, loc).take(type) : context.ast.invalid(loc);
}

Expr* fill(Context& context, const Type* type, Expr* scalar, SourceLoc loc) {
    if (!checkSize(context, type, loc))
        return context.ast.invalid(loc);
    const auto* constant = scalar->as<Constant>();
    if (constant && constant->values[0].bits == 0 && !type->containsOpaque())
        return context.ast.zero(type, loc);
    if (!scalar->type->isScalar())
        scalar = convertImplicitly(context, scalar, context.types.scalar(scalar->type->scalar));
    SharedValue shared(context, scalar);
    return fillFrom(context, type, shared, loc);
}

Expr* construct(Context& context, const Type* type, std::span<Expr* const> arguments, SourceLoc loc) {
    if (type->isError())
        return context.ast.invalid(loc);
    if (arguments.size() == 1 && isCast(context, type, arguments[0]->type))
        return convertExplicitly(context, arguments[0], type, loc);
    if (arguments.empty() && !type->isVoid() && !type->isUnsizedArray())
        return fill(context, type, context.ast.intConstant(0, loc), loc);
    if (!hasParts(type) && !type->isScalar())
        return context.fail(NotConstructible, loc, type);
    return constructExactly(context, type, arguments, loc);
}

Expr* checkInitializer(Context& context, Syntax initializer, const Type* type) {
    if (!initializer.is(SyntaxKind::InitList))
        return convertImplicitly(context, checkExpression(context, initializer), type);
    ScratchList elements(context.expressionStack);
    checkListElements(context, initializer, type->containsOpaque(), elements);
    if (type->isError())
        return context.ast.invalid(initializer.loc());
    // glslang takes empty braces for zeros.
    if (elements.empty() && context.hlsl.lenient)
        return construct(context, type, {}, initializer.loc());
    return constructExactly(context, type, elements.span(), initializer.loc());
}

} // namespace kiln::front::hlsl
