#version 450
#extension GL_GOOGLE_include_directive : require
#include "weights.glsl"

#ifndef TAPS
#define TAPS 5
#endif

layout(binding = 0) uniform sampler2D image;
layout(push_constant) uniform Blur { vec2 texelStep; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = -TAPS / 2; tap <= TAPS / 2; ++tap) {
        float weight = gaussian(float(tap), float(TAPS) / 4.0);
        sum += weight * texture(image, uv + float(tap) * texelStep);
        total += weight;
    }
    color = sum / total;
}
