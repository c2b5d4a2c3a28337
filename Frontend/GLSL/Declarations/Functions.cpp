// Function prototypes and definitions (GLSL 4.60 section 6.1).
#include "Ast/Mangle.h"
#include "Check/Lookup.h"
#include "Check/Statements.h"
#include "GLSL/Builtins/Builtins.h"
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/SpirvIntrinsics.h"
#include "GLSL/Declarations/StorageRules.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Extensions/TypeGates.h"
#include "GLSL/Variables/Uses.h"
#include "GLSL/Words.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(PrototypeMismatch, "'{}' was declared before with another {}");
KILN_ADVICE(ResultPrecisionDiffers, "pedantic", "'{}' was declared before with another precision of the result");
KILN_ERROR(BuiltinRedeclared, "ESSL does not allow {} the builtin function '{}'");
KILN_ERROR(BadEntrySignature, "the entry point must be 'void {}()'");
KILN_ERROR(FunctionNeverReturns, "'{}' must return a value of type '{}'");
KILN_ERROR(BadFunctionAttribute, "'{}' is not an attribute of a function");

using enum Extension;
using ir::Function;
using ir::Qualifier;
using ir::Storage;
using ir::Type;

struct FunctionAttribute {
    std::string_view name;
    Gate gate;
    std::optional<spv::ExecutionMode> mode;
};

constexpr FunctionAttribute functionAttributes[] = {
    {"subgroup_uniform_control_flow", with({EXT_subgroup_uniform_control_flow}),
     spv::ExecutionMode::SubgroupUniformControlFlowKHR},
    {"maximally_reconverges", with({EXT_maximal_reconvergence}), spv::ExecutionMode::MaximallyReconvergesKHR},
    {"inline", with({EXT_function_control_attributes}), {}},
    {"noinline", with({EXT_function_control_attributes}), {}},
};

Storage parameterStorage(Context& context, const Declared& declared) {
    switch (declared.storage) {
    case Storage::Temporary: return Storage::ParameterIn;
    case Storage::Const: return Storage::ReadOnly;
    case Storage::ReadOnly:
    case Storage::ParameterIn:
    case Storage::ParameterOut:
    case Storage::ParameterInOut: return declared.storage;
    default:
        context.diagnostics.report(MisplacedQualifier, declared.loc, spellingOf(declared.storage), "a parameter");
        return Storage::ParameterIn;
    }
}

ir::Variable* readParameter(Context& context, Syntax parameter) {
    const auto [attributes, typeSyntax, declarator] = parameter.parts<3>();
    const ir::SourceLoc loc = declarator.name() ? declarator.loc() : typeSyntax.loc();
    Declared declared = readQualifiers(context, typeSyntax.child(0), loc);
    const Type* type = declaratorType(context, resolveType(context, typeSyntax), declarator);
    declared.storage = parameterStorage(context, declared);
    resolvePrecision(context, declared, type, loc);
    if (!forbid(context, declared, interfaceQualifiers | Qualifier::Invariant, "a parameter") &&
        declared.layout.format == spv::ImageFormat::Unknown)
        forbidLayout(context, declared, "a parameter");
    const bool isWritten = ir::isWrittenParameter(declared.storage);
    const ir::TypeKind kind = type->withoutArrays()->kind;
    const bool isResource = type->containsOpaque() && kind != ir::TypeKind::RayQuery && kind != ir::TypeKind::HitObject;
    if (kind == ir::TypeKind::Void || (isWritten && isResource && !context.features.enabled(ARB_bindless_texture))) {
        context.diagnostics.report(TypeNotAllowed, loc, isWritten ? "an 'out' or 'inout' parameter" : "a parameter",
                                   type);
        type = context.types.error();
    } else if (!requireSized(context, type, loc)) {
        type = context.types.error();
    }
    if (isWritten && type->isArray() && !context.isEs())
        context.require(gates::arrayValues, loc, "an array as an 'out' or 'inout' parameter");
    if (kind == ir::TypeKind::AtomicCounter && !context.options.glsl.relaxedVulkan.enabled)
        context.require(always.onlyFor(notVulkan), loc, "an atomic counter");
    requireArithmeticTypes(context, type, loc);
    if (declarator.name())
        checkNameIsFree(context, declarator.name(), loc);
    if (!isWritten)
        declared.flags.remove(Qualifier::Precise);
    ir::Variable* variable = context.ast.variable(declarator.name(), type, declared.storage, loc);
    variable->qualifiers = declared;
    return variable;
}

