#include "GLSL/Declarations/Declarations.h"

#include "Check/Lookup.h"
#include "GLSL/Declarations/LayoutIds.h"
#include "GLSL/Declarations/LayoutRules.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Variables/BuiltinVariables.h"
#include "GLSL/Variables/Uses.h"
#include "GLSL/Words.h"

#include <string>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(ReservedPrefix, "'{}' cannot be declared: names that start with 'gl_' are reserved");
KILN_WARNING(ReservedUnderscores, "reserved-identifier", "'{}' is reserved: it has two underscores in a row");
KILN_ERROR(QualifiedAfterUse, "'{}' cannot be made '{}' after it has been used");
KILN_ERROR(NotRequalifiable, "only 'invariant' and 'precise' can be added to an existing variable");
KILN_ERROR(NestedStageDeclaration, "this declaration must be at global scope");
KILN_ERROR(EmptyDeclaration, "version {} does not allow a ';' that declares nothing");

using ir::Layout;
using ir::Qualifier;
using ir::Storage;

void addQualifiers(Context& context, const Declared& declared, Syntax identifier) {
    const ir::Name name = identifier.name();
    const ir::SourceLoc loc = identifier.loc();
    const Symbol* symbol = findSymbol(context, name);
    if (!symbol || !symbol->variable) {
        reportUndeclared(context, name, loc, SpellingGuess(name.text()));
        return;
    }
    if (isSet(declared.layout.constantId) && symbol->variable->has(ir::VariableFlag::Builtin) &&
        symbol->variable->qualifiers.storage == Storage::Const && symbol->variable->type->isScalar())
        return specializeBuiltinConstant(context, *symbol->variable, declared.layout.constantId);
    ir::QualifierFlags others = declared.flags;
    others.remove({Qualifier::Invariant, Qualifier::Precise});
    if (!others.empty() || declared.flags.empty() || declared.storage != Storage::Temporary ||
        !declared.layoutName.empty() || !declared.stageRequests.empty() || declared.precision != ir::Precision::None) {
        context.diagnostics.report(NotRequalifiable, loc);
        return;
    }
    const bool isMember = symbol->kind == SymbolKind::BlockMember;
    ir::Qualifiers& qualifiers =
        isMember ? symbol->variable->type->members()[symbol->memberIndex].qualifiers : symbol->variable->qualifiers;
    if (isStageIo(qualifiers.storage) && hasBeenUsed(context, *symbol))
        context.diagnostics.report(QualifiedAfterUse, loc, name, spellingOf(declared.flags));
    if (declared.has(Qualifier::Invariant) && !context.scopes.atGlobalScope())
        context.diagnostics.report(NestedStageDeclaration, loc);
    else if (declared.has(Qualifier::Invariant) && !symbol->variable->type->isError())
        checkInvariant(context, qualifiers.storage, loc);
    qualifiers.flags.add(declared.flags);
    if (symbol->variable->has(ir::VariableFlag::Builtin))
        claimBuiltin(context, *symbol->variable);
}

Layout* defaultsOf(DeclarationState& state, Storage storage) {
    switch (storage) {
    case Storage::Uniform: return &state.uniformDefaults;
    case Storage::Buffer: return &state.bufferDefaults;
    case Storage::Shared: return &state.sharedDefaults;
    case Storage::Output: return &state.outputDefaults;
    default: return nullptr;
    }
}

/// GLSL 4.60 sections 4.4.2 and 4.4.5.
void setDefaults(Context& context, const Declared& declared) {
    constexpr std::string_view subject = "a declaration of defaults";
    constexpr std::pair<uint32_t Layout::*, std::string_view> objectFields[] = {
        {&Layout::location, "location"},    {&Layout::component, "component"},   {&Layout::index, "index"},
        {&Layout::binding, "binding"},      {&Layout::offset, "offset"},         {&Layout::align, "align"},
        {&Layout::xfbOffset, "xfb_offset"}, {&Layout::constantId, "constant_id"}};
    const Layout& layout = declared.layout;
    const auto* field = std::ranges::find_if(objectFields, [&](const auto& each) { return isSet(layout.*each.first); });
    if (field != std::end(objectFields))
        context.diagnostics.report(MisplacedQualifier, declared.loc, field->second, subject);
    else if (declared.has({Qualifier::PushConstant, Qualifier::BufferReference, Qualifier::ShaderRecord}))
        context.diagnostics.report(QualifierNeeds, declared.loc, declared.layoutName, "a block");
    else if (declared.precision != ir::Precision::None)
        context.diagnostics.report(MisplacedQualifier, declared.loc, "precision", subject);
    else if (!forbid(context, declared, interpolationQualifiers | auxiliaryQualifiers | ir::memoryQualifiers, subject))
        checkLayoutSuitsStorage(context, declared, declared.loc);

    if (Layout* defaults = defaultsOf(context.declarations, declared.storage)) {
        Layout updated = layout;
        inheritLayout(updated, *defaults);
        *defaults = {.stream = updated.stream,
                     .xfbBuffer = updated.xfbBuffer,
                     .packing = updated.packing,
                     .majorness = updated.majorness};
        declareFeedbackStride(context, updated, declared.loc);
    }
}

} // namespace

