#version 450
// Inlining puts blocks between the combined sampler and its use.
// run: -V -O
// check: OpLoopMerge
// check: OpSampledImage .*\n.*OpImageSampleImplicitLod
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec2 wrap(vec2 at) {
    while (at.x > 1)
        at.x -= 1;
    return at;
}

void main() { color = texture(sampler2D(image, filtering), wrap(uv)); }
