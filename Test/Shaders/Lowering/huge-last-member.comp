// Only offsets are limited, so the last member may reach past 4 GiB.
// run: -V
#version 450
layout(binding = 0) buffer Huge { uint first; uint values[2000000000]; };
void main() { values[first] = 1; }