void declareQualifiers(Context& context, Syntax declaration) {
    const auto [list, identifiers] = declaration.parts<2>();
    Declared declared = readQualifiers(context, list, declaration.loc());
    for (const Syntax identifier : identifiers) {
        if (declared.has(Qualifier::BufferReference))
            declareBufferReference(context, identifier.name(), identifier.loc());
        else
            addQualifiers(context, declared, identifier);
    }
    if (identifiers)
        return;
    if (!context.scopes.atGlobalScope()) {
        context.diagnostics.report(NestedStageDeclaration, declared.loc);
        return;
    }
    resolveStorage(context, declared);
    if (declared.storage == Storage::Global && declared.stageRequests.empty() && !declared.flags.empty())
        context.diagnostics.report(QualifierNeeds, declared.loc, spellingOf(declared.flags), "a variable");
    applyStageRequests(context, declared);
    setDefaults(context, declared);
}

ir::Node* declare(Context& context, Syntax declaration) {
    context.moveTo(declaration.loc());
    switch (declaration.kind()) {
    case SyntaxKind::Variables: return declareVariables(context, declaration);
    case SyntaxKind::Function: declareFunction(context, declaration); break;
    case SyntaxKind::Precision: declarePrecision(context, declaration); break;
    case SyntaxKind::Qualifiers: declareQualifiers(context, declaration); break;
    case SyntaxKind::Block:
        if (context.scopes.atGlobalScope())
            declareBlock(context, declaration);
        else
            context.diagnostics.report(NestedStageDeclaration, declaration.loc());
        break;
    case SyntaxKind::Empty:
        if (context.scopes.atGlobalScope() && !context.features.atLeast(460, never))
            context.diagnostics.reportAs(context.isEs() ? context.relaxableSeverity() : ir::Severity::Warning,
                                         EmptyDeclaration, declaration.loc(), context.version());
        break;
    default: break;
    }
    return nullptr;
}

bool checkNameIsFree(Context& context, ir::Name name, ir::SourceLoc loc) {
    const std::string_view text = name.text();
    if (context.features.enabled(Extension::EXT_spirv_intrinsics))
        return true;
    if (text.starts_with("gl_"))
        context.diagnostics.report(ReservedPrefix, loc, name);
    else if (text.find("__") != std::string_view::npos)
        context.diagnostics.reportAs(context.version() == 100 ? ir::Severity::Error : ir::Severity::Warning,
                                     ReservedUnderscores, loc, name);
    return !text.starts_with("gl_");
}

bool declareSymbol(Context& context, const Symbol& symbol) {
    const Symbol* previous = context.scopes.findIn(context.scopes.current(), symbol.name);
    const bool isPlaceholder = previous && previous->variable && previous->variable->type->isError();
    const bool isSeparate = previous && previous->kind == SymbolKind::Function && context.version() == 110;
    if (previous && !isPlaceholder && !isSeparate) {
        reportRedefinition(context, symbol.name, symbol.loc, previous->loc);
        return false;
    }
    context.scopes.declare(symbol);
    return true;
}

void listGlobal(Context& context, ir::Variable* variable) {
    variable->flags.add(ir::VariableFlag::AtGlobalScope);
    context.unit.globals.push(context.arena, variable);
}

ir::Name nextAnonymousName(Context& context) {
    return context.names.intern("anon@" + std::to_string(context.declarations.anonymousBlocks++));
}

} // namespace kiln::front::glsl
