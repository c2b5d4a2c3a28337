#version 450
// run: -G
// check: PixelCenterInteger
// check: OriginLowerLeft
// check: DepthReplacing
// check: DepthGreater
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(depth_greater) out float gl_FragDepth;
void main() { gl_FragDepth = gl_FragCoord.z; }
