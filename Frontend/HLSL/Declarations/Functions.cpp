#include "HLSL/Declarations/Functions.h"

#include "Ast/Mangle.h"
#include "Ast/Walk.h"
#include "Check/Lookup.h"
#include "Check/Statements.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Declarations/Variables.h"
#include "HLSL/Interface/Interface.h"
#include "HLSL/Names.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(BadParameter, "parameter '{}' {}");
KILN_ERROR(OverloadedOnResultAlone, "'{}' differs from an earlier declaration only in its return type");
KILN_NOTE(EarlierDeclaration, "the earlier declaration is here");
KILN_ERROR(NoSuchMethodToDefine, "this definition of '{}' matches no declaration in '{}'");
KILN_ERROR(OperatorNotOverloadable, "'{}' cannot be overloaded{}");
KILN_WARNING(ControlReachesEnd, "return-type", "control can reach the end of '{}', which must return '{}'");
KILN_NOTE(InFunctionInstance, "in the instantiation of '{}' that is needed here");
KILN_ERROR(InstantiationTooDeep, "templates are instantiated more than {} deep");

constexpr size_t maxInstantiationDepth = 256;

Storage parameterStorage(Modifiers modifiers) {
    if (modifiers.has(Modifier::Out))
        return modifiers.has(Modifier::In) ? Storage::ParameterInOut : Storage::ParameterOut;
    return modifiers.has(Modifier::Const) ? Storage::ReadOnly : Storage::ParameterIn;
}

const char* problemOfParameter(const Type* type, Modifiers modifiers, bool lacksDefault) {
    if (type->isVoid())
        return "cannot have type 'void'";
    if (modifiers.hasAll({Modifier::Out, Modifier::Const}))
        return "cannot be both 'out' and 'const'";
    if (modifiers.has(Modifier::Static))
        return "cannot be 'static'";
    return lacksDefault ? "needs a default argument, as an earlier one has" : nullptr;
}

Variable* makeParameter(Context& context, Syntax parameter, bool followsDefault) {
    const auto [attributes, typeSyntax, declarator] = parameter.parts<3>();
    const DeclaredType declared = resolveType(context, typeSyntax);
    const Type* type = applyArraySizes(context, declared.type, declarator.child(0));
    const SourceLoc loc = declarator.loc() ? declarator.loc() : typeSyntax.loc();
    if (const char* problem = problemOfParameter(type, declared.modifiers, followsDefault && !declarator.child(1))) {
        context.diagnostics.report(BadParameter, loc, declarator.name(), problem);
        type = context.types.error();
    }
    const Annotations& annotations =
        readAnnotations(context, declared.modifiers, readAttributes(context, attributes), declarator.child(2));
    Variable* variable =
        makeVariable(context, declarator.name(), type, parameterStorage(declared.modifiers), annotations, loc);
    // What cannot be copied is passed as the caller's own.
    const bool isShared = declared.modifiers.has(Modifier::GroupShared);
    if (isShared || type->isUnsizedArray() || type->kind == TypeKind::RayQuery)
        variable->qualifiers.flags.add(Qualifier::ByReference);
    if (isShared)
        variable->qualifiers.storage = Storage::ParameterInOut;
    else if (type->isUnsizedArray() && variable->qualifiers.storage == Storage::ParameterIn)
        variable->qualifiers.storage = Storage::ReadOnly;
    return variable;
}

Variable* makeThis(Context& context, const FunctionInfo& info, SourceLoc loc) {
    const Annotations& annotations = readAnnotations(context, info.isConst ? Modifier::Const : Modifiers(), {}, {});
    Variable* self = makeVariable(context, context.names.intern("this"), info.owner->type, Storage::ParameterInOut,
                                  annotations, loc);
    self->qualifiers.flags.add(Qualifier::ByReference);
    self->flags.add(VariableFlag::Implicit);
    return self;
}

void checkOperatorName(Context& context, Syntax declaration) {
    const std::string_view name = declaration.name().text();
    if (!name.starts_with("operator") || name.size() == 8 || name.find_first_of("+-*/%&|^<>=!~[(,") != 8)
        return;
    // These would return a reference, which HLSL lacks.
    const std::string_view op = name.substr(8);
    const bool assigns =
        op == "++" || op == "--" || (op.ends_with('=') && op != "==" && op != "!=" && op != "<=" && op != ">=");
    if (assigns || !context.isAtLeast(2021))
        context.diagnostics.report(OperatorNotOverloadable, declaration.loc(), name,
                                   assigns ? "" : " before HLSL 2021");
}

Function* findSameSignature(const Context& context, const Scope* scope, Name name, const Function& function) {
    if (const Entity* entity = entityOf(context.scopes.findIn(scope, name), Entity::Kind::Overloads))
        for (const Overload& overload : entity->overloads)
            if (overload.function && infoOf(*overload.function).owner == infoOf(function).owner &&
                haveSameParameters(*overload.function, function))
                return overload.function;
    return nullptr;
}

