// The copy must cover the specialized length, not the default one.
// run: -V
// run: -V -O
// check: OpULessThan
#version 450
layout(constant_id = 0) const int taps = 3;
layout(binding = 0) buffer Data { float result; float weights[taps]; };
float last(float values[taps]) { return values[taps - 1]; }
void main() { result = last(weights); }
