// GLSL 4.60 section 4.1.11.
#include "GLSL/Expressions/Operations.h"

namespace kiln::front::glsl {
namespace {

using ir::Expr;
using ir::Type;

KILN_ERROR(GlslListForScalar, "a value of type '{}' cannot be initialized with a list");
KILN_ERROR(GlslUnsizedInitializer, "an array without a size cannot be an initializer");
KILN_ERROR(GlslListLength, "this list initializes '{}' and needs {} elements, not {}");

constexpr Gate initializerLists = since(420, never).orWith({Extension::ARB_shading_language_420pack}, 110, never);

Expr* checkList(Context& context, Syntax list, const Type* type, ir::Storage storage, ir::SourceLoc declaredAt) {
    const ir::SourceLoc loc = list.loc();
    const ir::NestingGuard guard(context.compilation, loc);
    if (!type->isAggregate() && !type->isVector() && !type->isMatrix())
        return context.fail(GlslListForScalar, loc, type);
    const size_t wanted = type->isStruct() ? type->members().size() : type->arraySize();
    if (list.size() == 0 || (list.size() != wanted && !type->isUnsizedArray()))
        return context.fail(GlslListLength, loc, type, std::max<size_t>(wanted, 1), list.size());

    ScratchList<Expr*> elements(context.expressionStack);
    for (uint32_t index = 0; index < list.size(); ++index) {
        const Syntax element = list.child(index);
        const Type* elementType = type->isStruct() ? type->members()[index].type : type->element;
        const ir::Storage elementStorage = type->isStruct() ? type->members()[index].qualifiers.storage : storage;
        elements.push(element.is(SyntaxKind::InitList)
                          ? checkList(context, element, elementType, elementStorage, declaredAt)
                          : checkInitializer(context, element, elementType, declaredAt));
    }
    Expr* result = construct(context, type, elements.span(), loc, declaredAt);
    if (result->storage == ir::Storage::Temporary)
        result->storage = storage;
    return result;
}

} // namespace

Expr* checkInitializer(Context& context, Syntax initializer, const Type* type, ir::SourceLoc declaredAt) {
    if (initializer.is(SyntaxKind::InitList)) {
        context.require(initializerLists, initializer.loc(), "an initializer list");
        return checkList(context, initializer, type, ir::Storage::Temporary, declaredAt);
    }
    Expr* value = checkValue(context, initializer);
    if (value->type->isUnsizedArray())
        return context.fail(GlslUnsizedInitializer, initializer.beginLoc());
    return convertOrFail(context, value, withSizesOf(context.types, type, value->type), initializer.beginLoc(),
                         "initialize");
}

Expr* makeInitialization(Context& context, ir::Variable* variable, Expr* value, ir::SourceLoc loc) {
    Expr* target = context.ast.reference(variable, loc);
    Expr* assignment = context.ast.assign(target, value, loc);
    unifyPrecision(assignment, std::array{target, value});
    return assignment;
}

} // namespace kiln::front::glsl
