#include "GLSL/Glsl.h"

#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Finish.h"
#include "GLSL/Words.h"
#include "Preprocessor/PrintPreprocessed.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(PragmaNeedsSpirv, "'#pragma {}' needs SPIR-V 1.3 or later");
KILN_ERROR(InvariantAllInFragment, "'#pragma STDGL invariant(all)' is not allowed in a fragment shader");

constexpr std::pair<std::string_view, bool ir::Unit::*> switchPragmas[] = {
    {"use_storage_buffer", &ir::Unit::usesStorageBufferClass},
    {"use_vulkan_memory_model", &ir::Unit::usesVulkanMemoryModel},
    {"use_variable_pointers", &ir::Unit::usesVariablePointers},
    {"use_replicated_composites", &ir::Unit::usesReplicatedComposites},
};

/// Connects the preprocessor and the parser to the checker.
class Host final : public ParserHost {
public:
    Host(ir::Compilation& compilation, Stage stage) : context_(compilation, stage, state_) {
        state_.precisionKey = compilation.names.intern("<precision>");
    }

    Context& context() { return context_; }

    GlslVersion version(const VersionDirective& directive) override {
        Features& features = context_.features;
        if (directive.loc)
            features.applyVersion(directive.number, directive.profile, directive.loc);
        else
            features.applyDefaultVersion({});
        if (context_.options.preprocessor.implicitIncludeExtension)
            features.enableImplicitly(Extension::GOOGLE_include_directive);
        context_.chooseStatementRules();
        chooseDefaults();
        return {features.version(), features.isEs()};
    }

    void extension(ir::Name name, ir::Name behavior, ir::SourceLoc loc) override {
        context_.features.applyExtension(name.text(), behavior.text(), loc);
    }

    bool isExtensionEnabled(std::string_view name) override {
        const std::optional<Extension> extension = findExtension(name);
        return extension && context_.features.enabled(*extension);
    }

    std::optional<int> predefinedMacro(std::string_view name) override {
        return context_.features.predefinedMacro(name);
    }

    /// A pragma that is not known is ignored (GLSL 4.60 section 3.3).
    void pragma(std::span<const Token> tokens, ir::SourceLoc loc) override {
        if (tokens.size() == 5 && tokens[0].isWord("STDGL") && tokens[1].isWord("invariant") &&
            tokens[3].isWord("all")) {
            if (context_.stage == Stage::Fragment && context_.isEs() && context_.version() >= 300)
                context_.diagnostics.report(InvariantAllInFragment, loc);
            state_.outputsAreInvariant = context_.features.isSpirv();
        }
        if (tokens.size() != 1 || !context_.features.isSpirv())
            return;
        for (const auto& [name, setting] : switchPragmas)
            if (tokens[0].isWord(name))
                context_.unit.*setting = true;
        if (tokens[0].isWord("shader_64bit_indexing"))
            context_.addMode(spv::ExecutionMode::Shader64BitIndexingEXT);
        if (tokens[0].isWord("use_variable_pointers") && context_.options.target.spirv < SpirvVersion::V1_3)
            context_.diagnostics.report(PragmaNeedsSpirv, loc, tokens[0].name);
    }

    WordClass classify(ir::Name word, ir::SourceLoc loc) override {
        const ir::Type* structure =
            word.text().starts_with("gl_") && (!context_.features.isSpirv() || word.text().ends_with("NV"))
                ? findBuiltinStruct(context_, word.text())
                : nullptr;
        if (!structure)
            return classifyWord(context_, word, loc);
        state_.typeNames[word] = structure;
        return WordClass::BuiltinType;
    }

    void declare(Syntax declaration) override {
        if (ir::Node* initialization = glsl::declare(context_, declaration))
            context_.unit.nodes.push(context_.arena, initialization);
    }

private:
    void chooseDefaults() {
        const bool isSpirv = context_.features.isSpirv();
        const auto memory = [](ir::Packing packing) {
            return ir::Layout{.packing = packing, .majorness = ir::Majorness::ColumnMajor};
        };
        state_.uniformDefaults = memory(isSpirv ? ir::Packing::Std140 : ir::Packing::Shared);
        state_.bufferDefaults = memory(isSpirv ? ir::Packing::Std430 : ir::Packing::Shared);
        state_.sharedDefaults = memory(ir::Packing::Std430);
        if (context_.stage <= Stage::Geometry)
            state_.outputDefaults.xfbBuffer = 0;
        if (context_.stage == Stage::Geometry)
            state_.outputDefaults.stream = 0;
        if (context_.stage == Stage::Fragment && context_.features.isVulkan())
            context_.addMode(spv::ExecutionMode::OriginUpperLeft);
    }

    DeclarationState state_;
    Context context_;
};

} // namespace

ir::Unit* checkSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes) {
    const size_t earlierFiles = compilation.sources.files().size();
    Host host(compilation, source.stage);
    SyntaxTree tree;
    parse(compilation, source, includes, tree, host);
    ir::SourceLoc end;
    for (const ir::SourceFile* file : compilation.sources.files().subspan(earlierFiles))
        if (file->role == ir::SourceRole::Main)
            end = {file->start.offset + static_cast<uint32_t>(file->text.size())};
    finishUnit(host.context(), end);
    return &host.context().unit;
}

std::string preprocessSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes) {
    Host host(compilation, source.stage);
    return printPreprocessed(compilation, source, includes, &host);
}

} // namespace kiln::front::glsl
