#version 450
struct Surface { vec3 normal; float weights[2]; };
struct Light { vec3 direction; Surface last; };
layout(binding = 0) uniform Scene { Light lights[2]; };
Surface surface;
Surface lit(Light light) { return light.direction.x > 0.0 ? surface : lights[1].last; }
