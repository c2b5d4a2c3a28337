// run: --driver=glslc -gVS
// run: --driver=glslc -O -gV
// check: OpName %color
// check: DebugCompilationUnit
#version 450
layout(location = 0) out vec4 color;
void main() { color = vec4(1); }
