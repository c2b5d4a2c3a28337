#version 110
// run: -C -l
// Later keywords are still names, and functions have a name space of their own.
float flat, uint, layout, buffer, precision;
float half;  // error: ReservedWord
float both(float x) { return x; }
float both;
void main() { gl_Position = vec4(both(both)); }
