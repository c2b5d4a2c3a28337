// run: --driver=dxc -spirv -T ps_6_0
groupshared float tile;
float4 main() : SV_Target { return tile; }  // error: CallInWrongStage
