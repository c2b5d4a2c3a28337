// run: --driver=dxc -spirv -T ps_6_0 -fvk-t-shift -2 0
Texture2D low : register(t1);  // error: NegativeBinding
[[vk::combinedImageSampler]] SamplerState lonely;  // error: UnpairedCombinedSampler
void main() {}
