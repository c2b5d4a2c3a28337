#version 450
// run: -V -O
// run: -V -Os --target-env vulkan1.3
// check: %perSample = OpVariable
// check: %untouched = OpVariable
// check-not: %unusedInput
// check-not: %unusedTexture
// check-not: Float64
layout(location = 0) in vec4 unusedInput;
layout(location = 1) sample in vec4 perSample;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 untouched;
layout(binding = 0) uniform sampler2D unusedTexture;

void main() {
    double wasted = texture(unusedTexture, unusedInput.xy).x;
    color = vec4(1);
}
