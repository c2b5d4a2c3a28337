// run: -V
// golden
#version 450
layout(location = 0) out vec4 colour;
void main() {
    vec3 tint = vec3(1.0);
    colour = tint * color; // error: UndeclaredIdentifier
    colour = colour + tint; // error: GlslInvalidOperands
}
