#version 450
layout(binding = 0) uniform Material { vec4 tint; };
layout(depth_less) out float gl_FragDepth;
vec4 shade() { return tint; }
