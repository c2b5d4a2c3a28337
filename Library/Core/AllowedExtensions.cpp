#include "Core/AllowedExtensions.h"

#include "Spirv/Spirv.h"

#include <algorithm>
#include <string>

namespace kiln {
namespace {

KILN_ERROR(ExtensionNotAllowed, "the shader needs {}, which the -fspv-extension options do not allow");

constexpr size_t headerWords = 5;

} // namespace

void checkAllowedExtensions(ir::Compilation& compilation, const ir::Unit& unit, spirv::Words module) {
    const std::vector<std::string>& allowed = compilation.options.code.allowedExtensions;
    // Capabilities come first, then extensions.
    for (size_t at = headerWords; !allowed.empty() && at < module.size(); at += module[at] >> 16) {
        const auto op = static_cast<spv::Op>(module[at] & 0xFFFF);
        if (op == spv::Op::Capability)
            continue;
        if (op != spv::Op::Extension)
            break;
        const std::string name = spirv::decodeString(module.subspan(at + 1));
        const auto allows = [&name](std::string_view each) {
            return each == name || (each == "KHR" && name.starts_with("SPV_KHR_"));
        };
        if (std::none_of(allowed.begin(), allowed.end(), allows) && std::none_of(unit.spirvExtensions.begin(), unit.spirvExtensions.end(), allows))
            compilation.diagnostics.report(ExtensionNotAllowed, {}, name);
    }
}

} // namespace kiln
