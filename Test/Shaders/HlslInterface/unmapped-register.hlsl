// run: --driver=dxc -spirv -T ps_6_0 -fvk-bind-register t0 0 1 2
Texture2D mapped : register(t0);
Texture2D forgotten : register(t1);  // error: UnmappedResource
void main() {}
