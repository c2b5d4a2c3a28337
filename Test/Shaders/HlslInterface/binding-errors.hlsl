// run: --driver=dxc -spirv -T ps_6_0 -fvk-t-shift 2147483647 0
Texture2D high : register(t1);  // error: ShiftedBindingOutOfRange
[[vk::combinedImageSampler]] SamplerState lonely;  // error: UnpairedCombinedSampler
void main() {}
