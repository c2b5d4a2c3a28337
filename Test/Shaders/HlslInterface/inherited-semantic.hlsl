// run: --driver=dxc -spirv -T vs_6_0 -fspv-preserve-interface
// check: OpName %in_var_BONE2 "in.var.BONE2"
// check: OpName %in_var_BONE3 "in.var.BONE3"
// check: OpDecorate %in_var_BONE3 Location 2
struct Bone {
    double4 weights : IGNORED;
    uint index;
};

float4 main(Bone bone : BONE2) : SV_Position { return bone.index; }
