// run: -C minimal.conf
#version 100
uniform int chosen;
void main() {
    mediump float values[4];
    for (int i = 0; i < 4; ++i) values[i] = 0.0;
    for (int i = 0; i < chosen; ++i) {} // error: GlslBeyondLimits
    for (int i = 0; i < 4; ++i) i = 2; // error: GlslBeyondLimits
    while (true) {} // error: GlslBeyondLimits
    values[chosen] = 1.0; // error: GlslBeyondLimits
}
