#include "Core/Finish.h"

#include "Core/AllowedExtensions.h"
#include "Lower/Lower.h"
#include "Module/Listing.h"
#include "Passes/Pipeline.h"
#include "Reflect/Json.h"
#include "Tools/SpirvTools.h"

namespace kiln {
namespace {

KILN_ERROR(SpirvToolFailed, "{} failed: {}");
KILN_WARNING(ValidatorTooOld, "validator-too-old", "the module was not validated: {}");
KILN_WARNING(AssemblyNotOptimized, "assembly-not-optimized", "assembly is optimized only by --spirv-opt=<flags>");

bool usesScalarLayout(const Options& options, const ir::Unit* unit) {
    if (!unit)
        return true;
    if (unit->language == Language::Glsl)
        return unit->requests("GL_EXT_scalar_block_layout");
    return options.hlsl.bufferLayout == HlslBufferLayout::Scalar ||
           options.hlsl.bufferLayout == HlslBufferLayout::DirectX;
}

spirv::ToolTarget toolTargetOf(const Options& options, const ir::Unit* unit) {
    const Target& target = options.target;
    const bool hasVulkanRules = target.isVulkan() && !target.universal && !options.link.compileOnly;
    return {.spirvVersion = static_cast<spirv::Word>(target.spirv),
            .vulkanMinor = hasVulkanRules ? static_cast<int>(target.vulkan) : -1,
            .scalarBlockLayout = usesScalarLayout(options, unit),
            .relaxedBlockLayout = options.glsl.hlslOffsets || (unit && unit->language == Language::Hlsl)};
}

spirv::ToolResult require(ir::Compilation& compilation, const char* step, spirv::ToolResult result) {
    if (!result.error.empty())
        compilation.diagnostics.fatal(SpirvToolFailed, {}, step, result.error);
    return result;
}

void validate(ir::Compilation& compilation, const Module& module, const spirv::ToolTarget& target) {
    spirv::ToolResult result = spirv::validate(module.words, target);
    if (result.isToolTooOld)
        compilation.diagnostics.report(ValidatorTooOld, {}, result.error);
    else
        require(compilation, "validation", std::move(result));
}

} // namespace

Module generateModule(ir::Compilation& compilation, const ir::Unit& stage) {
    const Options& options = compilation.options;
    const OptimizerOptions& optimizer = options.optimizer;
    spirv::Module module = spirv::lowerUnit(compilation, stage);
    if (compilation.diagnostics.hasErrors())
        return {};
    const spirv::PassOptions passes{.legalize = stage.language == Language::Hlsl && optimizer.legalize,
                                    .optimize =
                                        optimizer.level != Optimization::None && optimizer.spirvOptFlags.empty(),
                                    .keepUnreachable = options.code.keepUnreachable,
                                    .preserveBindings = optimizer.preserveBindings,
                                    .preserveInterface = optimizer.preserveInterface,
                                    .stripDebug = options.debug.stripNames};
    Module finished{stage.stage, spirv::finishModule(module, passes, compilation.diagnostics)};
    if (!compilation.diagnostics.hasErrors())
        checkAllowedExtensions(compilation, stage, finished.words);
    return finished;
}

Module assembleModule(ir::Compilation& compilation, const Source& source) {
    const Options& options = compilation.options;
    if (options.optimizer.level != Optimization::None && options.optimizer.spirvOptFlags.empty())
        compilation.diagnostics.report(AssemblyNotOptimized, {});
    const std::string_view text = compilation.sources.decode(source.bytes);
    return {source.stage,
            require(compilation, "assembly", spirv::assemble(text, toolTargetOf(options, nullptr))).binary};
}

void finishOutputs(ir::Compilation& compilation, Module& module, const ir::Unit* unit) {
    const Options& options = compilation.options;
    const OutputOptions& outputs = options.outputs;
    const spirv::ToolTarget target = toolTargetOf(options, unit);
    if (const std::vector<std::string>& flags = options.optimizer.spirvOptFlags; !flags.empty())
        module.words = require(compilation, "spirv-opt", spirv::runSpirvOpt(module.words, flags, target)).binary;

    // Reflection follows ids, so it can't trust a module that Kiln did not make.
    if (!unit && outputs.reflection)
        require(compilation, "validation", spirv::validate(module.words, target));
    else if (outputs.validate)
        validate(compilation, module, target);
    if (outputs.listing)
        module.listing = spirv::listing(module.words);
    if (outputs.assembly)
        module.assembly = require(compilation, "disassembly", spirv::disassemble(module.words)).text;
    if (outputs.reflection)
        module.reflection = spirv::reflectAsJson(compilation.arena, module.words, unit);
}

} // namespace kiln
