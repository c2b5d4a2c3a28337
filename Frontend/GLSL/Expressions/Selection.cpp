// Elements, members, swizzles and length(): GLSL 4.60 sections 5.5 to 5.7.
#include "Check/Lookup.h"
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Extensions/TypeGates.h"
#include "GLSL/Variables/Uses.h"

namespace kiln::front::glsl {
namespace {

using ir::Expr;
using ir::Type;

KILN_ERROR(GlslNotIndexable, "a value of type '{}' has no elements to index");
KILN_ERROR(GlslIndexNotInteger, "an index must be an 'int' or a 'uint', not '{}'");
KILN_ERROR(GlslIndexOutOfRange, "index {} is out of range for '{}'");
KILN_ERROR(GlslBadSwizzle, "invalid swizzle '{}' of '{}': {}");
KILN_ERROR(GlslBadMethodCall, "the only method is 'length()', of arrays, vectors and matrices");
KILN_ERROR(GlslLengthUnknown,
           "'length()' needs an array whose size is declared, or that ends a buffer block with a binding");

constexpr Gate scalarSwizzle = since(420, never).orWith({Extension::ARB_shading_language_420pack}, 110, never);
constexpr Gate lengthOfVector = since(420, 310).orWith({Extension::ARB_shading_language_420pack}, 110, never);
constexpr Gate wideIndexing = with({Extension::EXT_shader_64bit_indexing});

bool isCooperative(const Type* type) { return type->isCooperativeMatrix() || isParameterizedVector(type); }

bool isInRange(const Context& context, const Type* type, int64_t position) {
    if (type->isUnsizedArray() && type->implicitSize->isRuntime && context.allows(wideIndexing))
        return position >= 0;
    const bool isSizeKnown = !type->isCooperativeMatrix() && !hasSpecializedCount(type) && !type->isUnsizedArray() &&
                             (!type->sizeExpression || type->sizeExpression->is<ir::VariableRef>());
    return position >= 0 && position < (isSizeKnown ? type->arraySize() : INT32_MAX);
}

/// Fills `components`, or says what is wrong.
const char* parseSwizzle(std::string_view text, uint32_t available, std::span<uint8_t, 4> components) {
    constexpr std::string_view letters = "xyzwrgbastpq";
    if (text.size() > components.size())
        return "it has more than four components";
    for (size_t index = 0; index < text.size(); ++index) {
        const size_t letter = letters.find(text[index]);
        if (letter == std::string_view::npos)
            return "components are named by 'xyzw', 'rgba' or 'stpq'";
        if (letter / 4 != letters.find(text[0]) / 4)
            return "it mixes the sets 'xyzw', 'rgba' and 'stpq'";
        if (letter % 4 >= available)
            return "it names a component that the type lacks";
        components[index] = static_cast<uint8_t>(letter % 4);
    }
    return nullptr;
}

Expr* swizzle(Context& context, Expr* base, ir::Name name, ir::SourceLoc loc) {
    if (base->type->isScalar() && !context.require(scalarSwizzle, loc, "swizzling a scalar"))
        return context.ast.invalid(loc);
    std::array<uint8_t, 4> components{};
    if (const char* problem = parseSwizzle(name.text(), base->type->count, components))
        return context.fail(GlslBadSwizzle, loc, name, base->type, problem);
    const auto count = static_cast<uint32_t>(name.text().size());
    if (count > 1 && !requireArithmetic(context, base->type, loc, "a swizzle"))
        return context.ast.invalid(loc);
    if (base->type->isVector()) {
        Expr* selected = context.ast.swizzle(base, std::span(components).first(count), loc);
        // On the desktop, where every constant is highp by default, its components count as literals.
        if (selected->is<ir::Constant>() && !context.isEs())
            selected->precision = ir::Precision::None;
        return selected;
    }
    if (count == 1)
        return base;
    Expr* repeated = context.ast.construct(context.types.vector(base->type->scalar, count), {&base, 1}, loc);
    inheritPrecision(repeated, {&base, 1});
    return repeated;
}

/// A matrix's share for one invocation is known once the pipeline is made.
Expr* cooperativeLength(Context& context, Expr* base, ir::SourceLoc loc) {
    Expr* length = context.ast.unary(ir::Op::ArrayLength, base, context.types.intType(), loc);
    if (!context.current.function) {
        length->flags.add(ir::ExprFlag::SpecConstant);
        length->storage = ir::Storage::Const;
    }
    return length;
}

Expr* lengthOf(Context& context, Expr* base, const Type* result, ir::SourceLoc loc) {
    const Type* type = base->type;
    if (Expr* size = isParameterizedVector(type) ? type->parameters[0].value : type->sizeExpression) {
        Expr* length = context.ast.convert(size, result);
        if (length != size)
            length->flags.add(ir::ExprFlag::Implicit);
        return length;
    }
    if (isCooperative(type))
        return cooperativeLength(context, base, loc);
    if (!type->isUnsizedArray())
        return context.ast.constant(result->scalar, ir::Scalar::ofUint(type->arraySize()), loc);
    if (!type->implicitSize->isRuntime || base->storage != ir::Storage::Buffer || !ir::rootVariable(base))
        return context.fail(GlslLengthUnknown, loc);
    return context.ast.unary(ir::Op::ArrayLength, base, result, loc);
}

} // namespace

Expr* checkIndex(Context& context, Syntax syntax) {
    const ir::SourceLoc loc = syntax.loc();
    Expr* base = checkExpression(context, syntax.child(0));
    Expr* index = checkValue(context, syntax.child(1));
    const Type* type = base->type;
    if (base->isError() || index->isError())
        return context.ast.invalid(loc);
    const bool isWide = ir::bitsOf(index->type->scalar) == 64;
    if (!index->type->isScalar() || !ir::isInteger(index->type->scalar) || (isWide && !context.allows(wideIndexing)))
        return context.fail(GlslIndexNotInteger, loc, index->type);
    if (type->isReference())
        return referenceArithmetic(context, ir::Op::Add, base, index, loc);
    if (!type->isArray() && !type->isVector() && !type->isMatrix() && !isCooperative(type))
        return context.fail(GlslNotIndexable, loc, type);
    if (type->isVector() && !requireArithmetic(context, type, loc, "indexing a vector"))
        return context.ast.invalid(loc);
    if (const auto position = ir::constantInteger(index); position && !isInRange(context, type, *position))
        return context.fail(GlslIndexOutOfRange, loc, *position, type);
    if (type->isArray())
        noteArrayIndex(context, base, index, loc);
    checkIndexLimits(context, base, index, loc);
    if (context.promotesIndices && type->isArray() && index->type->scalar == ir::ScalarKind::Uint)
        index = context.ast.convert(index, ir::ScalarKind::Uint64);
    return context.ast.index(base, index, loc);
}

Expr* checkMember(Context& context, Syntax syntax) {
    const ir::SourceLoc loc = syntax.loc();
    Expr* base = checkExpression(context, syntax.child(0));
    if (base->type->isScalarOrVector())
        return swizzle(context, base, syntax.name(), loc);
    const Type* owner = base->type->isReference() ? base->type->element : base->type;
    const int index = owner->isStruct() ? owner->structure->find(syntax.name()) : -1;
    if (index < 0 || owner->structure->members[index].isHidden)
        return reportNoMember(context, owner, syntax.name(), loc);
    noteMemberUse(context, owner->structure->members[index], loc);
    return context.ast.member(base, static_cast<uint32_t>(index), loc);
}

Expr* checkMethodCall(Context& context, Syntax call) {
    const auto [method, arguments] = call.parts<2>();
    const ir::SourceLoc loc = method.loc();
    Expr* base = checkExpression(context, method.child(0));
    const Type* type = base->type;
    if (base->isError())
        return base;
    const bool isWide = method.name() == "length64" && type->isArray();
    if ((method.name() != "length" && !isWide) || arguments.size() != 0 ||
        !(type->isArray() || type->isVector() || type->isMatrix() || isCooperative(type)))
        return context.fail(GlslBadMethodCall, loc);
    if (!isCooperative(type) &&
        !context.require(type->isArray() ? gates::arrayValues : lengthOfVector, loc, "'length()' of this type"))
        return context.ast.invalid(loc);
    if (isWide && !context.require(wideIndexing, loc, "'length64()'"))
        return context.ast.invalid(loc);
    return lengthOf(context, base, context.types.scalar(isWide ? ir::ScalarKind::Int64 : ir::ScalarKind::Int), loc);
}

} // namespace kiln::front::glsl
