// run: -V -gVS
// run: -V -gVS -O
// check: NonSemantic.Shader.DebugInfo.100
// check: DebugCompilationUnit
// check: DebugTypeMember
// check: DebugGlobalVariable
// check: DebugFunctionDefinition
// check: DebugLine
#version 450
#extension GL_GOOGLE_include_directive : require
#include "helper.h"
struct Light { vec3 direction; mat2 turn; float falloff[2]; };
layout(binding = 0) uniform Scene { Light light; };
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(0.0);
    for (int i = 0; i < 2; ++i) {
        float weight = halve(light.falloff[i]);
        color += weight * texture(albedo, light.turn[i]);
    }
}
