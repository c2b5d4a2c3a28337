#version 450
// run: -V -R --auto-map-bindings --set-default-uniform-block Globals 1 2
// check: OpMemberName %Globals 1 "scale"
// check: OpMemberDecorate %Globals 1 Offset 64
// check: Binding 2
// check: DescriptorSet 1
// check: BuiltIn VertexIndex
uniform mat4 transform;
uniform float scale = 2.0;  // warning: IgnoredInDefaultBlock
void main() { gl_Position = transform * vec4(scale * gl_VertexID); }
