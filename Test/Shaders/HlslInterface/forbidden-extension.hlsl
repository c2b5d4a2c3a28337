// run: --driver=dxc -spirv -T vs_6_1 -fspv-extension=SPV_EXT_descriptor_indexing
// error@0: ExtensionNotAllowed
float4 main(uint view : SV_ViewID) : SV_Position { return view; }
