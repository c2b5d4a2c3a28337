#version 150
// run: -i
// check: Function Call: texture2D\(s21;vf2;
uniform sampler2D map;
out vec4 color;
void main() { color = texture2D(map, vec2(0.5)); }
