// GLSL 4.60 section 5.4.
#include "GLSL/Declarations/Types.h"
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Expressions/Overloads.h"
#include "GLSL/Extensions/TypeGates.h"

namespace kiln::front::glsl {
namespace {

using ir::Expr;
using ir::ScalarKind;
using ir::Type;

KILN_ERROR(GlslNotConstructible, "a value of type '{}' cannot be constructed");
KILN_NOTE(GlslLegacyTextureCall, "for Vulkan, '{}' is a type; sample with 'texture'");
KILN_ERROR(GlslCannotConstructFrom, "cannot construct '{}' from '{}'");
KILN_ERROR(GlslConstructorCount, "too {} {} to construct '{}': it takes {}, not {}");
KILN_ERROR(GlslMatrixAmongArguments, "a matrix that constructs a matrix must be the only argument");
KILN_ERROR(GlslSamplerConstructor,
           "'{}' is constructed from a texture of the same kind and a 'sampler' or 'samplerShadow'");

constexpr Gate matrixFromMatrix = since(120, 100);

/// One use of a constructor.
struct Construction {
    Context& context;
    const Type* type;
    std::span<Expr*> arguments;
    ir::SourceLoc loc;
    ir::SourceLoc closingLoc;

    Expr* wrongCount(std::string_view what, size_t wanted, size_t given) const {
        return context.fail(GlslConstructorCount, arguments.size() > wanted ? arguments[wanted]->loc : loc,
                            given < wanted ? "few" : "many", what, type, wanted, given);
    }
    Expr* wrongArgument(const Expr* argument) const {
        return context.fail(GlslCannotConstructFrom, loc, type, argument->type);
    }
    Expr* build() const { return context.ast.construct(type, arguments, closingLoc); }
};

/// A conversion that is left to run time even for a constant, since a type that may only be stored has no constants.
Expr* convertUnfolded(Context& context, Expr* operand, ScalarKind kind) {
    auto* conversion = context.ast.expr<ir::Convert>(context.types.withScalar(operand->type, kind), operand->loc);
    conversion->operand = operand;
    return conversion;
}

Expr* convertExplicitly(Context& context, Expr* operand, ScalarKind kind) {
    const ScalarKind from = operand->type->scalar;
    if (from == kind)
        return operand;
    // The storage extensions convert only to and from the 32-bit type of the same class.
    const auto wide = [](ScalarKind narrow) { return ir::scalarKindOf(ir::classOf(narrow), 32); };
    if (!hasArithmetic(context, from) && ir::classOf(from) != ir::classOf(kind))
        return convertExplicitly(context, convertExplicitly(context, operand, wide(from)), kind);
    if (!hasArithmetic(context, kind))
        return convertUnfolded(
            context, ir::classOf(from) == ir::classOf(kind) ? operand : convertExplicitly(context, operand, wide(kind)),
            kind);
    Expr* converted = context.ast.convert(operand, kind);
    inheritPrecision(converted, {&operand, 1});
    return converted;
}

void dropSpecialization(Expr* expr) {
    if (expr->has(ir::ExprFlag::SpecConstant)) {
        expr->flags.remove(ir::ExprFlag::SpecConstant);
        expr->storage = ir::Storage::Temporary;
    }
}

/// Constants of any type can be put together from specialization constants; within functions it is done at run time.
Expr* specializeAtGlobalScope(const Construction& call, Expr* result) {
    const Context& context = call.context;
    const bool isWanted =
        !context.current.function || context.features.enabled(Extension::EXT_spec_constant_composites);
    const auto isWhole = [&](const Expr* argument) {
        return ir::isConstantExpression(argument) && (!call.type->isBasic() || !argument->type->isMatrix());
    };
    if (isWanted && result->is<ir::Construct>() && std::all_of(call.arguments.begin(), call.arguments.end(), isWhole)) {
        result->flags.add(ir::ExprFlag::SpecConstant);
        result->storage = ir::Storage::Const;
    }
    return result;
}

/// Null if the arguments have the right number of components.
Expr* checkComponentCount(const Construction& call) {
    const uint32_t wanted = call.type->componentCount();
    const Type* first = call.arguments[0]->type;
    size_t given = 0;
    size_t givenBeforeLast = 0;
    for (const Expr* argument : call.arguments) {
        if (!argument->type->isBasic() && !isLongVector(argument->type))
            return call.wrongArgument(argument);
        if (call.type->isMatrix() && argument->type->isMatrix() && call.arguments.size() > 1)
            return call.context.fail(GlslMatrixAmongArguments, call.loc);
        givenBeforeLast = std::exchange(given, given + argument->type->componentCount());
    }
    if (hasSpecializedCount(call.type))
        return nullptr;
    if (call.type->isMatrix() && first->isMatrix())
        return call.context.require(matrixFromMatrix, call.loc, "constructing a matrix from a matrix")
                   ? nullptr
                   : call.context.ast.invalid(call.loc);
    return givenBeforeLast >= wanted || (given != 1 && given < wanted) ? call.wrongCount("components", wanted, given)
                                                                       : nullptr;
}

Expr* constructBasic(const Construction& call) {
    Context& context = call.context;
    if (Expr* failure = checkComponentCount(call))
        return failure;
    const ScalarKind kind = call.type->scalar;
    const bool isSingle = call.arguments.size() == 1;
    if (isSingle && call.type->isScalar() && isLongVector(call.arguments[0]->type))
        return convertExplicitly(context, context.ast.index(call.arguments[0], 0U, call.loc), kind);
    const Type* first = call.arguments[0]->type;
    const bool keepsShape = isSingle && context.types.withScalar(first, kind) == call.type;
    if (!keepsShape && !hasArithmetic(context, kind)) {
        // Such a vector can't be put together, so it is made wide and then narrowed.
        Construction wide = call;
        wide.type = context.types.withScalar(call.type, ir::scalarKindOf(ir::classOf(kind), 32));
        return convertExplicitly(context, constructBasic(wide), kind);
    }
    if (isSingle && first->isMatrix() && !call.type->isMatrix() && first->scalar != kind) {
        Expr* components =
            context.ast.construct(context.types.withScalar(call.type, first->scalar), call.arguments, call.closingLoc);
        return context.ast.convert(components, call.type);
    }

    bool mixesClasses = false;
    for (Expr*& argument : call.arguments) {
        mixesClasses |= ir::isFloat(argument->type->scalar) != ir::isFloat(kind);
        if (argument->type->isMatrix() && !ir::isFloat(kind)) { // there are no integer matrices
            const uint32_t count = std::min(argument->type->componentCount(), 4U);
            argument = context.ast.construct(context.types.vector(argument->type->scalar, count), {&argument, 1},
                                             call.closingLoc);
        }
        argument = convertExplicitly(context, argument, kind);
    }
    if (keepsShape && first != call.type)
        return call.arguments[0];
    Expr* result = call.build();
    if (mixesClasses)
        dropSpecialization(result);
    if (isSingle || result->is<ir::Constant>())
        noteHighOperands(result, call.arguments);
    else
        unifyPrecision(result, call.arguments);
    return specializeAtGlobalScope(call, result);
}

Expr* constructStruct(const Construction& call) {
    const auto members = call.type->members();
    if (call.arguments.size() != members.size())
        return call.wrongCount("arguments", members.size(), call.arguments.size());
    for (size_t index = 0; index < members.size(); ++index)
        call.arguments[index] = convertOrFail(call.context, call.arguments[index], members[index].type, call.loc,
                                              "initialize a member of type");
    return specializeAtGlobalScope(call, call.build());
}

Expr* constructArray(Construction call) {
    ir::TypeTable& types = call.context.types;
    const Type* element = withSizesOf(types, call.type->element, call.arguments[0]->type);
    if (!call.type->isUnsizedArray() && call.type->arraySize() != call.arguments.size())
        return call.wrongCount("elements", call.type->arraySize(), call.arguments.size());
    call.type = types.array(element, static_cast<uint32_t>(call.arguments.size()));
    for (Expr*& argument : call.arguments)
        argument = convertOrFail(call.context, argument, element, call.loc, "initialize an element of type");
    Expr* result = call.build();
    if (!result->is<ir::Constant>())
        unifyPrecision(result, call.arguments);
    return specializeAtGlobalScope(call, result);
}

Expr* constructImage(const Construction& call) {
    Context& context = call.context;
    const Type* first = call.arguments[0]->type;
    if (call.arguments.size() == 1 && context.features.enabled(Extension::ARB_bindless_texture) && first->isVector() &&
        first->count == 2 && ir::isInteger(first->scalar))
        return call.build();
    if (call.type->image.usage != ir::ImageUsage::Combined || !context.features.isVulkan()) {
        context.diagnostics.report(GlslNotConstructible, call.loc, call.type);
        if (call.type->image.usage == ir::ImageUsage::Texture && first->isImage())
            context.diagnostics.report(GlslLegacyTextureCall, call.loc, call.type);
        return context.ast.invalid(call.loc);
    }
    ir::ImageInfo texture = call.type->image;
    texture.usage = ir::ImageUsage::Texture;
    texture.isShadow = false;
    if (call.arguments.size() != 2 || first != context.types.image(call.type->element, texture) ||
        call.arguments[1]->type->kind != ir::TypeKind::Sampler)
        return context.fail(GlslSamplerConstructor, call.loc, call.type);
    return call.build();
}

bool isAddress(const Type* type) {
    return type->isScalar() ? type->scalar == ScalarKind::Uint64
                            : type->isVector() && type->scalar == ScalarKind::Uint && type->count == 2;
}

/// References, acceleration structures and bindless samplers, to and from the integers that stand for them.
Expr* convertHandle(const Construction& call) {
    Context& context = call.context;
    Expr* argument = call.arguments[0];
    const Type* from = argument->type;
    if (call.arguments.size() != 1)
        return call.wrongCount("arguments", 1, call.arguments.size());
    if (from->isImage() && call.type->isVector() && context.features.enabled(Extension::ARB_bindless_texture))
        return call.build();
    const bool fits = from->isReference() ? call.type->isReference() || isAddress(call.type) : isAddress(from);
    if (!fits)
        return call.wrongArgument(argument);
    const bool isReference = from->isReference() || call.type->isReference();
    if (isReference && (from->isVector() || call.type->isVector()))
        context.require(with({Extension::EXT_buffer_reference_uvec2}), call.loc,
                        "converting between a reference and 'uvec2'");
    if (argument->is<ir::Constant>() && isReference && !from->isVector() && !call.type->isVector())
        return context.ast.convert(argument, call.type);
    auto* conversion = context.ast.expr<ir::Convert>(call.type, call.closingLoc);
    conversion->operand = argument;
    return conversion;
}

Expr* constructCooperativeMatrix(const Construction& call) {
    Context& context = call.context;
    Expr*& argument = call.arguments[0];
    const Type* from = argument->type;
    if (call.arguments.size() != 1)
        return call.wrongCount("arguments", 1, call.arguments.size());
    if (from->isCooperativeMatrix()) {
        const bool changesUse =
            from->variant == call.type->variant && context.features.enabled(Extension::NV_cooperative_matrix2);
        if (context.types.withScalar(from, call.type->scalar) != call.type && !changesUse)
            return call.wrongArgument(argument);
        return context.ast.convert(argument, call.type);
    }
    if (!from->isScalar())
        return call.wrongArgument(argument);
    argument = convertExplicitly(context, argument, call.type->scalar);
    if (const auto* value = argument->as<ir::Constant>())
        return context.ast.constant(call.type, value->values, call.closingLoc);
    return specializeAtGlobalScope(call, call.build());
}

Expr* constructParameterizedVector(const Construction& call) {
    Context& context = call.context;
    const Type* first = call.arguments[0]->type;
    if (call.arguments.size() == 1 && isParameterizedVector(first) && ir::sameParameters(*first, *call.type)) {
        call.arguments[0] = convertExplicitly(context, call.arguments[0], call.type->scalar);
        return first->variant == call.type->variant ? call.arguments[0] : call.build();
    }
    if (Expr* failure = checkComponentCount(call))
        return failure;
    for (Expr*& argument : call.arguments)
        argument = convertExplicitly(context, argument, call.type->scalar);
    return specializeAtGlobalScope(call, call.build());
}

} // namespace

const Type* withSizesOf(ir::TypeTable& types, const Type* pattern, const Type* sized) {
    if (!pattern->isArray() || !sized->isArray())
        return pattern;
    const Type* element = withSizesOf(types, pattern->element, sized->element);
    return types.withElement(pattern->isUnsizedArray() && !sized->isUnsizedArray() ? sized : pattern, element);
}

Expr* construct(Context& context, const Type* type, std::span<Expr*> arguments, ir::SourceLoc loc,
                ir::SourceLoc closingLoc) {
    const Construction call{context, type, arguments, loc, closingLoc};
    if (type->isError() ||
        std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) { return argument->isError(); }))
        return context.ast.invalid(loc);
    if (arguments.empty())
        return call.wrongCount("arguments", 1, 0);
    const Type* first = arguments[0]->type;
    if (type->isImage())
        return constructImage(call);
    if (type->isReference() || type->kind == ir::TypeKind::AccelerationStructure ||
        (type->isBasic() && (first->isReference() || first->isImage())))
        return convertHandle(call);
    if (type->isBasic())
        return constructBasic(call);
    if (type->isCooperativeMatrix())
        return constructCooperativeMatrix(call);
    if (isParameterizedVector(type))
        return constructParameterizedVector(call);
    const bool holdsHandles = type->containsOpaque() && !context.features.enabled(Extension::ARB_bindless_texture);
    if (!type->isAggregate() || type->withoutArrays()->isBlock() || type->withoutArrays()->isVoid() || holdsHandles)
        return context.fail(GlslNotConstructible, loc, type);
    if (!requireArithmetic(context, type, loc, "a constructor"))
        return context.ast.invalid(loc);
    return type->isArray() ? constructArray(call) : constructStruct(call);
}

