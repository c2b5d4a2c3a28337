// run: --driver=dxc -spirv -T ps_6_0
// error@0: EntryFunctionNotFound
float4 PSMain() : SV_Target { return 1; }  // note: LikelyEntryFunction
