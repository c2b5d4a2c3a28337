// run: -C
#version 450
void take(vec2 value) {}
void take(vec3 value) {}
void take(vec4 value) {}
void take(mat2 value) {}
void take(mat3 value) {}
void take(mat4 value) {}
void main() { take(true); } // error: GlslNoMatchingFunction // note: GlslMoreCandidates