void redeclare(Context& context, Function& earlier, Function& function) {
    FunctionInfo& info = infoOf(earlier);
    if (!sameType(earlier.returnType, function.returnType) && !earlier.returnType->isError() &&
        !function.returnType->isError())
        context.diagnostics.report(OverloadedOnResultAlone, function.loc, earlier.name)
            .report(EarlierDeclaration, earlier.loc);
    else if (infoOf(function).body && info.body && (info.isChecked || !info.isLazy))
        reportRedefinition(context, earlier.name, function.loc, earlier.loc);
    else if (infoOf(function).body)
        adoptDefinition(earlier, function);
}

/// `void S::f() {...}` and `void N::f() {...}`; gives the function that it defines, or null.
Function* declareOutOfLine(Context& context, Syntax declaration) {
    const NamedScope named = resolveScope(context, declaration.child(5));
    if (!named.scope)
        return nullptr;
    const ScopeSwitch inside(context, scopeWithMembersOf(context, named.scope));
    Function* function = makeFunction(context, declaration, named.record);
    Function* earlier = findSameSignature(context, named.scope, declaration.name(), *function);
    if (earlier)
        redeclare(context, *earlier, *function);
    else
        context.diagnostics.report(NoSuchMethodToDefine, declaration.loc(), declaration.name(), named.scope->name);
    return earlier;
}

Function* declareHere(Context& context, Syntax declaration) {
    Function* function = makeFunction(context, declaration, context.openRecord);
    Function* earlier = findSameSignature(context, context.scopes.current(), declaration.name(), *function);
    if (earlier)
        redeclare(context, *earlier, *function);
    else
        addOverload(context, declaration.name(), declaration.loc(), {function});
    return earlier ? earlier : function;
}

/// A statement with a mistake may have been meant as the `return`.
bool hasMistake(Node* body) {
    bool found = false;
    walk(body, [&found](const Node& node) { return !(found |= node.is<Invalid>()); });
    return found;
}

bool isNamespace(const Context& context, const Scope& scope) {
    const Symbol* symbol = context.scopes.findIn(scope.parent, scope.name);
    return symbol && symbol->inner == &scope;
}

void declareParameters(Context& context, const Function& function) {
    for (Variable* parameter : writtenParameters(function)) {
        parameter->type = requireComplete(context, parameter->type, parameter->loc);
        if (parameter->name)
            declareUnique(
                context,
                {.kind = SymbolKind::Variable, .name = parameter->name, .loc = parameter->loc, .variable = parameter});
    }
}

} // namespace

Function* makeFunction(Context& context, Syntax declaration, Record* owner) {
    const auto [attributes, resultSyntax, parameters, body, annotations, scope, arguments, trailing] =
        declaration.parts<8>();
    checkOperatorName(context, declaration);
    const DeclaredType result = resolveType(context, resultSyntax);
    Function* function =
        context.ast.function(qualifiedName(context, declaration.name()), result.type, declaration.loc());
    FunctionInfo& info = *context.arena.make<FunctionInfo>();
    function->detail = &info;
    function->returnQualifiers.flags.set(Qualifier::Precise, result.modifiers.has(Modifier::Precise));
    function->returnQualifiers.storage = owner ? Storage::Global : Storage::Temporary; // as the tree dump has it
    function->isExported = result.modifiers.has(Modifier::Export) && context.unit.stage == Stage::Library;
    info.annotations = &readAnnotations(context, result.modifiers, readAttributes(context, attributes), annotations);
    info.owner = owner;
    info.hasThis = owner && !result.modifiers.has(Modifier::Static);
    info.isConst = readModifiers(context, trailing).has(Modifier::Const);
    info.isLazy = owner && owner->isInTemplate;
    info.body = body;
    info.scope = info.defaultsScope = context.scopes.current();
    info.defaults = context.arena.array<Syntax>(parameters.size());

    function->parameters = context.arena.array<Variable*>(parameters.size() + (info.hasThis ? 1 : 0));
    if (info.hasThis)
        function->parameters[0] = makeThis(context, info, declaration.loc());
    for (uint32_t index = 0; index < parameters.size(); ++index) {
        writtenParameters(*function)[index] =
            makeParameter(context, parameters.child(index), index > 0 && info.defaults[index - 1]);
        info.defaults[index] = parameters.child(index).child(2).child(1);
    }
    function->mangledName = mangledName(context.compilation, *function);
    applyFunctionAttributes(context, *function, *info.annotations);
    return function;
}

void adoptDefinition(Function& function, const Function& definition) {
    FunctionInfo& info = infoOf(function);
    const FunctionInfo& defined = infoOf(definition);
    std::ranges::copy(writtenParameters(definition), writtenParameters(function).begin());
    function.loc = definition.loc;
    function.isNoInline |= definition.isNoInline;
    function.isExported |= definition.isExported;
    function.returnQualifiers.flags.add(definition.returnQualifiers.flags);
    info.body = defined.body;
    info.scope = defined.scope;
    if (defined.annotations->semantic || !defined.annotations->attributes.empty())
        info.annotations = defined.annotations;
    for (size_t index = 0; index < info.defaults.size(); ++index)
        if (!info.defaults[index])
            info.defaults[index] = defined.defaults[index];
}

