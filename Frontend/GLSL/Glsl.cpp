#include "GLSL/Glsl.h"

#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Finish.h"
#include "GLSL/Pragmas.h"
#include "GLSL/Words.h"
#include "Preprocessor/PrintPreprocessed.h"

namespace kiln::front::glsl {
namespace {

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

    void pragma(std::span<const Token> tokens, ir::SourceLoc loc) override { applyPragma(context_, tokens, loc); }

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
        context_.features.forgetHistory();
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
