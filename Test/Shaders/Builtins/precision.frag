#version 310 es
// A texel has its sampler's precision, whatever the coordinate's is.
// run: -V
layout(binding = 0) uniform mediump sampler2D colors;
layout(location = 0) in highp vec2 position;
layout(location = 0) out highp vec4 color;

// check: OpDecorate %colors RelaxedPrecision
// check: OpDecorate %\d+ RelaxedPrecision
// check: OpDecorate %\d+ RelaxedPrecision
void main() {
    color = texture(colors, position);
}
