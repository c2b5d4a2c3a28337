#pragma once

#include <string_view>

namespace kiln::test {

/// One way to make an expression of a type: 'I', 'U', 'F' or 'B'. In the patterns, all of one vector width:
///
///     $I $U $F $B   any expression of that type         @I @U @F @B   the type's name
///     $C            any scalar bool expression          @# @.         the width; a swizzle of that width
///     $f            a float operand, a multiple of 1/4 within 8       $p   one from 1/4 to 8
///     $n            a float operand, a multiple of 1/8 between -1 and 1
///     $d            an int operand from 1 to 1000                     $s   a uint operand below 32
///
/// Every `$F` is exact in 32 bits, whatever the order of evaluation, so that it can be compared and converted. A rule
/// with a tolerance is inexact, and makes only whole expressions.
struct ExpressionRule {
    char type;
    std::string_view glsl; ///< empty if the language lacks it
    std::string_view hlsl;
    enum Shapes : char { Any, Scalars, Vectors } shapes = Any;
    /// Relative to the larger of 1 and the result: from the Vulkan specification's "Precision and Operation of SPIR-V
    /// Instructions", for these ranges of operands.
    float tolerance = 0;
};

constexpr std::string_view same = "=";
constexpr float ulp = 0x1p-23F;

// clang-format off
constexpr ExpressionRule expressionRules[] = {
    {'I', "($I + $I)", same}, {'I', "($I - $I)", same}, {'I', "($I * $I)", same}, {'I', "($I / $d)", same},
    {'I', "(($I & 0xFFFFFF) % $d)", "($I % $d)"}, {'I', "(-$I)", same}, {'I', "(~$I)", same},
    {'I', "($I & $I)", same}, {'I', "($I | $I)", same}, {'I', "($I ^ $I)", same},
    {'I', "($I << $s)", "($I << (@I)$s)"}, {'I', "($I >> $s)", "($I >> (@I)$s)"},
    {'I', "abs($I)", same}, {'I', "sign($I)", same}, {'I', "min($I, $I)", same}, {'I', "max($I, $I)", same},
    {'I', "clamp($I, -$d, $d)", same}, {'I', "($C ? $I : $I)", same},
    {'I', "@I($U)", "((@I)$U)"}, {'I', "@I($F)", "((@I)$F)"}, {'I', "@I($B)", "((@I)$B)"},
    {'I', "bitCount($U)", ""}, {'I', "findLSB($I)", ""}, {'I', "findMSB($U)", ""},
    {'I', "findMSB($I & 0x7FFFFFFF)", ""}, // Mesa 22.3 is off by one for negative powers of two.
    {'I', "bitfieldExtract($I, 5, 9)", ""}, {'I', "floatBitsToInt($p)", "asint($p)"},
    {'I', "mix($I, $I, $B)", "select($B, $I, $I)"}, {'I', "", "sign($F)"}, {'I', "", "mad($I, $I, $I)"},
    {'I', "($I).yxyx.@.", same, ExpressionRule::Vectors},

    {'U', "($U + $U)", same}, {'U', "($U - $U)", same}, {'U', "($U * $U)", same}, {'U', "($U / @U($d))", same},
    {'U', "($U % @U($d))", same}, {'U', "(~$U)", same}, {'U', "($U & $U)", same}, {'U', "($U | $U)", same},
    {'U', "($U ^ $U)", same}, {'U', "($U << $s)", same}, {'U', "($U >> $s)", same},
    {'U', "min($U, $U)", same}, {'U', "max($U, $U)", same}, {'U', "($C ? $U : $U)", same},
    {'U', "@U($I)", "((@U)$I)"}, {'U', "@U(abs($F))", "((@U)abs($F))"}, {'U', "@U($B)", "((@U)$B)"},
    {'U', "bitfieldReverse($U)", "reversebits($U)"}, {'U', "", "countbits($U)"}, {'U', "", "firstbithigh($U)"},
    {'U', "", "firstbitlow($U)"}, {'U', "bitfieldInsert($U, $U, 7, 12)", ""}, {'U', "bitfieldExtract($U, 20, 12)", ""},
    {'U', "", "($U + $I)"}, {'U', "", "f32tof16($f)"},
    {'U', "packHalf2x16(vec2($f, $f))", "", ExpressionRule::Scalars},

    {'F', "($F + $F)", same}, {'F', "($F - $F)", same}, {'F', "($F * $f)", same}, {'F', "(-$F)", same},
    {'F', "abs($F)", same}, {'F', "sign($F)", ""}, {'F', "floor($F)", same}, {'F', "ceil($F)", same},
    {'F', "trunc($F)", same}, {'F', "roundEven($F)", "round($F)"}, {'F', "fract($F)", "frac($F)"},
    {'F', "min($F, $F)", same}, {'F', "max($F, $F)", same}, {'F', "clamp($F, -$p, $p)", same}, {'F', "", "saturate($F)"},
    {'F', "step($F, $F)", same}, {'F', "mix($f, $f, $n)", "lerp($f, $f, $n)"}, {'F', "", "mad($f, $f, $F)"},
    {'F', "mix($F, $F, $B)", "select($B, $F, $F)"}, {'F', "($C ? $F : $F)", same},
    {'F', "@F($I >> 26)", "((@F)($I >> 26))"}, {'F', "@F($U & 31u)", "((@F)($U & 31u))"}, {'F', "@F($B)", "((@F)$B)"},
    {'F', "@F(dot($f, $n))", "((@F)dot($f, $n))"},
    {'F', "($f * mat@#(outerProduct($n, $n)))", "", ExpressionRule::Vectors},
    {'F', "($F).yxxy.@.", same, ExpressionRule::Vectors},

    {'B', "($I < $I)", same, ExpressionRule::Scalars}, {'B', "($U >= $U)", same, ExpressionRule::Scalars},
    {'B', "($F <= $F)", same, ExpressionRule::Scalars}, {'B', "($F == $F)", same, ExpressionRule::Scalars},
    {'B', "($B && $B)", same, ExpressionRule::Scalars}, {'B', "($B || $B)", same, ExpressionRule::Scalars},
    {'B', "($B ^^ $B)", "($B != $B)", ExpressionRule::Scalars}, {'B', "(!$B)", same, ExpressionRule::Scalars},
    {'B', "greaterThan($I, $I)", "($I > $I)", ExpressionRule::Vectors},
    {'B', "lessThanEqual($U, $U)", "($U <= $U)", ExpressionRule::Vectors},
    {'B', "notEqual($F, $F)", "($F != $F)", ExpressionRule::Vectors}, {'B', "not($B)", "(!$B)", ExpressionRule::Vectors},
    {'B', "@B(any($B))", "((@B)any($B))", ExpressionRule::Vectors},
    {'B', "@B(all($B))", "((@B)all($B))", ExpressionRule::Vectors},
    {'B', "@B($I & 1)", "((@B)($I & 1))"}, {'B', "@B($F)", "((@B)$F)"}, {'B', "@B($F != $F)", "and($B, $B)"},

    {'F', "($F / $p)", same, ExpressionRule::Any, 3 * ulp}, {'F', "@F($I)", "((@F)$I)", ExpressionRule::Any, ulp},
    {'F', "@F($U)", "((@F)$U)", ExpressionRule::Any, ulp}, {'F', "sqrt($p)", same, ExpressionRule::Any, 5 * ulp},
    {'F', "inversesqrt($p)", "rsqrt($p)", ExpressionRule::Any, 3 * ulp},
    {'F', "exp($f)", same, ExpressionRule::Any, 20 * ulp}, {'F', "exp2($f)", same, ExpressionRule::Any, 20 * ulp},
    {'F', "log($p)", same, ExpressionRule::Any, 5 * ulp}, {'F', "log2($p)", same, ExpressionRule::Any, 5 * ulp},
    {'F', "pow($p, $n)", same, ExpressionRule::Any, 24 * ulp},
    {'F', "sin($n * 3.0)", same, ExpressionRule::Any, 0x1p-11F}, {'F', "cos($n * 3.0)", same, ExpressionRule::Any, 0x1p-11F},
    {'F', "tan($n)", same, ExpressionRule::Any, 0x1p-9F}, {'F', "asin($n)", same, ExpressionRule::Any, 4096 * ulp},
    {'F', "acos($n)", same, ExpressionRule::Any, 4096 * ulp}, {'F', "atan($f)", same, ExpressionRule::Any, 4096 * ulp},
    {'F', "atan($f, $p)", "atan2($f, $p)", ExpressionRule::Any, 4096 * ulp},
    {'F', "sinh($f)", same, ExpressionRule::Any, 40 * ulp}, {'F', "tanh($f)", same, ExpressionRule::Any, 80 * ulp},
    {'F', "radians($f)", same, ExpressionRule::Any, 2 * ulp}, {'F', "degrees($f)", same, ExpressionRule::Any, 2 * ulp},
    {'F', "normalize($p)", same, ExpressionRule::Any, 8 * ulp},
    {'F', "@F(length($f))", "((@F)length($f))", ExpressionRule::Any, 6 * ulp},
    {'F', "smoothstep(-$p, $p, $f)", same, ExpressionRule::Any, 16 * ulp},
    {'F', "mod($f + 0.125, $p)", "fmod($f + 0.125, $p)", ExpressionRule::Any, 32 * ulp},
};
// clang-format on

} // namespace kiln::test
