#version 450
// run: -C -l library.frag
layout(binding = 0) uniform Material { vec3 tint; };  // error: DeclarationsDiffer  note@2: OtherDeclaration
layout(depth_greater) out float gl_FragDepth;         // error@0: ContradictoryLayouts
vec4 shade() { return vec4(0); }                      // error: DefinedTwice
void main() {}
