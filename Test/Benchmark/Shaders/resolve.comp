// run: --target-env vulkan1.2 -DLANGUAGE_GLSL
// run: --driver=glslc -O -DLANGUAGE_GLSL -DQUALITY_LEVEL=3
// run: --driver=glslc --target-env=vulkan1.3 -DLANGUAGE_GLSL=1 -DQUALITY_LEVEL=0 -I.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : enable
#include "portable.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint toneCurve = 1;
layout(push_constant) uniform Settings { vec2 jitter; ivec2 size; } settings;
layout(set = 0, binding = 0) uniform texture2D frame;
layout(set = 0, binding = 1) uniform sampler bilinear;
layout(set = 0, binding = 2, rgba16f) uniform image2D history;
layout(set = 0, binding = 3, std430) buffer Statistics { uint changed; float brightness[]; };
shared uint changedInGroup;

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    changedInGroup = 0;
    barrier();
    vec3 taps[9];
    [[unroll]] for (int index = 0; index < 9; index++)
        taps[index] = texelFetch(sampler2D(frame, bilinear), pixel + ivec2(index % 3, index / 3) - 1, 0).rgb;
    vec3 colour = applyToneCurve(resolveHistory(taps, imageLoad(history, pixel).rgb, settings.jitter, vec2(pixel)), toneCurve);
    if (all(lessThan(pixel, settings.size)) && distance(colour, taps[4]) > 0.1) {
        atomicAdd(changedInGroup, 1);
        brightness[pixel.y * settings.size.x + pixel.x] = toLumaChroma(colour).x;
    }
    imageStore(history, pixel, vec4(colour, 1));
    barrier();
    if (gl_LocalInvocationIndex == 0)
        atomicAdd(changed, changedInGroup);
}
