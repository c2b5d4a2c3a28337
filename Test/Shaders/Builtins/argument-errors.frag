// run: -V
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_ARB_fragment_shader_interlock : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1, rgba8) readonly uniform image2D source;
layout(binding = 2, rgba8i) uniform iimage2D bytes;
layout(binding = 3) buffer Data { int n; };
layout(location = 0) out vec4 color;

void main() {
    int local = n;
    color = textureOffset(plain, vec2(0), ivec2(local));  // error: BuiltinArgument
    color = textureOffset(plain, vec2(0), ivec2(0, 100));  // error: BuiltinArgumentRange
    color = textureGather(plain, vec2(0), local);  // error: BuiltinArgumentNotConstant
    color = textureGather(plain, vec2(0), 4);  // error: BuiltinArgumentRange
    imageStore(source, ivec2(0), vec4(0));  // error: ImageAccessForbidden
    imageAtomicAdd(bytes, ivec2(0), 1);  // error: BuiltinArgument
    atomicAdd(local, 1);  // error: BuiltinArgument
    color.x = interpolateAtCentroid(float(local));  // error: BuiltinArgument
    atomicLoad(n, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);  // error: InvalidSemantics
    subgroupElect();  // error: BuiltinNeedsSpirv
    endInvocationInterlockARB();  // error: BuiltinCallMisplaced
    if (local > 0)
        beginInvocationInterlockARB();  // error: BuiltinCallMisplaced
}
