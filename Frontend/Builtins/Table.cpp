#include "Builtins/Table.h"

namespace kiln::front::builtins {
namespace {

using namespace ir;
using Kind = RecipeItem::Kind;

constexpr TypePattern basicPattern(Form form, ScalarKind scalar, uint8_t first = 0, uint8_t second = 0) {
    return {form, scalar, first, second, 0};
}

constexpr TypePattern plainPattern(Form form, uint8_t detail = 0) { return {form, ScalarKind::None, detail, 0, 0}; }

constexpr TypePattern imagePattern(ImageUsage usage, ImageDim dim, int traits) {
    return {Form::Image, ScalarKind::None, uint8_t(usage), uint8_t(int(dim) | traits), 0};
}

constexpr TypePattern arrayPattern(TypePattern element, uint8_t length) {
    element.arrayLength = length;
    return element;
}

namespace glsl {
#include "Builtins/GlslTable.inc"
constexpr Table table{text, patterns, parameters, items, gateUses, operations, overloads, families};
} // namespace glsl

namespace hlsl {
#include "Builtins/HlslTable.inc"
constexpr Table table{text, patterns, parameters, items, gateUses, operations, overloads, families};
} // namespace hlsl

} // namespace

constinit const Table glslTable = glsl::table;
constinit const Table hlslTable = hlsl::table;

} // namespace kiln::front::builtins
