// run: -V -gV
// check: OpString "tint"
// check: DebugGlobalVariable
#version 450
const vec4 tint = vec4(0.5);
layout(location = 0) out vec4 color;
void main() { color = tint; }