Function* readSignature(Context& context, Syntax declaration) {
    const auto [attributes, returnSyntax, parameters] = declaration.parts<3>();
    const ir::SourceLoc loc = declaration.loc();
    Declared declared = readQualifiers(context, returnSyntax.child(0), loc);
    const Type* returnType = resolveType(context, returnSyntax);
    if (declared.storage != Storage::Temporary)
        context.diagnostics.report(MisplacedQualifier, loc, spellingOf(declared.storage), "a return type");
    else if (!forbidLayout(context, declared, "a return type"))
        forbid(context, declared, interfaceQualifiers | Qualifier::Invariant, "a return type");
    declared.storage = declared.has(Qualifier::Precise) ? Storage::Temporary : Storage::Global;
    resolvePrecision(context, declared, returnType, returnSyntax.loc());
    if (!requireSized(context, returnType, loc))
        returnType = context.types.error();
    if (returnType->isStruct() && returnType->contains([](const Type& part) { return part.isArray(); }))
        context.require(gates::arrayValues, loc, "returning an array");
    requireArithmeticTypes(context, returnType, loc);

    Function* function = context.ast.function(declaration.name(), returnType, loc);
    function->returnQualifiers = declared;
    function->parameters = context.arena.array<ir::Variable*>(parameters.size());
    for (uint32_t i = 0; i < parameters.size(); ++i)
        function->parameters[i] = readParameter(context, parameters.child(i));
    function->mangledName = ir::mangledName(context.compilation, *function);
    if (declared.instruction)
        function->intrinsic = makeSpirvInstruction(context, declared.instruction, *function);
    return function;
}

bool hasSameParameters(const Function& left, const Function& right) {
    return std::ranges::equal(left.parameters, right.parameters, [](const ir::Variable* a, const ir::Variable* b) {
        return ir::sameType(a->type, b->type);
    });
}

void checkAgainstPrototype(Context& context, const Function& function, const Function& prototype) {
    const auto differIn = [&](auto property) {
        return !std::ranges::equal(function.parameters, prototype.parameters,
                                   [&](const ir::Variable* a, const ir::Variable* b) {
                                       return a->qualifiers.*property == b->qualifiers.*property;
                                   });
    };
    const bool isPoisoned = function.returnType->isError() || prototype.returnType->isError();
    const std::string_view difference = !ir::sameType(function.returnType, prototype.returnType) && !isPoisoned
                                            ? "return type"
                                        : differIn(&ir::Qualifiers::storage)   ? "direction of a parameter"
                                        : differIn(&ir::Qualifiers::precision) ? "precision of a parameter"
                                                                               : "";
    if (!difference.empty())
        context.diagnostics.report(PrototypeMismatch, function.loc, function.name, difference);
    else if (context.isEs() && function.returnQualifiers.precision != prototype.returnQualifiers.precision)
        context.reportPedantic(ResultPrecisionDiffers, function.loc, function.name);
}

/// ESSL 1.00 lets a builtin be overloaded; later versions not even that (ESSL 3.20 section 6.1).
void checkAgainstBuiltins(Context& context, const Function& function) {
    if (!context.isEs() || function.intrinsic || !isBuiltinFunction(context, function.name))
        return;
    const auto overloads = builtinOverloads(context, function.name);
    const bool redefines =
        std::ranges::any_of(overloads, [&](const Function* each) { return hasSameParameters(function, *each); });
    if (redefines || (context.version() >= 300 && !overloads.empty()))
        context.diagnostics.report(BuiltinRedeclared, function.loc, redefines ? "redefining" : "overloading",
                                   function.name);
}

