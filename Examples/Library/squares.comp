#version 450
// Run `live_reload squares.comp`, then edit this file and save it.
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint values[8]; };

void main() {
    uint i = gl_LocalInvocationIndex;
    values[i] = i * i;
}
