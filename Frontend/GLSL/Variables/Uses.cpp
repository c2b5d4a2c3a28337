#include "GLSL/Variables/Uses.h"

#include "Check/Spellings.h"
#include "GLSL/Declarations/Qualifiers.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Variables/BuiltinVariables.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(MemberNotRedeclared, "'{}' was left out of the redeclaration of '{}'");
KILN_ERROR(WorkGroupSizeTooEarly, "'gl_WorkGroupSize' is used before 'layout(local_size_x = ...) in;'");
KILN_NOTE(MayBeOfIgnoredExtension, "it may belong to the extension '{}', which is not supported");
KILN_NOTE(DeclareAnOutput, "declare an output instead: 'layout(location = 0) out vec4 color;'");
KILN_ERROR(VariableIndexOfUnsized, "an array without a size can only be indexed by constants");

using enum Extension;
using ir::Storage;

constexpr Gate dynamicIndexing =
    since(400, 320).orWith({ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5, NV_gpu_shader5});

bool hasUnsizedArray(const ir::Type* type) {
    return type->contains([](const ir::Type& part) { return part.implicitSize != nullptr; });
}

void noteBuiltinUse(Context& context, ir::Variable& builtin, ir::Name name, ir::SourceLoc loc) {
    const BuiltinState& state = stateOf(builtin);
    context.require(*state.gate, loc, "", name.text());
    if (builtin.qualifiers.storage == Storage::Const) {
        if (builtin.qualifiers.builtin && !state.isClaimed)
            context.diagnostics.report(WorkGroupSizeTooEarly, loc);
    } else if (!builtin.has(ir::VariableFlag::Used) && hasUnsizedArray(builtin.type)) {
        // The linker objects include the builtins whose sizes the source decides.
        if (builtin.name != "gl_in" || context.stage == Stage::Geometry)
            listBuiltin(context, builtin);
    }
}

ir::Expr* useBlockMember(Context& context, const Symbol& symbol, ir::SourceLoc loc) {
    const ir::Type* block = symbol.variable->type;
    const ir::Member& member = block->members()[symbol.memberIndex];
    if (member.isHidden)
        return context.fail(MemberNotRedeclared, loc, symbol.name, block->structure->name);
    noteMemberUse(context, member, loc);
    if (isStageIo(member.qualifiers.storage))
        context.declarations.usedInterfaceNames[symbol.name] = 1;
    return context.ast.member(context.ast.reference(symbol.variable, loc), symbol.memberIndex, loc);
}

bool mayStayUnsized(const ir::Type* element, Storage storage) {
    return element->isOpaque() || element->is(ir::ParameterizedKind::Tensor) ||
           (element->isBlock() && isUniformOrBuffer(storage));
}

/// GLSL 4.60 sections 4.1.7, 4.3.6 and 4.3.9.
void checkVariableIndex(Context& context, const ir::Expr* array, ir::SourceLoc loc) {
    const ir::Type* element = array->type->withoutArrays();
    const ir::Builtin* builtin = array->qualifiers ? array->qualifiers->builtin : nullptr;
    if (array->type->isUnsizedArray()) {
        ir::ImplicitSize& size = *array->type->implicitSize;
        const bool isSampleMask = builtin && builtin->id == spv::BuiltIn::SampleMask;
        if (mayStayUnsized(element, array->storage) && !size.isRuntime)
            context.require(with({EXT_nonuniform_qualifier}), loc, "a variable index of an array without a size");
        else if (!size.isRuntime && !isSampleMask)
            context.diagnostics.report(VariableIndexOfUnsized, loc);
        size.isVariablyIndexed = !isSampleMask;
    }
    if (element->isBlock() && array->storage == Storage::Buffer)
        context.require(since(110, never), loc, "a variable index of an array of buffer blocks");
    else if (element->isBlock() && array->storage == Storage::Uniform)
        context.require(dynamicIndexing, loc, "a variable index of an array of uniform blocks");
    else if (context.stage == Stage::Fragment && array->storage == Storage::Output && !builtin)
        context.require(since(110, never), loc, "a variable index of an array of fragment outputs");
    else if ((element->isImage() || element->kind == ir::TypeKind::Sampler) && context.version() >= 130)
        context.require(dynamicIndexing, loc, "a variable index of an array of samplers or images");
}

} // namespace

