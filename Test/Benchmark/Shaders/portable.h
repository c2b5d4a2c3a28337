// A header of the kind that engines share between languages: comments, conditionals and layers of macros, with many
// small functions of which a shader calls few.
#ifndef PORTABLE_H
#define PORTABLE_H

/*
 * Types and the builtins whose names differ.
 *
 * Each family below is written once and stamped out for scalars and for vectors of two, three and four components.
 */
#if defined(LANGUAGE_HLSL) && !defined(LANGUAGE_GLSL)
#define Real1 float
#define Real2 float2
#define Real3 float3
#define Real4 float4
#define Bits1 uint
#define Bits2 uint2
#define Bits3 uint3
#define Bits4 uint4
#define SPLAT(Type, value) ((Type)(value))
#define MIX(from, to, weight) lerp(from, to, weight)
#define FRACTION(value) frac(value)
#define AS_BITS(value) asuint(value)
#define AS_REAL(value) asfloat(value)
#define CONSTANT static const
#elif defined(LANGUAGE_GLSL)
#define Real1 float
#define Real2 vec2
#define Real3 vec3
#define Real4 vec4
#define Bits1 uint
#define Bits2 uvec2
#define Bits3 uvec3
#define Bits4 uvec4
#define SPLAT(Type, value) Type(value)
#define MIX(from, to, weight) mix(from, to, weight)
#define FRACTION(value) fract(value)
#define AS_BITS(value) floatBitsToUint(value)
#define AS_REAL(value) uintBitsToFloat(value)
#define CONSTANT const
#else
#error define LANGUAGE_GLSL or LANGUAGE_HLSL
#endif

#ifndef QUALITY_LEVEL
#define QUALITY_LEVEL 2 // from 0, the fastest, to 3
#endif

CONSTANT Real1 goldenRatio = 1.61803398875;
CONSTANT Bits1 hashMultiplier = 747796405u;

