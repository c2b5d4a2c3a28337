// These warnings are Kiln's own, so -Werror alone leaves them warnings.
// run: -V
// run: --driver=glslc -Werror
#version 450
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform Settings { int mode; };
layout(binding = 0) uniform sampler2D picture; // warning: BindingAlias
float partial() { if (mode > 0) return 1.0; } // warning: MissingReturn
float total() {
    switch (mode) { case 0: return 0.0; break; default: return 1.0; }
}
float endless() { while (true) { if (mode > 0) return 1.0; } }
void fill(out float value) { value = 1.0; }
void main() {
    float sum, previous, filled, maybe; // note: UninitializedDeclaration
    for (int i = 0; i < mode; ++i) {
        if (i > 0) colour.x = previous;
        previous = float(i);
    }
    fill(filled);
    if (mode > 1) maybe = 1.0;
    sum = sum + filled + maybe; // warning: UninitializedRead
    sum == 1.0; // warning: UnusedValue
    colour = texture(picture, vec2(sum + partial() + total() + endless()));
}
