#include "GLSL/Pragmas.h"

#include "GLSL/Declarations/State.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(PragmaNeedsSpirv, "'#pragma {}' needs SPIR-V 1.3 or later");
KILN_ERROR(InvariantAllInFragment, "'#pragma STDGL invariant(all)' is not allowed in a fragment shader");
KILN_ERROR(MalformedGlslPragma, "expected '#pragma {}{}'");

struct SpirvPragma {
    std::string_view name;
    void (*apply)(Context&);
    SpirvVersion needs = SpirvVersion::V1_0;
};

constexpr SpirvPragma spirvPragmas[] = {
    {"use_storage_buffer", [](Context& context) { context.unit.usesStorageBufferClass = true; }},
    {"use_vulkan_memory_model", [](Context& context) { context.unit.usesVulkanMemoryModel = true; }},
    {"use_variable_pointers", [](Context& context) { context.unit.usesVariablePointers = true; }, SpirvVersion::V1_3},
    {"use_replicated_composites", [](Context& context) { context.unit.usesReplicatedComposites = true; }},
    {"shader_64bit_indexing", [](Context& context) { context.addMode(spv::ExecutionMode::Shader64BitIndexingEXT); }},
    {"promote_uint32_indices", [](Context& context) { context.promotesIndices = true; }},
};

/// `name(argument)`
bool isCallForm(std::span<const Token> tokens) {
    return tokens.size() == 4 && tokens[1].is(TokenKind::LeftParen) && tokens[3].is(TokenKind::RightParen);
}

void applyInvariant(Context& context, std::span<const Token> tokens, ir::SourceLoc loc) {
    if (!isCallForm(tokens) || !tokens[2].isWord("all"))
        context.diagnostics.report(MalformedGlslPragma, loc, "STDGL invariant", "(all)");
    else if (context.stage == Stage::Fragment && context.isEs() && context.version() >= 300)
        context.diagnostics.report(InvariantAllInFragment, loc);
    else
        context.declarations.outputsAreInvariant = context.features.isSpirv();
}

/// `optimize` and `debug` are hints that change nothing here.
void checkHint(Context& context, std::span<const Token> tokens, ir::SourceLoc loc) {
    if (!isCallForm(tokens) || !(tokens[2].isWord("on") || tokens[2].isWord("off")))
        context.diagnostics.reportAs(isCallForm(tokens) ? ir::Severity::Warning : ir::Severity::Error,
                                     MalformedGlslPragma, loc, tokens[0].name, "(on)' or '(off)");
}

} // namespace

void applyPragma(Context& context, std::span<const Token> tokens, ir::SourceLoc loc) {
    if (tokens.empty())
        return;
    if (tokens.size() > 1 && tokens[0].isWord("STDGL") && tokens[1].isWord("invariant"))
        return applyInvariant(context, tokens.subspan(1), loc);
    if (tokens[0].isWord("optimize") || tokens[0].isWord("debug"))
        return checkHint(context, tokens, loc);
    for (const SpirvPragma& pragma : spirvPragmas) {
        if (!tokens[0].isWord(pragma.name) || !context.features.isSpirv())
            continue;
        if (tokens.size() > 1)
            context.diagnostics.report(MalformedGlslPragma, loc, pragma.name, "");
        else if (context.options.target.spirv < pragma.needs)
            context.diagnostics.report(PragmaNeedsSpirv, loc, pragma.name);
        pragma.apply(context);
    }
}

} // namespace kiln::front::glsl
