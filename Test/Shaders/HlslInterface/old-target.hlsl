// run: --driver=dxc -spirv -T lib_6_6
[shader("raygeneration")]
void generate() {}  // error: StageNeedsNewerTarget
