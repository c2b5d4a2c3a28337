// run: -l -q
// check: weights: offset 4, .* arrayStride 4
#version 450
uniform Kernel { float bias; float weights[3]; };
out float color;
void main() { color = weights[1]; }
