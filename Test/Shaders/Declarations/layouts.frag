#version 450
// run: -C -V
layout(locaton = 0) in float a;  // error: UnknownLayoutId, MissingLayout  note: DidYouMean
layout(location = 1) in vec2 b[2];
layout(location = 2) in float c;                     // error: LayoutOverlap
layout(location = 1, component = 2) flat in int d;   // error: LocationAliasMismatch
layout(location = 2, component = 2) in vec2 e;
layout(location = 4, component = 2) in vec3 f;       // error: LayoutValueOutOfRange
layout(location = -1) uniform sampler s;             // error: LayoutValueOutOfRange, MissingLayout
layout(location = 3, binding = 1) uniform sampler t; // warning: UniformLocationIgnored
layout(binding = 0, r32i) uniform image2D image;     // error: FormatMismatch
layout(constant_id = 1) const int g = 1;
layout(constant_id = 1) const int h = 2;             // error: ConstantIdReused
layout(constant_id = 2) const vec2 i = vec2(0);      // error: QualifierNeeds
uniform float loose;                                 // error: LooseUniform
layout(early_fragment_tests) out;                    // error: QualifierNeeds
void main() {}
