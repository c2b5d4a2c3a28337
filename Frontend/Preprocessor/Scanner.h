#pragma once

#include "Preprocessor/Token.h"

namespace kiln::front {

/// Moves `cursor` over the one token that starts there, in NUL-terminated text. A NUL is TokenKind::End; white space
/// and line continuations are the caller's business.
TokenKind scanToken(const char*& cursor, bool isHlsl);

} // namespace kiln::front
