// run: -C
#version 450
layout(vertices = 3) out;
out float weights[];
uniform float scale;
layout(binding = 0) writeonly buffer Sink { float sink; };
layout(binding = 1) readonly buffer Tap { float tap; };
void main() {
    vec2 v = vec2(sink); // error: GlslNotReadable
    tap = 1.0; // error: GlslNotWritable
    scale++; // error: GlslNotWritable
    v.xx = v; // error: GlslNotWritable
    v + v = v; // error: GlslNotWritable
    weights[0] = 1.0; // error: GlslPatchVertexIndex
    weights[gl_InvocationID] = 1.0;
}