/// The one Function of this signature: `function`, or an earlier declaration. All of them are kept at global scope.
Function* enterOverload(Context& context, Function* function, bool isDefinition) {
    Symbol symbol{.kind = SymbolKind::Function, .name = function->name, .loc = function->loc, .function = function};
    Symbol* existing = context.scopes.findIn(context.scopes.global(), function->name);
    if (existing && context.version() == 110)
        existing = findFunctionSymbol(context, function->name);
    if (!existing || existing->kind != SymbolKind::Function) {
        if (existing)
            declareSymbol(context, symbol);
        else
            context.scopes.declareIn(context.scopes.global(), symbol);
        return function;
    }
    Function** link = &existing->function;
    for (; *link; link = &(*link)->nextOverload) {
        if (!hasSameParameters(*function, **link))
            continue;
        checkAgainstPrototype(context, *function, **link);
        if (!isDefinition && !(*link)->isDefined)
            context.require(since(110, 300), function->loc, "a second prototype of", function->name.text());
        return *link;
    }
    return *link = function;
}

void applyFunctionAttributes(Context& context, Function& function, Syntax attributes) {
    for (const Syntax attribute : attributes) {
        const auto* known = std::ranges::find(functionAttributes, attribute.name().text(), &FunctionAttribute::name);
        if (known == std::end(functionAttributes)) {
            context.diagnostics.reportAs(ir::Severity::Warning, BadFunctionAttribute, attribute.loc(),
                                         attribute.name());
        } else if (!context.require(known->gate, attribute.loc(), "attribute", known->name)) {
            continue;
        } else if (known->mode) {
            context.addMode(*known->mode);
        } else {
            (known->name == "inline" ? function.isInline : function.isNoInline) = true;
            if (function.isInline && function.isNoInline)
                context.diagnostics.report(PrototypeMismatch, attribute.loc(), function.name,
                                           "attribute about inlining");
        }
    }
}

void define(Context& context, Function& function, Syntax parameters, Syntax body) {
    function.isDefined = true;
    function.isExported = context.options.link.compileOnly;
    if (function.name == context.options.entryFunction() || (function.name == "main" && !context.entry.function)) {
        if (!function.parameters.empty() || !function.returnType->isVoid())
            context.diagnostics.report(BadEntrySignature, function.loc, function.name);
        context.entry.function = &function;
    }
    const BlockScope scope(context.scopes);
    for (ir::Variable* parameter : function.parameters)
        if (parameter->name)
            declareSymbol(
                context,
                {.kind = SymbolKind::Variable, .name = parameter->name, .loc = parameter->loc, .variable = parameter});
    // Only ESSL 1.00 gives the body a scope apart from the parameters'.
    std::optional<BlockScope> bodyScope;
    if (context.version() == 100)
        bodyScope.emplace(context.scopes);
    if (!checkFunctionBody(context, function, body) && !function.returnType->isVoid())
        context.diagnostics.report(FunctionNeverReturns, function.loc, function.name, function.returnType);
    // The tree dump has it on the line where the signature ends.
    auto* definition = context.ast.node<ir::FunctionDefinition>(
        parameters.size() != 0 ? parameters.child(parameters.size() - 1).child(2).loc() : function.loc);
    definition->function = &function;
    context.unit.nodes.push(context.arena, definition);
}

} // namespace

void declareFunction(Context& context, Syntax declaration) {
    const Syntax body = declaration.child(3);
    const bool isLocal = !context.scopes.atGlobalScope();
    Function* written = readSignature(context, declaration);
    checkNameIsFree(context, written->name, written->loc);
    if (isLocal)
        context.require(since(110, never), written->loc, "a function declaration inside a function");
    checkAgainstBuiltins(context, *written);
    Function* function = enterOverload(context, written, static_cast<bool>(body));
    applyFunctionAttributes(context, *function, declaration.child(0));
    if (!body || isLocal)
        return;
    if (function->isDefined || function->intrinsic) {
        reportRedefinition(context, written->name, written->loc, function->loc);
        function = written;
    }
    // The definition's names, location and qualifiers replace the prototype's.
    function->parameters = written->parameters;
    function->returnType = written->returnType;
    function->returnQualifiers = written->returnQualifiers;
    function->loc = written->loc;
    define(context, *function, declaration.child(2), body);
}

} // namespace kiln::front::glsl
