#include "Check/Spellings.h"

#include <algorithm>

namespace kiln::front {
namespace {

KILN_NOTE(OtherSpelling, "'{}' is {}; {} calls it '{}'");

struct Spellings {
    std::string_view glsl;
    std::string_view hlsl;
};

constexpr Spellings commonSpellings[] = {
    {"vec2", "float2"},   {"vec3", "float3"},   {"vec4", "float4"},
    {"ivec2", "int2"},    {"ivec3", "int3"},    {"ivec4", "int4"},
    {"uvec2", "uint2"},   {"uvec3", "uint3"},   {"uvec4", "uint4"},
    {"mat2", "float2x2"}, {"mat3", "float3x3"}, {"mat4", "float4x4"},
    {"mix", "lerp"},      {"fract", "frac"},    {"inversesqrt", "rsqrt"},
    {"dFdx", "ddx"},      {"dFdy", "ddy"},      {"clamp(x, 0.0, 1.0)", "saturate"},
    {"a * b", "mul"},     {"atan", "atan2"},
};

} // namespace

bool hasOtherSpelling(Language language, ir::Name name) {
    const auto foreign = language == Language::Glsl ? &Spellings::hlsl : &Spellings::glsl;
    return std::ranges::find(commonSpellings, name.text(), foreign) != std::end(commonSpellings);
}

void noteOtherSpelling(ir::Diagnostics& diagnostics, Language language, ir::Name name, ir::SourceLoc loc) {
    for (const auto& [glsl, hlsl] : commonSpellings) {
        if (language == Language::Glsl && name == hlsl)
            diagnostics.report(OtherSpelling, loc, hlsl, "HLSL", "GLSL", glsl);
        else if (language == Language::Hlsl && name == glsl)
            diagnostics.report(OtherSpelling, loc, glsl, "GLSL", "HLSL", hlsl);
    }
}

} // namespace kiln::front
