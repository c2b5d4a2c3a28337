#pragma once

#include "Source/SourceLoc.h"
#include "Support/Flags.h"
#include "Support/Name.h"
#include "Syntax/SyntaxTree.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kiln::ir {
struct Expr;
}

namespace kiln::front::hlsl {

class Context;

/// The keywords before a declaration's type. `inout` is In and Out.
enum class Modifier : uint8_t {
    Const,
    Static,
    Extern,
    Uniform,
    GroupShared,
    Shared,
    Volatile,
    Precise,
    Inline,
    Export,
    In,
    Out,
    RowMajor, ///< As HLSL means it. Also set by a typedef or `#pragma pack_matrix`, but not by -Zpr.
    ColumnMajor,
    SNorm,
    UNorm,
    Unsigned,
    GloballyCoherent,
    ReorderCoherent,
    Linear,
    Centroid,
    NoInterpolation,
    NoPerspective,
    Sample,
    Center,
    Point,
    Line,
    Triangle,
    LineAdj,
    TriangleAdj,
    Vertices,
    Indices,
    Primitives,
    Payload,
};
using Modifiers = ir::Flags<Modifier, uint64_t>;

struct AttributeArgument {
    ir::Expr* value = nullptr; ///< checked and folded, literal types resolved; null for a string
    ir::Name text;             ///< a string's contents
    ir::SourceLoc loc;
};

/// `[numthreads(8, 8, 1)]`, `[[vk::binding(0)]]`. Names are in lower case, as HLSL ignores the case of attributes.
struct Attribute {
    ir::Name scope;
    ir::Name name;
    ir::SourceLoc loc;
    std::span<const AttributeArgument> arguments;
};

/// `register(t3, space1)`; `register(space1)` has no letter.
struct Register {
    char letter = 0; ///< in lower case
    uint32_t index = 0;
    std::optional<uint32_t> space;
    ir::Name profile; ///< as in `register(ps_5_0, s0)`
    ir::SourceLoc loc;
};

/// Everything said about a variable, parameter, member, buffer, struct or function besides its name and type.
struct Annotations {
    Modifiers modifiers;
    ir::Name semantic; ///< as written
    ir::SourceLoc semanticLoc;
    std::optional<uint32_t> packOffset; ///< in bytes
    ir::SourceLoc packOffsetLoc;
    std::span<const Register> registers;
    std::span<const Attribute> attributes;

    bool has(Modifiers any) const { return modifiers.has(any); }
    /// The attribute of that lower-case name and scope, or null.
    const Attribute* find(std::string_view name, std::string_view scope = {}) const;
};

inline constexpr Annotations noAnnotations{};

Modifiers readModifiers(Context& context, Syntax qualifiers);
std::span<const Attribute> readAttributes(Context& context, Syntax attributes);
/// Adds the semantic, registers and packoffset among what follows a declarator.
const Annotations& readAnnotations(Context& context, Modifiers modifiers, std::span<const Attribute> attributes,
                                   Syntax annotations);
// HLSL ignores the case of attributes, registers and semantics.

constexpr char toLower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }
bool equalsIgnoringCase(std::string_view left, std::string_view right);

/// The keyword, for diagnostics.
std::string_view spelling(Modifier modifier);

} // namespace kiln::front::hlsl
