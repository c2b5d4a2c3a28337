// run: --driver=dxc -spirv -T cs_6_0
void unused() { discard; }
void used() { discard; } // error: CallInWrongStage
[numthreads(1, 1, 1)] void main() { used(); }
