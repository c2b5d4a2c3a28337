// The copy must cover the specialized length, not the default one.
// run: -V
// run: -V -O
// run: -V --target-env vulkan1.2
// check: OpULessThan
#version 450
layout(constant_id = 0) const int taps = 3;
layout(binding = 0) buffer Data { float result; float weights[taps + 1]; };
float last(float values[taps + 1]) { return values[taps]; }
void main() { result = last(weights); }
