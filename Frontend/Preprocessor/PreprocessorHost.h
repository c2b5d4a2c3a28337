#pragma once

#include "Preprocessor/Token.h"

#include <optional>
#include <span>
#include <string_view>

namespace kiln::front {

/// The main file's `#version`, as written.
struct VersionDirective {
    ir::SourceLoc loc; ///< none if the file has no such directive
    int number = 0;
    std::string_view profile; ///< any word, or empty
};

struct GlslVersion {
    int number = 0;
    bool isEs = false;
};

/// What the preprocessor tells a language's checker, and asks it. Each call is made when its directive is read, which
/// is after every finished top-level declaration before it has been checked.
class PreprocessorHost {
public:
    virtual ~PreprocessorHost() = default;

    /// Every `#pragma` but `once`, `message` and `pack_matrix`: the tokens after that word, not macro-expanded.
    virtual void pragma(std::span<const Token> tokens, ir::SourceLoc loc) = 0;
};

class GlslPreprocessorHost : public PreprocessorHost {
public:
    /// Called once, before anything else. The host reports what is wrong with the directive and says what holds.
    virtual GlslVersion version(const VersionDirective& directive) = 0;
    /// `#extension name : behavior`; both are any word.
    virtual void extension(ir::Name name, ir::Name behavior, ir::SourceLoc loc) = 0;
    virtual bool isExtensionEnabled(std::string_view name) = 0;
    /// The value of a predefined macro. Asked at most once for `VULKAN` and for each name that starts with `GL_`.
    virtual std::optional<int> predefinedMacro(std::string_view name) = 0;
};

} // namespace kiln::front
