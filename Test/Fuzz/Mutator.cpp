#include "Mutator.h"

#include <algorithm>
#include <cctype>
#include <random>
#include <vector>

namespace kiln::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

/// Any word of a group can take the place of another. The first eight are pairs: GLSL, then HLSL.
constexpr std::string_view groups[] = {
    "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 uvec4 bvec2 bvec3 dvec3 mat2 mat3 mat4 mat2x3 dmat2 "
    "float16_t int64_t uint8_t i16vec2 sampler2D image2D float[2] atomic_uint",
    "void bool int uint float double half float1 float2 float3 float4 int2 int3 uint2 uint4 bool2 bool3 double2 "
    "float2x2 "
    "float3x3 float4x4 float1x3 float3x1 float1x1 int2x2 bool2x2 min16float uint64_t uint16_t Texture2D SamplerState",
    "const in out inout uniform buffer shared flat centroid patch precise invariant mediump highp readonly writeonly "
    "coherent volatile",
    "const in out inout uniform static groupshared nointerpolation precise row_major column_major globallycoherent "
    "snorm typedef",
    "sampler1D sampler2D sampler3D samplerCube sampler2DArray sampler2DMS sampler2DShadow samplerBuffer isampler2D "
    "texture2D image2D uimage2D image3D imageBuffer image2DMS subpassInput",
    "Texture1D Texture2D Texture3D TextureCube Texture2DArray Texture2DMS RWTexture2D RWTexture3D Buffer RWBuffer "
    "StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer ByteAddressBuffer RWByteAddressBuffer",
    "std140 std430 scalar row_major push_constant binding set location component offset align index constant_id",
    "SV_Position SV_Target SV_Target1 SV_Depth SV_VertexID SV_ClipDistance SV_Coverage SV_IsFrontFace SV_GroupID "
    "TEXCOORD0",
    "+ - * / % & | ^ << >> && || == != < >= , = += *= %= <<= |=",
    "0 1 2 3 4 5 31 32 -1 1u 0u 65536 2147483647 0x80000000 4294967295u 0.0 1.0 0.5 1e39 true false",
    "x y z w xy yx xx xyz zyx xyzw rgb _m00 _11_22",
    "break continue return discard",
    "if while switch",
    "abs min max clamp dot cross length normalize sign step transpose determinant any all modf frexp isnan",
};

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Tokens, roughly; comments and white space are pieces too.
Pieces split(std::string_view text) {
    Pieces pieces;
    while (!text.empty()) {
        const bool isNumber = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
        const auto continuesWord = [&](char c) { return isWordCharacter(c) || (isNumber && c == '.'); };
        size_t length = static_cast<size_t>(std::ranges::find_if_not(text, continuesWord) - text.begin());
        if (text.starts_with("//"))
            length = text.find('\n');
        else if (length == 0)
            length = text.find_first_not_of(text[0] == ' ' ? " " : "+-*/%&|^<>=!");
        pieces.push_back(text.substr(0, std::max<size_t>(length, 1)));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

class Mutator {
public:
    Mutator(std::string_view source, uint32_t seed)
        : pieces_(split(source)), isGlsl_(source.find("#version") != std::string_view::npos), random_(seed) {}

    std::string run() {
        for (size_t count = 1 + below(3) / 2; count > 0 && !pieces_.empty(); --count)
            mutate();
        std::string text;
        for (const std::string_view piece : pieces_)
            text += piece;
        return text;
    }

private:
    size_t below(size_t limit) { return random_() % limit; }

    template <class Predicate>
    size_t find(Predicate accepts) {
        size_t index = below(pieces_.size());
        for (int tries = 0; tries < 50 && !accepts(pieces_[index]); ++tries)
            index = below(pieces_.size());
        return index;
    }
    size_t findWord() {
        return find([](std::string_view piece) { return isWordCharacter(piece[0]); });
    }

    std::string_view wordOf(std::string_view group) {
        const size_t start = group.rfind(' ', below(group.size())) + 1;
        return group.substr(start, group.find(' ', start) - start);
    }
    std::string_view wordOfPair(size_t pair) { return wordOf(groups[2 * pair + (isGlsl_ ? 0 : 1)]); }

    /// Empty if the piece is in no group of its language.
    std::string_view groupOf(std::string_view piece) const {
        constexpr size_t pairedGroups = 8;
        const std::string spaced = std::string(" ").append(piece).append(" ");
        for (size_t index = 0; index < std::size(groups); ++index) {
            const bool isOfLanguage = index >= pairedGroups || index % 2 == (isGlsl_ ? 0 : 1);
            if (isOfLanguage && std::string(" ").append(groups[index]).append(" ").find(spaced) != std::string::npos)
                return groups[index];
        }
        return {};
    }

    void insert(size_t index, const Pieces& pieces) { pieces_.insert(at(index), pieces.begin(), pieces.end()); }
    Pieces::iterator at(size_t index) { return pieces_.begin() + static_cast<std::ptrdiff_t>(index); }

    std::pair<size_t, size_t> line() {
        size_t first = findWord();
        size_t end = first;
        while (first > 0 && pieces_[first - 1] != "\n")
            --first;
        while (end < pieces_.size() && pieces_[end++] != "\n") {
        }
        return {first, end};
    }

    void mutate() {
        constexpr std::string_view suffixes[] = {"[2]", "[0]", "[]", ".x", ".yx", ".xxx", "++", "()", ".length()"};
        const size_t word = findWord();
        const auto [first, end] = line();
        switch (below(12)) {
        case 0:
        case 1: pieces_[word] = pieces_[findWord()]; break;
        case 2: insert(word + 1, {suffixes[below(std::size(suffixes))]}); break;
        case 3:
            insert(find([&](std::string_view piece) { return groupOf(piece).starts_with("void"); }),
                   {wordOfPair(1), " "});
            break;
        case 4:
            insert(word + 1, {")"});
            insert(word, below(2) == 0 ? Pieces{wordOfPair(0), "("}
                                       : Pieces{"(", pieces_[findWord()], " ? ", pieces_[word], " : "});
            break;
        case 5: pieces_.erase(at(word)); break;
        case 6: pieces_.erase(at(first), at(end)); break;
        case 7: insert(line().first, Pieces(at(first), at(end))); break;
        default: {
            const size_t index =
                find([&](std::string_view piece) { return piece[0] != ' ' && !groupOf(piece).empty(); });
            if (const std::string_view group = groupOf(pieces_[index]); !group.empty())
                pieces_[index] = wordOf(group);
        }
        }
    }

    Pieces pieces_;
    bool isGlsl_;
    std::minstd_rand random_;
};

} // namespace

std::string mutateTokens(std::string_view source, uint32_t seed) { return Mutator(source, seed).run(); }

} // namespace kiln::fuzz
