// run: --driver=dxc -spirv -T cs_6_0 -E main
void take(string text) {}
[numthreads(1, 1, 1)]
void main() { take("words"); }  // error: NoSpirvForm
