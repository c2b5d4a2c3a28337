// A partial swizzle is stored component by component, so that other invocations' components are left alone.
// run: -V
// check: OpAccessChain .* %uint_2
// check: OpStore
// check: OpAccessChain .* %uint_0
// check: OpStore
// check: OpVectorExtractDynamic %uint
#version 450
layout(binding = 0) buffer Data { vec4 v; int i; };
void main() {
    v.zx = vec2(1.0, 2.0);
    v.wzy[i] = 3.0;
}