//----------------------------------------------------------------------------------------------------------------------
// Arithmetic on each width.
//----------------------------------------------------------------------------------------------------------------------
#define DEFINE_ARITHMETIC(Real, Bits, Suffix)                                                                          \
    Real clampToUnit##Suffix(Real value) { return clamp(value, SPLAT(Real, 0.0), SPLAT(Real, 1.0)); }                  \
    Real medianOfThree##Suffix(Real a, Real b, Real c) { return max(min(a, b), min(max(a, b), c)); }                   \
    Real roughReciprocal##Suffix(Real value) { return AS_REAL(SPLAT(Bits, 0x7ef07ebbu) - AS_BITS(value)); }            \
    Real remapRange##Suffix(Real value, Real low, Real high) {                                                         \
        return clampToUnit##Suffix((value - low) * roughReciprocal##Suffix(high - low));                               \
    }                                                                                                                  \
    Bits scrambleBits##Suffix(Bits state) {                                                                            \
        state = state * hashMultiplier + SPLAT(Bits, 2891336453u);                                                     \
        Bits word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;                                           \
        return (word >> 22u) ^ word;                                                                                   \
    }                                                                                                                  \
    Real valueNoise##Suffix(Real position) {                                                                           \
        Real weight = FRACTION(position);                                                                              \
        Real below = Real(scrambleBits##Suffix(Bits(position)) & 0xFFFFu);                                             \
        Real above = Real(scrambleBits##Suffix(Bits(position) + 1u) & 0xFFFFu);                                        \
        return MIX(below, above, weight * weight * (3.0 - 2.0 * weight)) / 65535.0;                                    \
    }

DEFINE_ARITHMETIC(Real1, Bits1, 1)
DEFINE_ARITHMETIC(Real2, Bits2, 2)
DEFINE_ARITHMETIC(Real3, Bits3, 3)
DEFINE_ARITHMETIC(Real4, Bits4, 4)

//----------------------------------------------------------------------------------------------------------------------
// Colour.
//----------------------------------------------------------------------------------------------------------------------
struct Neighbourhood {
    Real3 lowest;  // of each channel
    Real3 highest; // likewise
    Real3 mean;
    Real1 totalWeight;
};

// Luma and two differences, in which clamping history bleeds less.
Real3 toLumaChroma(Real3 colour) {
    return Real3(0.25 * colour.r + 0.5 * colour.g + 0.25 * colour.b, 0.5 * colour.r - 0.5 * colour.b,
                 -0.25 * colour.r + 0.5 * colour.g - 0.25 * colour.b);
}

Real3 fromLumaChroma(Real3 packedColour) {
    const Real1 base = packedColour.x - packedColour.z;
    return Real3(base + packedColour.y, packedColour.x + packedColour.z, base - packedColour.y);
}

void addToNeighbourhood(inout Neighbourhood area, Real3 colour, Real1 weight, bool isFirst) {
    if (isFirst) {
        area.lowest = colour;
        area.highest = colour;
        area.mean = colour * weight;
        area.totalWeight = weight;
    } else {
        area.lowest = min(area.lowest, colour);
        area.highest = max(area.highest, colour);
        area.mean += colour * weight;
        area.totalWeight += weight;
    }
}

#if QUALITY_LEVEL >= 3
// A windowed sinc: sharper, and three times the cost.
Real1 filterWeight(Real1 offset) {
    const Real1 angle = 3.14159265 * abs(offset);
    if (angle < 1e-4)
        return 1.0;
    return abs(offset) < 2.0 ? 2.0 * sin(angle) * sin(0.5 * angle) / (angle * angle) : 0.0;
}
#elif QUALITY_LEVEL > 0 && defined(FRACTION)
// A polynomial close to that.
Real1 filterWeight(Real1 offset) {
    Real1 squared = min(offset * offset, 4.0);
    Real1 base = (2.0 / 5.0) * squared - 1.0;
    Real1 window = (1.0 / 4.0) * squared - 1.0;
    return ((25.0 / 16.0) * base * base - (25.0 / 16.0 - 1.0)) * (window * window);
}
#else
// A tent.
Real1 filterWeight(Real1 offset) { return clampToUnit1(1.0 - abs(offset)); }
#endif

Bits1 packOctahedral(Real3 normal) {
    Real2 folded = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    if (normal.z < 0.0)
        folded = (1.0 - abs(folded.yx)) * Real2(folded.x >= 0.0 ? 1.0 : -1.0, folded.y >= 0.0 ? 1.0 : -1.0);
    Bits2 quantized = Bits2(clampToUnit2(folded * 0.5 + 0.5) * 65535.0);
    return quantized.x | (quantized.y << 16u);
}

Real3 applyToneCurve(Real3 colour, Bits1 curve) {
    switch (curve) {
    case 0u: return colour / (1.0 + colour);
    case 1u: colour = (colour * (2.51 * colour + 0.03)) / (colour * (2.43 * colour + 0.59) + 0.14); break;
    default: break;
    }
    return clampToUnit3(colour);
}

// Temporal resolve: blends with history, clamped to the colours around the pixel.
Real3 resolveHistory(Real3 taps[9], Real3 history, Real2 jitter, Real2 pixel) {
    Neighbourhood area;
    for (int index = 0; index < 9; ++index) {
        Real2 offset = Real2(index % 3 - 1, index / 3 - 1) - jitter;
        addToNeighbourhood(area, toLumaChroma(taps[index]), filterWeight(length(offset)), index == 0);
    }
    Real3 current = area.mean * roughReciprocal1(area.totalWeight);
    Real3 kept = medianOfThree3(toLumaChroma(history), area.lowest, area.highest);
    return fromLumaChroma(MIX(kept, current, 0.1)) + (valueNoise2(pixel * goldenRatio).x - 0.5) / 255.0;
}

#endif // PORTABLE_H
