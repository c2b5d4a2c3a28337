// run: -V
#version 450
struct Light {
    vec3 color // error: MissingSemicolon
    float power;
} // error: MissingSemicolon

void main() {
    float a = 1.0 // error: MissingSemicolon

    // The variable is declared all the same, and later mistakes are found.
    Light light = Light(vec3(a), a);
    a += light.power // error: MissingSemicolon
    a = absent; // error: UndeclaredIdentifier
    return // error: MissingSemicolon
}
