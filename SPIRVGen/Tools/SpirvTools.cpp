#include "Tools/SpirvTools.h"

#ifdef KILN_WITH_SPIRV_TOOLS

#include "Module/Module.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include <algorithm>
#include <array>

#ifdef __linux__
// Null unless the program was linked with DeferConstructors.ld.
extern "C" [[gnu::weak]] void (*const kilnDeferredConstructors[])();
extern "C" [[gnu::weak]] void (*const kilnDeferredConstructorsEnd[])();
#endif

namespace kiln::spirv {
namespace {

void constructTools() {
#ifdef __linux__
    [[maybe_unused]] static const bool once = [] {
        std::for_each(kilnDeferredConstructors + 0, kilnDeferredConstructorsEnd + 0,
                      [](auto constructor) { constructor(); });
        return true;
    }();
#endif
}

spv_target_env environmentOf(const ToolTarget& target) {
    constexpr std::array universal{SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
                                   SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5,
                                   SPV_ENV_UNIVERSAL_1_6};
    const Word minor = std::min<Word>(target.spirvVersion >> 8 & 0xFF, universal.size() - 1);
    if (target.vulkanMinor < 0)
        return universal[minor];
    // The first Vulkan that the linked release knows and that takes this SPIR-V.
    if (target.vulkanMinor >= 3 || minor == 6)
        return SPV_ENV_VULKAN_1_3;
    if (target.vulkanMinor == 2 || minor == 5)
        return SPV_ENV_VULKAN_1_2;
    if (minor == 4)
        return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    return target.vulkanMinor == 1 || minor > 0 ? SPV_ENV_VULKAN_1_1 : SPV_ENV_VULKAN_1_0;
}

spvtools::MessageConsumer collectInto(std::string& errors) {
    return [&errors](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
        if (level <= SPV_MSG_ERROR)
            errors += (errors.empty() ? "" : "\n") + std::string(message);
    };
}

spvtools::ValidatorOptions validatorOptions(const ToolTarget& target) {
    spvtools::ValidatorOptions options;
    options.SetScalarBlockLayout(target.scalarBlockLayout);
    options.SetWorkgroupScalarBlockLayout(target.scalarBlockLayout);
    options.SetRelaxBlockLayout(target.relaxedBlockLayout);
    options.SetSkipBlockLayout(target.skipBlockLayout);
    return options;
}

/// Kiln writes only what its grammar has, so an opcode or operand that SPIRV-Tools calls invalid is newer than it.
ToolResult failure(ToolResult result, Words binary, std::string_view tool) {
    const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
    spv_diagnostic diagnostic = nullptr;
    spvBinaryParse(context.CContext(), nullptr, binary.data(), binary.size(), nullptr, nullptr, &diagnostic);
    if (diagnostic && std::string_view(diagnostic->error).starts_with("Invalid ")) {
        result.isToolTooOld = true;
        result.error = "the linked " + std::string(tool) + " is too old for this module: SPIRV-Tools " +
                       spvSoftwareVersionString() + " says: " + diagnostic->error;
    } else if (result.error.empty()) {
        result.error = "the " + std::string(tool) + " failed without a message";
    }
    spvDiagnosticDestroy(diagnostic);
    return result;
}

} // namespace

ToolResult validate(Words binary, const ToolTarget& target) {
    constructTools();
    ToolResult result;
    spvtools::SpirvTools tools(environmentOf(target));
    tools.SetMessageConsumer(collectInto(result.error));
    if (!tools.Validate(binary.data(), binary.size(), validatorOptions(target)))
        return failure(result, binary, "validator");
    return result;
}

ToolResult disassemble(Words binary) {
    constructTools();
    ToolResult result;
    spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
    tools.SetMessageConsumer(collectInto(result.error));
    if (!tools.Disassemble(binary.data(), binary.size(), &result.text,
                           SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES))
        return failure(result, binary, "disassembler");
    return result;
}

ToolResult assemble(std::string_view text, const ToolTarget& target) {
    constructTools();
    ToolResult result;
    spvtools::SpirvTools tools(environmentOf(target));
    tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t& at, const char* message) {
        result.error = std::to_string(at.line + 1) + ":" + std::to_string(at.column + 1) + ": " + message;
    });
    if (tools.Assemble(text.data(), text.size(), &result.binary))
        result.binary[1] = target.spirvVersion;
    else if (result.error.empty())
        result.error = "the assembler failed without a message";
    return result;
}

ToolResult runSpirvOpt(Words binary, std::span<const std::string> flags, const ToolTarget& target) {
    constructTools();
    ToolResult result;
    spvtools::Optimizer optimizer(environmentOf(target));
    optimizer.SetMessageConsumer(collectInto(result.error));
    for (const std::string& flag : flags) {
        if (!optimizer.RegisterPassFromFlag(flag))
            return {.error = "SPIRV-Tools' optimizer has no flag '" + flag + "'"};
    }
    if (!optimizer.Run(binary.data(), binary.size(), &result.binary, validatorOptions(target),
                       !target.validateBeforeOptimizing))
        return failure(result, binary, "optimizer");
    return result;
}

} // namespace kiln::spirv

#else

namespace kiln::spirv {
namespace {

ToolResult unavailable(const std::string& feature) {
    return {.error = feature + " needs SPIRV-Tools, and this Kiln was built with KILN_WITH_SPIRV_TOOLS=OFF"};
}

} // namespace

ToolResult validate(Words, const ToolTarget&) { return unavailable("validation"); }

ToolResult disassemble(Words) { return unavailable("standard disassembly"); }

ToolResult assemble(std::string_view, const ToolTarget&) { return unavailable("assembly input"); }

ToolResult runSpirvOpt(Words, std::span<const std::string>, const ToolTarget&) { return unavailable("--spirv-opt"); }

} // namespace kiln::spirv

#endif
