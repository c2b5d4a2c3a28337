#include "GLSL/Variables/BuiltinVariables.h"

#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/IoArrays.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Variables/Uses.h"
#include "GLSL/Variables/VariableTable.h"
#include "GLSL/Words.h"

#include <charconv>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(BuiltinArrayTooLarge, "this builtin array can have at most {} elements");

using ir::Qualifier;
using ir::Storage;

const ir::Type* withSizes(Context& context, const ir::Type* element, std::string_view sizes) {
    if (sizes.empty())
        return element;
    const size_t close = sizes.find(']');
    const std::string_view size = sizes.substr(1, close - 1);
    element = withSizes(context, element, sizes.substr(close + 1));
    if (size.empty())
        return unsizedArrayOf(context, element);
    int count = 0;
    if (std::from_chars(size.data(), size.data() + size.size(), count).ec != std::errc())
        count = context.options.glsl.limits.values[std::ranges::find(limitNames, size) - std::begin(limitNames)];
    return context.types.array(element, static_cast<uint32_t>(std::max(count, 1)));
}

void completeQualifiers(Context& context, const BuiltinRow& row, ir::Qualifiers& qualifiers, const ir::Type* type) {
    const Stage stage = context.stage;
    qualifiers.flags = row.flags;
    if (row.builtin.id != ir::Builtin::noId || row.builtin.dumpName)
        qualifiers.builtin = &row.builtin;
    // SPIR-V has no builtin for gl_FragColor and gl_FragData: they are the outputs from location 0 on.
    if (row.builtin.id == ir::Builtin::noId && row.storage == Storage::Output && context.features.isSpirv()) {
        qualifiers.builtin = nullptr;
        qualifiers.layout.location = 0;
    }
    // A ray tracing invocation can move to another subgroup while it waits for a ray.
    if (row.flags.has(Qualifier::Volatile) && (!rayStages.has(stage) || stage == Stage::AnyHit))
        qualifiers.flags.remove(Qualifier::Volatile);
    if (row.storage == Storage::Output)
        completeBuiltinOutput(context, qualifiers);
    if (row.builtin.dumpStorage || row.builtin.id == spv::BuiltIn::HelperInvocation)
        return;
    if (stage == Stage::Fragment && row.storage == Storage::Input)
        qualifiers.flags.add(ir::isInteger(type->withoutArrays()->scalar) ? Qualifier::Flat : Qualifier::Smooth);
    else if (stage == Stage::Vertex && row.storage == Storage::Output)
        qualifiers.flags.add(Qualifier::Smooth);
}

Symbol* declareVariable(Context& context, ir::Name name) {
    for (const BuiltinRow& row : builtinRows()) {
        if (row.name != name.text() || !context.features.couldAllow(row.gate))
            continue;
        ir::Variable* variable = makeBuiltin(context, name, nullptr, row.storage, row.gate);
        // Extensions and compute shaders declare their variables once for both languages, precision included.
        const bool isShared = row.gate.desktop == never || row.gate.stages == workgroupStages;
        variable->type = readBuiltinType(context, row.type, variable->qualifiers, isShared);
        completeQualifiers(context, row, variable->qualifiers, variable->type);
        return publishBuiltin(context, variable);
    }
    return nullptr;
}

/// The variable that a name is another name for, if any.
std::string_view aliasTarget(const Context& context, ir::Name name) {
    if (context.stage == Stage::AnyHit || context.stage == Stage::ClosestHit)
        return name == "gl_HitTEXT" ? "gl_RayTmaxEXT" : name == "gl_HitTNV" ? "gl_RayTmaxNV" : "";
    if (!context.options.glsl.relaxedVulkan.enabled)
        return "";
    return name == "gl_VertexID" ? "gl_VertexIndex" : name == "gl_InstanceID" ? "gl_InstanceIndex" : "";
}

Symbol* declareAlias(Context& context, ir::Name name) {
    const std::string_view target = aliasTarget(context, name);
    const Symbol* aliased = target.empty() ? nullptr : findBuiltin(context, context.names.intern(target));
    if (!aliased)
        return nullptr;
    return context.scopes.declareIn(context.scopes.global(),
                                    {.kind = SymbolKind::Variable, .name = name, .variable = aliased->variable});
}

} // namespace

