#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kiln::front::glsl {

/// Later than every version.
constexpr uint16_t never = 0xFFFF;

enum class Extension : uint16_t {
#define KILN_EXTENSION(name, desktop, es) name,
#include "GLSL/Extensions/Extensions.def"
#undef KILN_EXTENSION
    Count
};
constexpr size_t extensionCount = static_cast<size_t>(Extension::Count);

struct ExtensionInfo {
    std::string_view name; ///< with "GL_"
    uint16_t desktopMacro; ///< the first version that defines the name as a macro
    uint16_t esMacro;
};

/// `#extension` applies its behaviour to `implied` too.
struct Implication {
    Extension extension;
    Extension implied;
};

const ExtensionInfo& infoOf(Extension extension);
std::optional<Extension> findExtension(std::string_view name);
std::span<const Implication> implications();

} // namespace kiln::front::glsl
