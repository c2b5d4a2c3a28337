#include "HLSL/Declarations/Variables.h"

#include "Check/Lookup.h"
#include "HLSL/Declarations/Records.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Interface/Interface.h"
#include "HLSL/Names.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(BadVariableType, "{} '{}' cannot have type '{}'");
KILN_ERROR(ModifierNotAllowed, "'{}' is not allowed on {}");
KILN_ERROR(ArrayNeedsSize, "the array '{}' needs a size or an initializer");
KILN_ERROR(NoSuchStaticMember, "'{}' does not match a static member that has no value yet");
KILN_WARNING(GroupSharedInitializer, "ignored-attributes",
             "the initializer of the groupshared variable '{}' is ignored");
KILN_WARNING(ForRedefinition, "for-redefinition",
             "'{}' hides a variable of the same scope; before HLSL 2021 a loop's variable outlives the loop");

KILN_ERROR(CannotDeduceType,
           "the type of '{}' cannot be deduced: 'auto' needs a plain name and one initializing expression");
KILN_WARNING(EffectObjectIgnored, "effects-syntax", "ignoring this '{}', which only the effects framework reads");

constexpr auto effectObjectTypes = std::to_array<std::string_view>(
    {"texture", "Texture", "BlendState", "DepthStencilState", "DepthStencilView", "RasterizerState", "RenderTargetView",
     "VertexShader", "HullShader", "DomainShader", "GeometryShader", "PixelShader", "ComputeShader"});

/// One declarator, with what stands before it.
struct Declared {
    Name name;
    const Type* type;
    SourceLoc loc;
    const Annotations& annotations;
    Syntax initializer;
    Expr* deducedFrom = nullptr; ///< the initializer of an `auto` variable, checked

    bool has(Modifiers any) const { return annotations.has(any); }
};

void rejectModifiers(Context& context, const Declared& declared, std::initializer_list<Modifier> rejected,
                     const char* place) {
    for (const Modifier modifier : rejected)
        if (declared.has(modifier))
            context.diagnostics.report(ModifierNotAllowed, declared.loc, spelling(modifier), place);
}

Symbol symbolOf(Name name, Variable* variable) {
    return {.kind = SymbolKind::Variable, .name = name, .loc = variable->loc, .variable = variable};
}

/// Null if there is none.
Expr* checkValue(Context& context, const Declared& declared) {
    if (declared.deducedFrom)
        return declared.deducedFrom;
    return declared.initializer ? checkInitializer(context, declared.initializer, declared.type) : nullptr;
}

/// Gives the variable its value. That is the assignment to run, or null if the variable is a compile-time constant.
Expr* initialize(Context& context, Variable& variable, Expr* value) {
    if (variable.type->isUnsizedArray())
        variable.type = value ? value->type : context.fail(ArrayNeedsSize, variable.loc, variable.name)->type;
    if (!value)
        return nullptr;
    const bool isConst = annotationsOf(variable).has(Modifier::Const);
    if (isConst && value->isError())
        variable.type = value->type;
    const bool isKnown = value->is<Constant>() || value->is<StringLiteral>() || value->has(ExprFlag::SpecConstant);
    if (isKnown && (isConst || value->is<StringLiteral>()) && !variable.has(VariableFlag::Used)) {
        variable.qualifiers.storage = Storage::Const;
        variable.qualifiers.flags.set(Qualifier::SpecConstant, value->has(ExprFlag::SpecConstant));
        variable.value = value;
        return nullptr;
    }
    Expr* target = context.ast.reference(&variable, variable.loc);
    return context.ast.assign(target, value, variable.loc);
}

/// Before HLSL 2021 two loops in one block may declare the same variable.
void declareLocalName(Context& context, const Declared& declared, Variable* variable) {
    Symbol symbol = symbolOf(declared.name, variable);
    if (!context.statementRules.forVariableOutlivesLoop) {
        declareUnique(context, symbol);
        return;
    }
    if (context.current.inForInitializer)
        symbol.detail = context.arena.make<Entity>(Entity::Kind::LoopVariable);
    const Symbol* previous = context.scopes.findIn(context.scopes.current(), declared.name);
    if (previous && (symbol.detail || entityOf(previous, Entity::Kind::LoopVariable))) {
        if (!symbol.detail || !previous->detail)
            context.diagnostics.report(ForRedefinition, declared.loc, declared.name);
        context.scopes.declare(symbol);
    } else {
        declareUnique(context, symbol);
    }
}