Symbol* findFunctionSymbol(const Context& context, ir::Name name) {
    Symbol* symbol = context.scopes.find(name);
    while (symbol && symbol->variable && context.version() == 110)
        symbol = symbol->shadowed;
    return symbol;
}

Symbol* findSymbol(Context& context, ir::Name name) {
    if (Symbol* symbol = context.scopes.find(name))
        return symbol->kind == SymbolKind::Function && symbol->shadowed && context.version() == 110 ? symbol->shadowed
                                                                                                    : symbol;
    if (Symbol* builtin = findBuiltin(context, name))
        return builtin;

    // A builtin of another stage or version: its first use says so, and leaves the error type.
    const Gate* gate = name.text().starts_with("gl_") ? gateOfUnavailableBuiltin(name.text()) : nullptr;
    if (!gate)
        return nullptr;
    ir::Variable* placeholder = context.ast.variable(name, context.types.error(), Storage::Global, {});
    placeholder->detail = context.arena.make<BuiltinState>(gate);
    return context.scopes.declare({.kind = SymbolKind::Variable, .name = name, .variable = placeholder});
}

ir::Expr* reportUnknownName(Context& context, ir::Name name, ir::SourceLoc loc, const SpellingGuess& guess) {
    ir::Expr* invalid = reportUndeclared(context, name, loc, guess);
    noteOrigin(context, name, loc);
    return invalid;
}

void noteOrigin(Context& context, ir::Name name, ir::SourceLoc loc) {
    noteOtherSpelling(context.diagnostics, Language::Glsl, name, loc);
    if (!context.features.ignoredExtension().empty())
        context.diagnostics.report(MayBeOfIgnoredExtension, loc, context.features.ignoredExtension());
}

bool hasBeenUsed(const Context& context, const Symbol& symbol) {
    return symbol.kind == SymbolKind::BlockMember ? context.declarations.usedInterfaceNames.get(symbol.name) != 0
                                                  : symbol.variable->has(ir::VariableFlag::Used);
}

ir::Expr* useSymbol(Context& context, const Symbol& symbol, ir::SourceLoc loc) {
    ir::Variable* variable = symbol.variable;

    if (variable->type->isError()) {
        if (variable->detail && !context.require(*stateOf(*variable).gate, loc, "", symbol.name.text()) &&
            context.stage == Stage::Fragment && (symbol.name == "gl_FragColor" || symbol.name == "gl_FragData"))
            context.diagnostics.report(DeclareAnOutput, loc);
        variable->detail = nullptr;
        return context.ast.invalid(loc);
    }
    if (variable->has(ir::VariableFlag::Builtin))
        noteBuiltinUse(context, *variable, symbol.name, loc);
    if (symbol.kind == SymbolKind::BlockMember)
        return useBlockMember(context, symbol, loc);
    return context.ast.use(variable, loc);
}

void noteMemberUse(Context& context, const ir::Member& member, ir::SourceLoc loc) {
    if (member.detail)
        context.require(*static_cast<const Gate*>(member.detail), loc, "", member.name.text());
}

void noteArrayIndex(Context& context, ir::Expr* array, ir::Expr* index, ir::SourceLoc loc) {
    if (!array->type->isArray())
        return;
    const bool isSpecialized = index->has(ir::ExprFlag::SpecConstant);
    const std::optional<int64_t> constant = ir::constantInteger(index);
    if (!constant && !(isSpecialized && !array->type->isUnsizedArray()))
        return checkVariableIndex(context, array, loc);
    if (!constant || !array->type->isUnsizedArray() || *constant < 0)
        return;
    const auto needed = static_cast<uint32_t>(std::min<int64_t>(*constant, INT32_MAX - 1) + 1);
    uint32_t& size = array->type->implicitSize->size;
    size = std::max(size, needed);
    if (array->qualifiers)
        checkBuiltinArraySize(context, *array->qualifiers, needed, loc);
}

} // namespace kiln::front::glsl