const ir::Type* readBuiltinType(Context& context, std::string_view spelling, ir::Qualifiers& qualifiers,
                                bool isForDesktopToo) {
    if (const size_t space = spelling.find(' '); space != std::string_view::npos) {
        if (context.isEs() || (context.obeysPrecision() && isForDesktopToo))
            qualifiers.precision = static_cast<ir::Precision>(findWord(spelling.substr(0, space))->value);
        spelling.remove_prefix(space + 1);
    }
    const std::string_view base = spelling.substr(0, spelling.find('['));
    const ir::Type* element = base.starts_with("gl_") ? findBuiltinStruct(context, base)
                                                      : builtinType(context.types, *findTypeName(context.types, base));
    return withSizes(context, element, spelling.substr(base.size()));
}

void completeBuiltinOutput(Context& context, ir::Qualifiers& qualifiers) {
    if (context.stage == Stage::Geometry)
        qualifiers.layout.stream = 0;
    if (context.declarations.outputsAreInvariant)
        qualifiers.flags.add(Qualifier::Invariant);
}

ir::Variable* makeBuiltin(Context& context, ir::Name name, const ir::Type* type, Storage storage, const Gate& gate) {
    ir::Variable* variable = context.ast.variable(name, type, storage, {});
    variable->flags = {ir::VariableFlag::Builtin, ir::VariableFlag::AtGlobalScope};
    variable->detail = context.arena.make<BuiltinState>(&gate);
    if (storage != Storage::Const)
        context.unit.builtins.push(context.arena, variable);
    return variable;
}

Symbol* publishBuiltin(Context& context, ir::Variable* variable) {
    if (variable->type->isUnsizedArray())
        declareIoArray(context, *variable, {});
    return context.scopes.declareIn(context.scopes.global(),
                                    {.kind = SymbolKind::Variable, .name = variable->name, .variable = variable});
}

Symbol* findBuiltin(Context& context, ir::Name name) {
    if (!name.text().starts_with("gl_"))
        return nullptr;
    if (Symbol* known = context.scopes.findIn(context.scopes.global(), name))
        return known->variable && known->variable->has(ir::VariableFlag::Builtin) ? known : nullptr;
    for (const auto declareNamed : {declareBuiltinBlockName, declareVariable, declareBuiltinConstant, declareAlias})
        if (Symbol* symbol = declareNamed(context, name))
            return symbol;
    return nullptr;
}

const Gate* gateOfUnavailableBuiltin(std::string_view name) {
    const auto row = std::ranges::find(builtinRows(), name, &BuiltinRow::name);
    const bool isUnique = std::ranges::count(builtinRows(), name, &BuiltinRow::name) == 1;
    return isUnique ? &row->gate : nullptr;
}

void considerBuiltinVariables(const Context& context, SpellingGuess& guess) {
    for (const BuiltinRow& row : builtinRows())
        if (context.features.couldAllow(row.gate))
            guess.consider(row.name);
    for (const std::string_view member : {"gl_Position", "gl_PointSize", "gl_ClipDistance", "gl_CullDistance"})
        if (context.stage <= Stage::Geometry)
            guess.consider(member);
}

bool claimBuiltin(Context& context, ir::Variable& builtin) {
    if (std::exchange(stateOf(builtin).isClaimed, true))
        return false;
    if (builtin.has(ir::VariableFlag::Anonymous))
        builtin.name = nextAnonymousName(context);
    return true;
}

void listBuiltin(Context& context, ir::Variable& builtin) {
    if (claimBuiltin(context, builtin))
        listGlobal(context, &builtin);
}

void checkBuiltinArraySize(Context& context, const ir::Qualifiers& qualifiers, uint64_t size, ir::SourceLoc loc) {
    constexpr std::pair<std::string_view, Limit> limits[] = {{"TexCoord", Limit::MaxTextureCoords},
                                                             {"ClipDistance", Limit::MaxClipDistances},
                                                             {"CullDistance", Limit::MaxCullDistances},
                                                             {"ClipDistancePerViewNV", Limit::MaxClipDistances},
                                                             {"CullDistancePerViewNV", Limit::MaxCullDistances}};
    if (!qualifiers.builtin || !qualifiers.builtin->dumpName)
        return;
    for (const auto& [name, limit] : limits)
        if (name == qualifiers.builtin->dumpName && size > static_cast<uint64_t>(context.limit(limit)))
            context.diagnostics.report(BuiltinArrayTooLarge, loc, context.limit(limit));
    if (const int words = (context.limit(Limit::MaxSamples) + 31) / 32;
        context.isEs() && qualifiers.builtin->id == spv::BuiltIn::SampleMask && size > static_cast<uint64_t>(words))
        context.diagnostics.report(BuiltinArrayTooLarge, loc, words);
}

} // namespace kiln::front::glsl
