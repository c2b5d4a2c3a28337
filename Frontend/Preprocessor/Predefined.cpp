// The predefined macros. Each is made when its name is first met, so that a compilation starts with none.
#include "Preprocessor/Preprocessor.h"

#include <string>

namespace kiln::front {
namespace {

KILN_ERROR(ExpectedOperand, "expected a {} in parentheses after '{}'");

/// The values of DXC's __SHADER_STAGE_* macros.
enum DxcStage : uint8_t { Pixel, Vertex, Geometry, Hull, Domain, Compute, Library, Mesh = 13, Amplification };

DxcStage dxcStage(Stage stage) {
    switch (stage) {
    case Stage::Vertex: return Vertex;
    case Stage::TessControl: return Hull;
    case Stage::TessEvaluation: return Domain;
    case Stage::Geometry: return Geometry;
    case Stage::Fragment: return Pixel;
    case Stage::Compute: return Compute;
    case Stage::Task: return Amplification;
    case Stage::Mesh: return Mesh;
    default: return Library;
    }
}

std::optional<int> hlslConstant(std::string_view name, const Options& options, Stage stage) {
    const HlslOptions& hlsl = options.hlsl;
    const auto spirv = static_cast<int>(options.target.spirv);
    const bool isDxc = hlsl.names == HlslConvention::Dxc;
    const struct {
        std::string_view name;
        int value;
        bool isDefined = true;
    } constants[] = {
        {"__HLSL_VERSION", hlsl.version},
        {"__HLSL_ENABLE_16_BIT", 1, hlsl.enable16BitTypes},
        {"__spirv__", 1},
        {"__SPIRV_MAJOR_VERSION__", spirv >> 16},
        {"__SPIRV_MINOR_VERSION__", (spirv >> 8) & 0xFF},
        {"__SHADER_TARGET_MAJOR", hlsl.shaderModel.major},
        {"__SHADER_TARGET_MINOR", hlsl.shaderModel.minor},
        {"__SHADER_TARGET_STAGE", dxcStage(stage)},
        {"__SHADER_STAGE_PIXEL", Pixel},
        {"__SHADER_STAGE_VERTEX", Vertex},
        {"__SHADER_STAGE_GEOMETRY", Geometry},
        {"__SHADER_STAGE_HULL", Hull},
        {"__SHADER_STAGE_DOMAIN", Domain},
        {"__SHADER_STAGE_COMPUTE", Compute},
        {"__SHADER_STAGE_LIBRARY", Library},
        {"__SHADER_STAGE_MESH", Mesh},
        {"__SHADER_STAGE_AMPLIFICATION", Amplification},
        // Engines choose their code by these, so Kiln answers as the release whose language it follows.
        {"__hlsl_dx_compiler", 1, isDxc},
        {"__DXC_VERSION_MAJOR", 1, isDxc},
        {"__DXC_VERSION_MINOR", 9, isDxc},
        {"__DXC_VERSION_RELEASE", 0, isDxc},
        {"__DXC_VERSION_COMMITS", 0, isDxc},
    };
    for (const auto& constant : constants) {
        if (constant.isDefined && constant.name == name)
            return constant.value;
    }
    return std::nullopt;
}

std::optional<MacroKind> computedMacro(std::string_view name, bool isHlsl) {
    if (name == "__LINE__")
        return MacroKind::Line;
    if (name == "__FILE__")
        return MacroKind::File;
    if (isHlsl && name == "__COUNTER__")
        return MacroKind::Counter;
    if (isHlsl && name == "__has_include")
        return MacroKind::HasInclude;
    if (isHlsl &&
        (name == "__has_feature" || name == "__has_extension" || name == "__has_attribute" || name == "__has_builtin"))
        return MacroKind::HasFeature;
    if (isHlsl && name == "_Pragma")
        return MacroKind::Pragma;
    return std::nullopt;
}

} // namespace

Macro* Preprocessor::predefine(ir::Name name) {
    const std::string_view text = name.text();
    std::optional<MacroKind> kind;
    std::optional<int> constant;
    if (text[0] == '_') {
        kind = computedMacro(text, isHlsl());
        if (isHlsl())
            constant = hlslConstant(text, compilation_.options, stage_);
        else if (text == "__VERSION__")
            constant = version_.number;
    } else if (glslHost_ && (text.starts_with("GL_") || text == "VULKAN")) {
        constant = glslHost_->predefinedMacro(text);
    }

    if (!kind && !constant) {
        macros_[name] = &noMacro_;
        return nullptr;
    }
    return macros_[name] = compilation_.arena.make<Macro>(
               Macro{.kind = kind.value_or(MacroKind::Constant), .constant = constant.value_or(0)});
}

// The one token in the parentheses that come next, or TokenKind::End after an error.
Token Preprocessor::readOperand(const Token& name, TokenKind kind) {
    const ir::NestingGuard guard(compilation_, name.loc);
    Token operand;
    Token close;
    nextUnexpanded(operand);
    next(operand);
    next(close);
    if (operand.is(kind) && close.is(TokenKind::RightParen))
        return operand;
    diagnostics_.report(ExpectedOperand, name.loc, kind == TokenKind::String ? "string" : "name", name.name);
    return {};
}

void Preprocessor::expandPredefined(const Macro& macro, Token& token) {
    if (macro.kind == MacroKind::HasInclude || macro.kind == MacroKind::Pragma ||
        (macro.kind == MacroKind::HasFeature && !comesLeftParen()))
        return;
    int64_t value = macro.kind == MacroKind::Counter ? counter_++ : macro.constant;
    if (macro.kind == MacroKind::HasFeature)
        value = readOperand(token, TokenKind::Word).isWord("hlsl_vk_buffer_pointer") ? 1 : 0;
    if (macro.kind == MacroKind::Line || macro.kind == MacroKind::File) {
        const ir::PresumedLoc where = compilation_.sources.presumed(readingLoc_);
        value = macro.kind == MacroKind::Line ? where.line : static_cast<uint32_t>(where.stringNumber);
        // GLSL's __FILE__ is a number, unless files have names and no #line has given a number since.
        const bool isNumbered = !where.isNamed && where.stringNumber != 0;
        if (macro.kind == MacroKind::File && (isHlsl() || (!isNumbered && hasFileNames(true)))) {
            const Token path{.kind = TokenKind::Word, .name = compilation_.names.intern(where.file)};
            token = stringize({&path, 1}, token.loc);
            return;
        }
    }
    token.kind = TokenKind::Number;
    token.name = compilation_.names.intern(std::to_string(value));
}

} // namespace kiln::front
