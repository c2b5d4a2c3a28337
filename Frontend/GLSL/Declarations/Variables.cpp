// Variables and their initializers (GLSL 4.60 sections 4.1.11 and 4.3).
#include "GLSL/Builtins/Builtins.h"
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/IoArrays.h"
#include "GLSL/Declarations/LayoutRules.h"
#include "GLSL/Declarations/Redeclarations.h"
#include "GLSL/Declarations/RelaxedVulkan.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/StorageRules.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Extensions/TypeGates.h"
#include "GLSL/Variables/BuiltinVariables.h"
#include "GLSL/Words.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(ConstantNeedsInitializer, "constant '{}' needs an initializer");
KILN_WARNING(IgnoredInDefaultBlock, "ignored-qualifiers", "the {} of '{}' is ignored in the default uniform block");
KILN_ERROR(InitializerNotAllowed, "a variable declared '{}' cannot have an initializer");
KILN_ERROR(InitializerNotConstant, "the initializer of {} must be a constant expression");

using enum Extension;
using ir::Qualifier;
using ir::Storage;
using ir::Type;

constexpr Gate runtimeConstants = since(420, never).orWith({ARB_shading_language_420pack}, 0, never);
constexpr Gate runtimeGlobalInitializers = since(110, never).orWith({EXT_shader_non_constant_global_initializers});

/// What the stage and the declarations of defaults add to an input or output.
void completeStageQualifiers(Context& context, Declared& declared) {
    const bool isRasterized = declared.storage == (context.stage == Stage::Vertex ? Storage::Output : Storage::Input) &&
                              (context.stage == Stage::Vertex || context.stage == Stage::Fragment);
    if (isRasterized && !declared.has(interpolationQualifiers))
        declared.flags.add(Qualifier::Smooth);
    if (declared.storage == Storage::Output)
        inheritLayout(declared.layout, context.declarations.outputDefaults);
}

/// `= {}`, from GL_EXT_null_initializer.
void initializeToNull(Context& context, ir::Variable& variable) {
    if (!context.require(with({EXT_null_initializer}), variable.loc, "an empty initializer list"))
        return;
    if (variable.type->containsOpaque())
        context.diagnostics.report(TypeNotAllowed, variable.loc, "a variable initialized by '{}'", variable.type);
    else if (requireSized(context, variable.type, variable.loc) && variable.qualifiers.storage == Storage::Const)
        variable.value = context.ast.zero(variable.type, variable.loc);
    else
        variable.qualifiers.flags.add({Qualifier::NullInitialized, Qualifier::EmptyInitializer});
}

bool acceptsInitializer(Context& context, const ir::Variable& variable, bool isNull) {
    const Storage storage = variable.qualifiers.storage;
    if (storage == Storage::Uniform)
        return context.require(since(120, never), variable.loc, "an initializer of a uniform");
    if (storage <= Storage::Const || (storage == Storage::Shared && isNull))
        return true;
    context.diagnostics.report(InitializerNotAllowed, variable.loc, spellingOf(storage));
    return false;
}

/// Keeps the value of a constant or uniform with it. False if the variable is to be assigned instead.
bool keepConstantValue(Context& context, ir::Variable& variable, ir::Expr* value) {
    ir::Qualifiers& qualifiers = variable.qualifiers;
    const bool isUniform = qualifiers.storage == Storage::Uniform;
    const bool mustBeKnown = isUniform || isSet(qualifiers.layout.constantId);
    if (value->is<ir::Constant>() || (value->has(ir::ExprFlag::SpecConstant) && !mustBeKnown)) {
        variable.value = value;
        if (!value->is<ir::Constant>())
            qualifiers.flags.add(Qualifier::SpecConstant);
        return true;
    }
    if (mustBeKnown || context.scopes.atGlobalScope())
        context.diagnostics.report(InitializerNotConstant, variable.loc, isUniform ? "a uniform" : "a global constant");
    else
        context.require(runtimeConstants, variable.loc, "a 'const' variable with a value that is not constant");
    if (!isUniform)
        qualifiers.storage = Storage::ReadOnly;
    return isUniform;
}

/// Gives the assignment, if one is needed.
ir::Expr* initialize(Context& context, ir::Variable& variable, Syntax initializer) {
    const bool isNull = initializer.is(SyntaxKind::InitList) && initializer.size() == 0;
    const bool isAccepted = acceptsInitializer(context, variable, isNull);
    if (isNull) {
        initializeToNull(context, variable);
        const bool repeats = context.current.loopDepth != 0 && variable.qualifiers.has(Qualifier::NullInitialized);
        return repeats
                   ? makeInitialization(context, &variable, context.ast.zero(variable.type, variable.loc), variable.loc)
                   : nullptr;
    }
    if (variable.type->isArray())
        context.require(gates::arrayValues, variable.loc, "an initializer of an array");
    ir::Expr* value = checkInitializer(context, initializer, variable.type, variable.loc);
    const Storage storage = variable.qualifiers.storage;
    if (value->isError() && (storage == Storage::Const || variable.type->isUnsizedArray()))
        variable.type = value->type;
    if (value->isError() || !isAccepted)
        return nullptr;
    if (variable.type->isArray() && variable.type->contains([](const Type& part) { return part.isUnsizedArray(); }))
        variable.type = value->type;
    if ((storage == Storage::Const || storage == Storage::Uniform) && keepConstantValue(context, variable, value))
        return nullptr;
    if (storage == Storage::Global && value->storage != Storage::Const)
        context.require(runtimeGlobalInitializers, variable.loc, "a global initializer that is not constant");
    return makeInitialization(context, &variable, value, variable.loc);
}

