// run: -V -C
#version 450
#extension GL_EXT_buffer_reference2 : require
struct Pair { float first; float second; };
layout(buffer_reference) buffer Tail { float values[]; };
layout(binding = 0) uniform texture2D flat2d;
layout(binding = 1) uniform sampler filtering;
void main() {
    Pair pair = Pair(1.0); // error: GlslConstructorCount
    vec3 v = vec3(1.0, 2.0); // error: GlslConstructorCount
    v = vec3(v, v); // error: GlslConstructorCount
    v = vec3(pair); // error: GlslCannotConstructFrom
    mat2 m = mat2(mat2(1.0), 1.0); // error: GlslMatrixAmongArguments
    v = texture(sampler3D(flat2d, filtering), v).xyz; // error: GlslSamplerConstructor
    sampler(filtering); // error: GlslNotConstructible
    float f = {1.0}; // error: GlslListForScalar
    vec2 w = {1.0, 2.0, 3.0}; // error: GlslListLength
    Tail tail;
    tail = tail + 1; // error: GlslReferenceStepUnknown
}
