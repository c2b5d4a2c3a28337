// run: --driver=dxc -spirv -T ps_6_0 -fvk-invert-y
// error@0: NoPositionToInvert
void main() {}