Expr* markNonUniform(Context& context, std::span<Expr*> arguments, ir::SourceLoc loc) {
    if (arguments.size() != 1)
        return context.fail(GlslConstructorCount, loc, arguments.empty() ? "few" : "many", "arguments", "nonuniformEXT",
                            1, arguments.size());
    Expr* copy = context.ast.unary(ir::Op::Copy, arguments[0], arguments[0]->type, loc);
    copy->flags.add(ir::ExprFlag::NonUniform);
    copy->precision = arguments[0]->precision;
    return copy;
}

Expr* checkConstruct(Context& context, Syntax syntax) {
    const auto [typeSyntax, argumentList] = syntax.parts<2>();
    const Type* type = resolveType(context, typeSyntax);
    if (type->isArray())
        context.require(gates::arrayValues, syntax.loc(), "an array constructor");
    ScratchList<Expr*> arguments(context.expressionStack);
    for (const Syntax argument : argumentList)
        arguments.push(checkValue(context, argument));
    const bool isConversion = argumentList.size() == 1 && !type->isAggregate(); // it stays on its operand's line
    Expr* result = construct(context, type, arguments.span(), syntax.loc(),
                             isConversion ? arguments.span()[0]->loc : syntax.closingLoc());
    if (context.scopes.atGlobalScope() && result->is<ir::Construct>() && result->storage == ir::Storage::Temporary)
        result->storage = ir::Storage::Global;
    return result;
}

} // namespace kiln::front::glsl
