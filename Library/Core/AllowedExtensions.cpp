#include "Core/AllowedExtensions.h"

#include "Module/Reader.h"

#include <algorithm>
#include <string>

namespace kiln {
namespace {

KILN_ERROR(ExtensionNotAllowed, "the shader needs {}, which the -fspv-extension options do not allow");

} // namespace

void checkAllowedExtensions(ir::Compilation& compilation, const ir::Unit& unit, spirv::Words module) {
    const std::vector<std::string>& allowed = compilation.options.code.allowedExtensions;
    for (spirv::Words rest = module.subspan(spirv::headerWords); !allowed.empty() && !rest.empty();) {
        const spirv::RawInstruction instruction = spirv::takeInstruction(rest);
        if (instruction.op == spv::Op::MemoryModel) // The extensions come before it.
            break;
        if (instruction.op != spv::Op::Extension)
            continue;
        const std::string name = spirv::decodeString(instruction.operands);
        // A flag that asks for this kind of debug information asks for its extension too.
        if (name == "SPV_KHR_non_semantic_info" && compilation.options.debug.nonSemantic)
            continue;
        const auto allows = [&name](std::string_view each) {
            return each == name || (each == "KHR" && name.starts_with("SPV_KHR_"));
        };
        if (std::ranges::none_of(allowed, allows) && std::ranges::none_of(unit.spirvExtensions, allows))
            compilation.diagnostics.report(ExtensionNotAllowed, {}, name);
    }
}

} // namespace kiln
