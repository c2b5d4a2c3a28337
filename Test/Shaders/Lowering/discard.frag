// run: -V --target-env vulkan1.3
// check: OpExecutionMode %main DepthReplacing
// check: OpDemoteToHelperInvocation
// check-not: OpKill
#version 450
void main() {
    if (gl_FragCoord.x < 1.0)
        discard;
    gl_FragDepth = 0.5;
}
