#version 330
// run: -V
// check: OpDecorate %gl_FragColor Location 0
void main() { gl_FragColor = vec4(1.0); }
