// GLSL.std.450 finds bits in 32-bit integers only.
// run: -V --nan-clamp
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int64_t wide; uint high, low; float f; };

void main() {
    wide = findMSB(wide);  // check: OpExtInst %int %\w+ FindUMsb
    // check: OpExtInst %int %\w+ SMax
    umulExtended(high, low, high, low);  // check: OpUMulExtended %ResType
    f = min(f, 1.0);  // check: NMin
}
