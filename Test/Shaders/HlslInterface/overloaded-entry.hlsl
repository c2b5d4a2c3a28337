// run: --driver=dxc -spirv -T ps_6_0
void main() {}
void main(float x : X) {}  // error: OverloadedEntryFunction
