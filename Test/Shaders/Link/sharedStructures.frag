#version 450
// run: -V structureLibrary.frag
// check: OpFunctionCall %Surface
struct Surface { vec3 normal; float weights[2]; };
struct Light { vec3 direction; Surface last; };
layout(binding = 0) uniform Scene { Light lights[2]; };
layout(location = 0) out vec3 color;
Surface surface;
Surface lit(Light light);
void main() {
    surface = Surface(vec3(1), float[](1, 2));
    surface = lit(lights[0]);
    color = surface.normal;
}
