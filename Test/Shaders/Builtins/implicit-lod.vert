// A stage without derivatives samples the base level.
// run: -V
#version 450
layout(binding = 0) uniform sampler2D heights;

void main() {
    gl_Position = texture(heights, vec2(0.5));  // check: OpImageSampleExplicitLod .* Lod %float_0
}