bool haveSameParameters(const Function& left, const Function& right) {
    const auto isSame = [](const Variable* first, const Variable* second) {
        const Storage storage = first->qualifiers.storage;
        const bool isWritten = isWrittenParameter(storage) || isWrittenParameter(second->qualifiers.storage);
        const bool areUnsized = first->type->isUnsizedArray() && second->type->isUnsizedArray();
        return (areUnsized ? sameType(first->type->element, second->type->element)
                           : sameType(first->type, second->type)) &&
               (!isWritten || storage == second->qualifiers.storage);
    };
    return infoOf(left).isConst == infoOf(right).isConst &&
           std::ranges::equal(writtenParameters(left), writtenParameters(right), isSame);
}

void addOverload(Context& context, Name name, SourceLoc loc, Overload overload) {
    Symbol* symbol = context.scopes.findIn(context.scopes.current(), name);
    if (!entityOf(symbol, Entity::Kind::Overloads))
        symbol = declareEntity(context, {.kind = SymbolKind::Function, .name = name, .loc = loc},
                               {.kind = Entity::Kind::Overloads});
    ArenaList<Overload>& overloads = entityOf(symbol, Entity::Kind::Overloads)->overloads;
    // A method hides the one with its signature that `using` brings from a base.
    if (overload.function && context.openRecord) {
        for (Overload& other : overloads) {
            if (other.function && haveSameParameters(*other.function, *overload.function)) {
                other = infoOf(*overload.function).owner == context.openRecord ? overload : other;
                return;
            }
        }
    }
    overloads.push(context.arena, overload);
}

void declareFunction(Context& context, Syntax declaration) {
    // A prototype in a function declares a function of the namespace around it.
    Scope* scope = context.scopes.current();
    while (context.current.function && scope->parent && !isNamespace(context, *scope))
        scope = scope->parent;
    const ScopeSwitch around(context, scope);
    Function* function =
        declaration.child(5) ? declareOutOfLine(context, declaration) : declareHere(context, declaration);
    if (!function || !declaration.child(3) || infoOf(*function).isLazy)
        return;
    if (context.openRecord)
        context.openRecord->methodsToCheck.push(context.arena, function);
    else
        checkBody(context, *function);
}

void checkBody(Context& context, Function& function) {
    FunctionInfo& info = infoOf(function);
    if (!info.body || std::exchange(info.isChecked, true))
        return;
    function.isDefined = true;
    {
        const Detour detour(context, info.scope);
        const BlockScope parameters(context.scopes);
        function.returnType = requireComplete(context, function.returnType, function.loc);
        declareParameters(context, function);

        checkFunctionBody(context, function, info.body);
        // To DXC this is an error that -Wno-return-type turns off.
        if (!function.returnType->isVoid() && context.diagnostics.isEnabled(ControlReachesEnd) &&
            canComplete(function.body) && !hasMistake(function.body))
            context.diagnostics.reportAs(context.strictness(), ControlReachesEnd, info.body.closingLoc(), function.name,
                                         function.returnType);
    }
    auto* definition = context.ast.node<FunctionDefinition>(bodyLoc(function));
    definition->function = &function;
    context.unit.nodes.push(context.arena, definition);
    if (!info.owner && !info.isInstance)
        onFunctionDefined(context, function);
}

void wantBody(Context& context, Function& function, SourceLoc loc) {
    FunctionInfo& info = infoOf(function);
    if (!info.isLazy || std::exchange(info.isWanted, true))
        return;
    std::vector<Diagnostics::Activity>& activities = context.diagnostics.activities;
    if (activities.size() >= maxInstantiationDepth)
        context.diagnostics.fatal(InstantiationTooDeep, loc, maxInstantiationDepth);
    activities.push_back({&InFunctionInstance, loc, function.name});
    info.backtrace = context.arena.copy(activities);
    activities.pop_back();
    context.wantedBodies.push_back(&function);
}

void checkWantedBodies(Context& context) {
    std::vector<Function*> undefined;
    while (!context.wantedBodies.empty()) {
        Function* function = context.wantedBodies.back();
        context.wantedBodies.pop_back();
        const FunctionInfo& info = infoOf(*function);
        if (!info.body)
            undefined.push_back(function);
        context.diagnostics.activities.assign(info.backtrace.begin(), info.backtrace.end());
        checkBody(context, *function);
    }
    context.diagnostics.activities.clear();
    context.wantedBodies.insert(context.wantedBodies.end(), undefined.begin(), undefined.end());
}

const Annotations& annotationsOf(const Function& function) {
    return function.detail ? *infoOf(function).annotations : noAnnotations;
}

SourceLoc bodyLoc(const Function& function) { return function.detail ? infoOf(function).body.loc() : function.loc; }

std::vector<Function*> findFunctions(Context& context, Name name) {
    std::vector<Function*> functions;
    if (const Entity* entity =
            entityOf(context.scopes.findMember(context.scopes.global(), name), Entity::Kind::Overloads))
        for (const Overload& overload : entity->overloads)
            if (overload.function)
                functions.push_back(overload.function);
    return functions;
}

} // namespace kiln::front::hlsl