Expr* declareLocal(Context& context, const Declared& declared) {
    rejectModifiers(context, declared, {Modifier::GroupShared, Modifier::Extern, Modifier::In, Modifier::Out},
                    "a local variable");
    Variable* variable =
        makeVariable(context, declared.name, declared.type, Storage::Temporary, declared.annotations, declared.loc);
    // As in C++ the initializer sees the new variable, but in glslang it sees what the name meant before.
    const bool seesItself = !context.hlsl.lenient && !declared.type->isUnsizedArray();
    if (seesItself)
        declareLocalName(context, declared, variable);
    Expr* value = checkValue(context, declared);
    if (!seesItself)
        declareLocalName(context, declared, variable);
    return initialize(context, *variable, value);
}

/// Without an initializer a static is zero.
Variable* makeStatic(Context& context, const Declared& declared) {
    const Storage storage = declared.has(Modifier::GroupShared) ? Storage::Shared : Storage::Global;
    if (storage == Storage::Shared && declared.type->containsOpaque())
        context.diagnostics.report(BadVariableType, declared.loc, "groupshared variable", declared.name, declared.type);
    const Name name = context.current.function ? declared.name : qualifiedName(context, declared.name);
    Variable* variable = makeVariable(context, name, declared.type, storage, declared.annotations, declared.loc);
    variable->flags.add(VariableFlag::AtGlobalScope);
    if (variable->qualifiers.storage == Storage::Global && !declared.initializer && !declared.type->containsOpaque())
        variable->qualifiers.flags.add(Qualifier::NullInitialized);
    context.unit.globals.push(context.arena, variable);
    return variable;
}

Expr* declareStatic(Context& context, const Declared& declared) {
    Expr* value = checkValue(context, declared);
    Variable* variable = makeStatic(context, declared);
    declareUnique(context, symbolOf(declared.name, variable));
    if (value && declared.has(Modifier::GroupShared)) {
        context.diagnostics.report(GroupSharedInitializer, declared.loc, declared.name);
        variable->type = value->type;
        return nullptr;
    }
    return initialize(context, *variable, value);
}

/// A static local is initialized when control first reaches it; with a constant value, that may as well be at the
/// start.
Node* declareStaticLocal(Context& context, const Declared& declared) {
    Expr* assignment = declareStatic(context, declared);
    if (!assignment || assignment->isError())
        return nullptr;
    AstBuilder& ast = context.ast;
    const SourceLoc loc = declared.loc;
    if (assignment->to<Assign>().value->is<Constant>()) {
        context.unit.nodes.push(context.arena, ast.sequence(std::array<Node*, 1>{assignment}, loc));
        return nullptr;
    }
    Variable* isDone =
        ast.variable(context.names.intern("@initialized"), context.types.boolType(), Storage::Global, loc);
    isDone->flags.add({VariableFlag::Implicit, VariableFlag::AtGlobalScope});
    isDone->qualifiers.flags.add(Qualifier::NullInitialized);
    context.unit.globals.push(context.arena, isDone);
    const std::array<Node*, 2> once{assignment,
                                    ast.assign(ast.reference(isDone, loc), ast.boolConstant(true, loc), loc)};
    return ast.ifStatement(ast.unary(Op::LogicalNot, ast.reference(isDone, loc), isDone->type, loc),
                           ast.sequence(once, loc), nullptr, loc);
}

/// `const int S::count = 3;`
Expr* defineStaticMember(Context& context, const Declared& declared, Syntax scope) {
    Scope* named = resolveScope(context, scope).scope;
    if (!named)
        return nullptr;
    const Symbol* symbol = context.scopes.findIn(named, declared.name);
    Variable* variable = symbol ? symbol->variable : nullptr;
    const bool matches = variable && (sameType(variable->type, declared.type) || variable->type->isUnsizedArray() ||
                                      declared.type->isUnsizedArray());
    const bool hasValue =
        matches && !variable->qualifiers.has(Qualifier::NullInitialized) && !variable->type->containsOpaque();
    if (!matches || (hasValue && declared.initializer))
        return context.fail(NoSuchStaticMember, declared.loc, declared.name);
    const ScopeSwitch inside(context, scopeWithMembersOf(context, named));
    if (!declared.initializer)
        return nullptr;
    variable->qualifiers.flags.remove(Qualifier::NullInitialized);
    return initialize(context, *variable, checkInitializer(context, declared.initializer, variable->type));
}

void declareUniform(Context& context, const Declared& declared) {
    Expr* value = checkValue(context, declared);
    const Type* type = value && declared.type->isUnsizedArray() ? value->type : declared.type;
    Expr* meaning = type->isError()
                        ? context.ast.invalid(declared.loc)
                        : declareExternal(context, {declared.name, type, declared.loc, &declared.annotations, value});
    declareEntity(context, {.kind = SymbolKind::Other, .name = declared.name, .loc = declared.loc},
                  {.kind = Entity::Kind::External, .external = meaning});
}

