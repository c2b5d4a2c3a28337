#version 450
// run: -i
// check: Construct vec2 \( global 2-component vector of float\)
// check: Construct float \( temp 2-element array of float\)
uniform float radius;
vec2 extent = vec2(radius, 1.0);
void main() { float taps[] = float[](extent.x, extent.y); }
