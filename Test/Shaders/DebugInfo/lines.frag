// run: -V -g
// check: OpString ".*lines.frag"
// check: OpString ".*helper.h"
// check: OpSource GLSL 450
// check: OpLine %\d+ 13 0
// check: OpLine %\d+ 2 0
#version 450
#extension GL_GOOGLE_include_directive : require
#include "helper.h"
layout(location = 0) in float shade;
layout(location = 0) out float color;
void main() {
    color = halve(shade);
}