bool isPrivateGlobal(const Context& context, const Declared& declared) {
    if (declared.has({Modifier::Static, Modifier::GroupShared}) || declared.type->kind == TypeKind::String)
        return true;
    // To DXC this is a uniform whose default the application may apply; to glslang it is a constant.
    return context.hlsl.lenient && declared.has(Modifier::Const) && declared.initializer &&
           declared.annotations.attributes.empty();
}

Node* declareOne(Context& context, const Declared& declared, Syntax declarator) {
    if (const Syntax scope = declarator.child(3))
        return defineStaticMember(context, declared, scope);
    if (context.openRecord && !declared.has(Modifier::Static)) {
        rejectModifiers(context, declared, {Modifier::GroupShared, Modifier::Extern}, "a field");
        declareField(context, declarator, declared.type, declared.annotations);
        return nullptr;
    }
    if (context.current.function)
        return declared.has(Modifier::Static) ? declareStaticLocal(context, declared) : declareLocal(context, declared);
    rejectModifiers(context, declared, {Modifier::In, Modifier::Out}, "a global variable");
    if (isPrivateGlobal(context, declared))
        return declareStatic(context, declared);
    declareUniform(context, declared);
    return nullptr;
}

/// Whether a declaration's type is one of `words`, which the source may also declare as anything else.
bool hasTypeAmong(const Context& context, Syntax type, std::span<const std::string_view> words) {
    const Syntax name = type.child(1);
    return name.is(SyntaxKind::TypeName) && !name.child(0) && std::ranges::count(words, name.name().text()) != 0 &&
           !context.scopes.find(name.name());
}

Expr* checkDeducingInitializer(Context& context, Syntax declarator) {
    const auto [sizes, initializer] = declarator.parts<2>();
    if (sizes || !initializer || initializer.is(SyntaxKind::InitList))
        return context.fail(CannotDeduceType, declarator.loc(), declarator.name());
    return resolveLiteral(context, checkExpression(context, initializer));
}

} // namespace

Variable* makeVariable(Context& context, Name name, const Type* type, Storage storage, const Annotations& annotations,
                       SourceLoc loc) {
    Variable* variable = context.ast.variable(name, type, storage, loc);
    variable->detail = const_cast<Annotations*>(&annotations);
    variable->qualifiers.flags.set(Qualifier::Precise, annotations.has(Modifier::Precise));
    applyAttributes(context, *variable, annotations);
    return variable;
}

Node* declareVariables(Context& context, Syntax declaration) {
    const auto [attributeList, typeSyntax, declarators] = declaration.parts<3>();
    if (!context.current.function && !context.openRecord && hasTypeAmong(context, typeSyntax, effectObjectTypes)) {
        context.diagnostics.report(EffectObjectIgnored, typeSyntax.child(1).loc(), typeSyntax.child(1).name());
        return nullptr;
    }
    const bool isDeduced = hasTypeAmong(context, typeSyntax, std::array{std::string_view("auto")});
    const DeclaredType common = isDeduced ? DeclaredType{nullptr, readModifiers(context, typeSyntax.child(0))}
                                          : resolveType(context, typeSyntax);
    const std::span<const Attribute> attributes = readAttributes(context, attributeList);
    ScratchList initializations(context.statementStack);
    for (const Syntax declarator : declarators) {
        const auto [sizes, initializer, annotations] = declarator.parts<3>();
        Expr* value = isDeduced ? checkDeducingInitializer(context, declarator) : nullptr;
        const Type* type =
            value ? value->type
                  : applyArraySizes(context, requireComplete(context, common.type, declarator.loc()), sizes);
        if (type->isVoid() || (type->isArray() && type->element->isUnsizedArray()))
            type = context
                       .fail(BadVariableType, declarator.loc(), context.openRecord ? "field" : "variable",
                             declarator.name(), type)
                       ->type;
        const Declared declared{declarator.name(), type,
                                declarator.loc(),  readAnnotations(context, common.modifiers, attributes, annotations),
                                initializer,       value};
        if (Node* initialization = declareOne(context, declared, declarator))
            initializations.push(initialization);
    }
    if (initializations.empty())
        return nullptr;
    Sequence* sequence = context.ast.sequence(initializations.span(), initializations.span()[0]->loc);
    if (context.current.function)
        return sequence;
    context.unit.nodes.push(context.arena, sequence);
    return nullptr;
}

} // namespace kiln::front::hlsl
