#pragma once

#include "Preprocessor/Token.h"

#include <cstdint>
#include <span>

namespace kiln::front {

enum class MacroKind : uint8_t {
    Object,
    Function,
    // The predefined ones, which have no body:
    Constant,
    Line,
    File,
    Counter,
    HasInclude, ///< an operator of #if
    HasFeature, ///< `__has_feature(name)`, and the like for extensions, attributes and builtins
    Pragma,     ///< `_Pragma("...")`
};

struct Macro {
    MacroKind kind = MacroKind::Object;
    bool isVariadic = false;  ///< the last parameter takes all the remaining arguments
    bool hasPasting = false;  ///< the body has a ##
    bool isExpanding = false; ///< its tokens are being read, so its name stands for itself
    int constant = 0;
    ir::SourceLoc loc;
    std::span<const ir::Name> parameters;
    std::span<const Token> body;
    const char* fault = nullptr; ///< what is wrong with the body, if it is to be reported at each use

    bool isPredefined() const { return kind > MacroKind::Function; }
};

} // namespace kiln::front
