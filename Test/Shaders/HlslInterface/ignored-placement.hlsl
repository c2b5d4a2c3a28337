// run: --driver=dxc -spirv -T ps_6_0 -fvk-u-shift 100 0
float loose : packoffset(c1);  // warning: PlacementIgnored
cbuffer Constants : register(b1) {
    float inner : register(c4);  // warning: PlacementIgnored
}
Texture2D albedo : register(u3);  // warning: WrongRegisterClass
SubpassInput depth;  // warning: NoAttachmentIndex

float4 main() : SV_Target { return loose + inner + albedo.Load(0) + depth.SubpassLoad(); }
