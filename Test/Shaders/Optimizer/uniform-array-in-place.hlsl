// The array is read where it is, although the struct around it is returned by value in another layout.
// run: --driver=dxc -spirv -T ps_6_0 -E main -fspv-target-env=vulkan1.3
// check: OpAccessChain %_ptr_Uniform_v4float %frames
// check-not: OpVariable .* Function
struct Frame { float time; float4 lights[256]; };
ConstantBuffer<Frame> frames[2];

Frame currentFrame(uint index) { return frames[index]; }

float4 main(nointerpolation uint2 index : INDEX) : SV_Target { return currentFrame(index.x).lights[index.y]; }
