// run: -V -i -H
// golden
#version 450
layout(constant_id = 0) const int width = 4;
layout(binding = 0) buffer Data { uint mode; float values[]; };
void main() {
    switch (mode) {
    case 0u: values[0] = float(width * 2), values[1]++;
    default: do { mode >>= 1; } while (mode > 1u && values.length() > width); break;
    }
}
