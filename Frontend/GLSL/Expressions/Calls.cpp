// Calls of the shader's own functions, and the way to the builtin ones.
#include "Ast/Intrinsic.h"
#include "Check/Lookup.h"
#include "GLSL/Builtins/Builtins.h"
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Expressions/Overloads.h"
#include "GLSL/Variables/Uses.h"

namespace kiln::front::glsl {
namespace {

using ir::Expr;
using ir::Qualifier;

KILN_ERROR(GlslNotAFunction, "{} is not a function");
KILN_ERROR(GlslArgumentLoses, "argument {} cannot lose its {}: declare the parameter alike");
KILN_ERROR(GlslArgumentMustBe, "argument {} must be {}");

/// GLSL 4.60 section 4.10: a parameter may add memory qualifiers, and drop only `restrict`.
constexpr std::pair<Qualifier, const char*> keptQualifiers[] = {
    {Qualifier::ReadOnly, "'readonly'"},
    {Qualifier::WriteOnly, "'writeonly'"},
    {Qualifier::Volatile, "'volatile'"},
    {Qualifier::NonTemporal, "'nontemporal'"},
    {Qualifier::Coherent, "'coherent'"},
    {Qualifier::DeviceCoherent, "'devicecoherent'"},
    {Qualifier::QueueFamilyCoherent, "'queuefamilycoherent'"},
    {Qualifier::WorkgroupCoherent, "'workgroupcoherent'"},
    {Qualifier::SubgroupCoherent, "'subgroupcoherent'"},
    {Qualifier::ShaderCallCoherent, "'shadercallcoherent'"},
};

void checkArgument(Context& context, const ir::Variable& parameter, const Expr& argument, size_t position,
                   bool isInstruction) {
    const ir::Qualifiers& formal = parameter.qualifiers;
    const ir::Type* leaf = argument.type->withoutArrays();
    if (argument.qualifiers && (leaf->isImage() || (leaf->isReference() && argument.is<ir::VariableRef>()))) {
        for (const auto& [qualifier, word] : keptQualifiers)
            if (argument.qualifiers->has(qualifier) && !formal.has(qualifier))
                context.diagnostics.report(GlslArgumentLoses, argument.loc, position, word);
        const bool isFormatless = formal.layout.format == spv::ImageFormat::Unknown ||
                                  argument.qualifiers->layout.format == spv::ImageFormat::Unknown;
        if (leaf->isImage() && !isInstruction && formal.layout.format != argument.qualifiers->layout.format &&
            !(isFormatless && formal.has(Qualifier::WriteOnly)))
            context.diagnostics.report(GlslArgumentLoses, argument.loc, position, "image format");
    }
    if (formal.has(Qualifier::Literal) && !argument.is<ir::Constant>() && !argument.is<ir::StringLiteral>())
        context.diagnostics.report(GlslArgumentMustBe, argument.loc, position, "a constant, for 'spirv_literal'");
    if (!isInstruction && leaf->isImage() && argument.is<ir::Construct>() && context.features.isVulkan())
        context.diagnostics.report(GlslArgumentMustBe, argument.loc, position,
                                   "a variable: a sampler is constructed only in a call of a builtin");
    if (!isInstruction)
        requireArithmetic(context, argument.type, argument.loc, "passing an argument");
}

Expr* callFunction(Context& context, ir::Function& callee, std::span<Expr*> arguments, Syntax call) {
    if (!passArguments(context, callee, arguments, call.loc()))
        return context.ast.invalid(call.loc());
    for (size_t index = 0; index < arguments.size(); ++index)
        checkArgument(context, *callee.parameters[index], *arguments[index], index + 1, callee.intrinsic != nullptr);
    if (callee.intrinsic) {
        Expr* instruction =
            context.ast.intrinsicCall(callee.intrinsic, callee.returnType, arguments, call.closingLoc());
        instruction->storage = callee.returnQualifiers.storage;
        instruction->precision = callee.returnQualifiers.precision;
        return instruction;
    }
    Expr* result = context.ast.call(context.current.function, &callee, arguments, call.closingLoc());
    auto* made = result->as<ir::Call>();
    return made ? convertOutArguments(context, callee, made, made->arguments) : result;
}

/// Messages point at the name. The node is on the line of a sole argument, or else of the closing parenthesis.
Expr* callBuiltinAt(Context& context, ir::Name name, std::span<Expr*> arguments, Syntax call) {
    Expr* result = callBuiltin(context, name, arguments, call.child(0).loc());
    if (result->loc == call.child(0).loc())
        result->loc = arguments.size() == 1 && arguments[0]->loc ? arguments[0]->loc : call.closingLoc();
    return result;
}

Expr* callOverloaded(Context& context, const Symbol& symbol, std::span<Expr*> arguments, Syntax call) {
    for (ir::Function* overload = symbol.function; overload; overload = overload->nextOverload)
        if (matchesExactly(*overload, arguments))
            return callFunction(context, *overload, arguments, call);

    if (builtinMatchesExactly(context, symbol.name, arguments))
        return callBuiltinAt(context, symbol.name, arguments, call);

    std::vector<ir::Function*> candidates;
    for (const Symbol* outer = &symbol; outer && outer->kind == SymbolKind::Function; outer = outer->shadowed)
        for (ir::Function* overload = outer->function; overload; overload = overload->nextOverload)
            candidates.push_back(overload);
    const auto declared = static_cast<ptrdiff_t>(candidates.size());
    if (isBuiltinFunction(context, symbol.name)) {
        const auto builtins = builtinOverloads(context, symbol.name);
        candidates.insert(candidates.end(), builtins.begin(), builtins.end());
    }
    ir::Function* chosen = resolveOverload(context, symbol.name, candidates, arguments, call.child(0).loc());
    if (!chosen)
        return context.ast.invalid(call.loc());
    if (std::find(candidates.begin(), candidates.end(), chosen) - candidates.begin() >= declared)
        return callBuiltinAt(context, symbol.name, arguments, call);
    return callFunction(context, *chosen, arguments, call);
}

/// Some builtins of cooperative matrices take a function to call back.
Expr* checkBuiltinArgument(Context& context, Syntax argument) {
    const Symbol* named = argument.is(SyntaxKind::Identifier) ? context.scopes.find(argument.name()) : nullptr;
    if (!named || named->kind != SymbolKind::Function)
        return checkExpression(context, argument);
    auto* reference = context.ast.expr<ir::FunctionRef>(context.types.voidType(), argument.loc());
    reference->function = named->function;
    context.ast.call(context.current.function, named->function, {}, argument.loc()); // an edge of the call graph
    return reference;
}

} // namespace

Expr* checkCall(Context& context, Syntax call) {
    const auto [callee, argumentList] = call.parts<2>();
    if (callee.is(SyntaxKind::Member))
        return checkMethodCall(context, call);
    if (!callee.is(SyntaxKind::Identifier))
        return checkExpression(context, callee)->isError()
                   ? context.ast.invalid(call.loc())
                   : context.fail(GlslNotAFunction, call.loc(), "this expression");

    const ir::Name name = callee.name();
    const Symbol* symbol = findFunctionSymbol(context, name);
    ScratchList<Expr*> arguments(context.expressionStack);
    bool isValid = true;
    for (const Syntax argument : argumentList) {
        arguments.push(symbol ? checkExpression(context, argument) : checkBuiltinArgument(context, argument));
        isValid = isValid && !arguments.span().back()->isError();
    }
    if (!isValid || (symbol && symbol->variable && symbol->variable->type->isError()))
        return context.ast.invalid(call.loc());
    if (name == "nonuniformEXT" && context.features.enabled(Extension::EXT_nonuniform_qualifier))
        return markNonUniform(context, arguments.span(), call.closingLoc());
    if (symbol && symbol->kind == SymbolKind::Function)
        return callOverloaded(context, *symbol, arguments.span(), call);
    if (symbol)
        return context.fail(GlslNotAFunction, callee.loc(), "'" + std::string(name.text()) + "'");

    if (isBuiltinFunction(context, name))
        return callBuiltinAt(context, name, arguments.span(), call);
    SpellingGuess guess(name.text());
    considerBuiltinFunctions(context, guess);
    return reportUnknownName(context, name, callee.loc(), guess);
}

} // namespace kiln::front::glsl
