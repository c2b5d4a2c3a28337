// GLSL's keywords, reserved words and type names, by version and extension (GLSL 4.60 section 3.6).
#pragma once

#include "GLSL/Context.h"
#include "GLSL/Parse/Parse.h"

namespace kiln::front::glsl {

struct Word {
    enum class Kind : uint8_t { Storage, Flag, Precision, Keyword, Reserved };

    std::string_view text;
    Kind kind;
    uint8_t value; ///< an ir::Storage, ir::Qualifier or ir::Precision
    Gate gate;
    Gate reserved; ///< where it is not an identifier, even with `gate` closed
    Gate use;      ///< checked where it qualifies something
};

const Word* findWord(std::string_view text);
std::string_view spellingOf(ir::Storage storage);
/// Of the first of the flags.
std::string_view spellingOf(ir::QualifierFlags flags);

/// A type with parameters has only its kind, its variant and, for NV's matrices, the class of its scalar.
struct TypeName {
    ir::Type description;
    Gate gate;
    Gate reserved;
};

std::optional<TypeName> findTypeName(ir::TypeTable& types, std::string_view text);
/// The type of a name that findTypeName() knows.
const ir::Type* builtinType(ir::TypeTable& types, const TypeName& name);

/// If the name is a type or keyword of another version, or of an extension that is off, says so and returns true.
bool reportUnavailableWord(Context& context, ir::Name name, ir::SourceLoc loc);

/// Remembers the meaning of a type name or qualifier in the context, and reports one that is not available.
WordClass classifyWord(Context& context, ir::Name word, ir::SourceLoc loc);

} // namespace kiln::front::glsl