/// `float a[]; float a[] = float[](1.0, 2.0);`
ir::Expr* initializeEarlierArray(Context& context, const Declared& declared, ir::Variable& array, ir::Expr* value) {
    if (value->isError())
        return nullptr;
    redeclareVariable(context, declared, array.name, value->type);
    return ir::sameType(array.type, value->type) ? makeInitialization(context, &array, value, declared.loc) : nullptr;
}

ir::Variable* findUnsizedArray(const Context& context, ir::Name name, const Type* type) {
    const Symbol* symbol = type->isArray() ? context.scopes.findIn(context.scopes.current(), name) : nullptr;
    ir::Variable* variable = symbol && symbol->kind == SymbolKind::Variable ? symbol->variable : nullptr;
    return variable && variable->type->isUnsizedArray() && variable->qualifiers.storage <= Storage::Global ? variable
                                                                                                           : nullptr;
}

ir::Expr* declareVariable(Context& context, Declared declared, const Type* base, Syntax declarator) {
    const ir::Name name = declarator.name();
    const Syntax initializer = declarator.child(1);
    const ir::SourceLoc loc = declared.loc = declarator.loc();
    const Type* type = declaratorType(context, base, declarator);
    if (type->withoutArrays()->isVoid()) {
        context.diagnostics.report(TypeNotAllowed, loc, "a variable", type);
        type = context.types.error();
    }
    if (!initializer && redeclareVariable(context, declared, name, type))
        return nullptr;
    if (ir::Variable* earlier = initializer ? findUnsizedArray(context, name, type) : nullptr)
        return initializeEarlierArray(context, declared, *earlier, checkInitializer(context, initializer, type, loc));
    forbidStageRequests(context, declared);
    if (!checkNameIsFree(context, name, loc) && findBuiltin(context, name))
        return nullptr;
    // ESSL's builtin functions are in the global scope itself (ESSL 3.20 section 4.2.6).
    if (context.features.atLeast(never, 300) && context.scopes.atGlobalScope() && isBuiltinFunction(context, name) &&
        !builtinOverloads(context, name).empty())
        reportRedefinition(context, name, loc, {});
    if (declared.storage == Storage::Uniform && declareRelaxedUniform(context, declared, name, type)) {
        if (initializer || isSet(declared.layout.location))
            context.diagnostics.report(IgnoredInDefaultBlock, loc, initializer ? "initializer" : "location", name);
        return nullptr;
    }
    checkStorageRules(context, declared, type);
    if (isStageIo(declared.storage))
        completeStageQualifiers(context, declared);

    ir::Variable* variable = context.ast.variable(name, type, declared.storage, loc);
    variable->qualifiers = declared;
    ir::Expr* assignment = nullptr;
    if (initializer) {
        assignment = initialize(context, *variable, initializer);
    } else if (declared.storage == Storage::Const) {
        context.diagnostics.report(ConstantNeedsInitializer, loc, name);
        variable->type = context.types.error();
    } else {
        checkArraySizes(context, declared, type, loc);
    }
    if (!declareSymbol(context, {.kind = SymbolKind::Variable, .name = name, .loc = loc, .variable = variable}))
        return nullptr;
    if (declared.has(Qualifier::PerView) && type->isArray())
        sizeViewArray(context, type->element, loc);
    declareIoArray(context, *variable, loc);
    if (!declared.layoutName.empty() || declared.storage > Storage::Const)
        checkVariableLayout(context, *variable);
    if (context.scopes.atGlobalScope())
        listGlobal(context, variable);
    return assignment;
}

/// `layout(binding = 0, offset = 8) uniform atomic_uint;` sets where the next counter goes.
void declareNothing(Context& context, const Declared& declared, const Type* type) {
    forbidStageRequests(context, declared);
    const ir::Layout& layout = declared.layout;
    if (type->kind != ir::TypeKind::AtomicCounter || !isSet(layout.binding))
        return;
    if (layout.binding >= static_cast<uint32_t>(context.limit(Limit::MaxAtomicCounterBindings)))
        context.diagnostics.report(LayoutValueOutOfRange, declared.loc, "binding", "at most",
                                   context.limit(Limit::MaxAtomicCounterBindings) - 1);
    else if (isSet(layout.offset))
        context.declarations.nextAtomicOffset[layout.binding] = layout.offset;
}

} // namespace

ir::Node* declareVariables(Context& context, Syntax declaration) {
    const auto [attributes, typeSyntax, declarators] = declaration.parts<3>();
    Declared declared = readQualifiers(context, typeSyntax.child(0), typeSyntax.loc());
    resolveStorage(context, declared);
    const Type* base = resolveType(context, typeSyntax);
    resolvePrecision(context, declared, base, declared.loc);
    if (declared.instruction)
        context.diagnostics.report(QualifierNeeds, declared.loc, "spirv_instruction", "a function");
    if (!declarators)
        declareNothing(context, declared, base);
    ScratchList<ir::Node*> assignments(context.statementStack);
    for (const Syntax declarator : declarators)
        if (ir::Expr* assignment =
                declarator.is(SyntaxKind::Declarator) ? declareVariable(context, declared, base, declarator) : nullptr)
            assignments.push(assignment);
    return assignments.empty() ? nullptr : context.ast.sequence(assignments.span(), assignments.span().back()->loc);
}

} // namespace kiln::front::glsl
