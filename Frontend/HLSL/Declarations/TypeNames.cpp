#include "HLSL/Declarations/TypeNames.h"

#include <optional>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(Needs16BitTypes, "type '{}' needs 16-bit types; enable them with {}");

struct ScalarName {
    std::string_view name;
    ScalarKind kind;
    ScalarKind with16BitTypes = kind;
};

constexpr auto scalarNames = std::to_array<ScalarName>({
    {"float", ScalarKind::Float},
    {"uint", ScalarKind::Uint},
    {"int", ScalarKind::Int},
    {"bool", ScalarKind::Bool},
    {"half", ScalarKind::Half, ScalarKind::Float16},
    {"double", ScalarKind::Double},
    {"dword", ScalarKind::Uint},
    {"min16float", ScalarKind::Min16Float, ScalarKind::Float16},
    {"min10float", ScalarKind::Min10Float, ScalarKind::Float16},
    {"min16int", ScalarKind::Min16Int, ScalarKind::Int16},
    {"min12int", ScalarKind::Min12Int, ScalarKind::Int16},
    {"min16uint", ScalarKind::Min16Uint, ScalarKind::Uint16},
    {"float16_t", ScalarKind::None, ScalarKind::Float16},
    {"int16_t", ScalarKind::None, ScalarKind::Int16},
    {"uint16_t", ScalarKind::None, ScalarKind::Uint16},
    {"float32_t", ScalarKind::Float},
    {"int32_t", ScalarKind::Int},
    {"uint32_t", ScalarKind::Uint},
    {"float64_t", ScalarKind::Double},
    {"int64_t", ScalarKind::Int64},
    {"uint64_t", ScalarKind::Uint64},
    {"int8_t4_packed", ScalarKind::Uint},
    {"uint8_t4_packed", ScalarKind::Uint},
});

/// A dimension is 0 where the name has none.
struct NumericName {
    const ScalarName* scalar;
    uint32_t first = 0;
    uint32_t second = 0;
};

/// Takes the dimensions off the end, so that thousands of names need no table.
std::optional<NumericName> parseNumericName(std::string_view name) {
    const auto takeDimension = [&name]() -> uint32_t {
        if (name.empty() || name.back() < '1' || name.back() > '4')
            return 0;
        const auto dimension = static_cast<uint32_t>(name.back() - '0');
        name.remove_suffix(1);
        return dimension;
    };
    uint32_t first = takeDimension();
    uint32_t second = 0;
    if (first != 0 && name.ends_with('x')) {
        name.remove_suffix(1);
        second = std::exchange(first, takeDimension());
        if (first == 0)
            return std::nullopt;
    }
    for (const ScalarName& scalar : scalarNames)
        if (scalar.name == name)
            return NumericName{&scalar, first, second};
    return std::nullopt;
}

const Type* makeBuiltinType(Context& context, Name name, SourceLoc loc) {
    if (name == "void")
        return context.types.voidType();
    if (name == "string")
        return context.types.simple(TypeKind::String);
    const std::optional<NumericName> parsed = parseNumericName(name.text());
    if (!parsed)
        return nullptr;
    const ScalarKind kind = context.hlsl.enable16BitTypes ? parsed->scalar->with16BitTypes : parsed->scalar->kind;
    if (kind == ScalarKind::None) {
        const bool isDxc = context.hlsl.names == HlslConvention::Dxc;
        context.diagnostics.report(Needs16BitTypes, loc, name,
                                   isDxc ? "-enable-16bit-types" : "--hlsl-enable-16bit-types");
        return context.types.error();
    }
    if (parsed->second != 0)
        return context.types.matrix(kind, parsed->first, parsed->second);
    return parsed->first != 0 ? context.types.vector(kind, parsed->first) : context.types.scalar(kind);
}

} // namespace

bool isBuiltinTypeName(std::string_view name) { return name == "void" || name == "string" || parseNumericName(name); }

const Type* builtinType(Context& context, Name name, SourceLoc loc) {
    if (const Type* known = context.builtinTypes.get(name))
        return known;
    const Type* type = makeBuiltinType(context, name, loc);
    if (type && !type->isError())
        context.builtinTypes[name] = type;
    return type;
}

} // namespace kiln::front::hlsl
