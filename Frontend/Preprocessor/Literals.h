#pragma once

#include "Diagnostics/Diagnostics.h"
#include "Preprocessor/Token.h"
#include "Syntax/SyntaxKind.h"

#include <cstdint>
#include <string>

namespace kiln::front {

struct Number {
    bool isFloat = false;
    bool isDecimal = true;
    LiteralSuffix suffix = LiteralSuffix::None;
    uint64_t intValue = 0;
    double floatValue = 0;
};

/// The value of a Number or Character token. Reports what is wrong with it, and gives a usable value all the same.
Number readNumber(const Token& token, bool isHlsl, ir::Diagnostics& diagnostics);

/// The length of a Number token without the trailing letters that keep it from being a GLSL literal.
size_t glslLiteralLength(std::string_view text);

/// What is between a String or Character token's quotes, with escapes resolved.
std::string readString(const Token& token, ir::Diagnostics& diagnostics);

/// Reports an Invalid token, or a `#` outside a directive.
void reportStrayToken(const Token& token, ir::Diagnostics& diagnostics);

} // namespace kiln::front
