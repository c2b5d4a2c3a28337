// run: --driver=dxc -spirv -T ps_6_0
// check: PixelInterlockOrderedEXT
// check: OpBeginInvocationInterlockEXT
// check: OpImageRead
// check: OpImageWrite
// check: OpEndInvocationInterlockEXT
RasterizerOrderedTexture2D<float4> blended;
[[vk::input_attachment_index(0)]] SubpassInput below;

void main(float4 position : SV_Position) { blended[position.xy] *= below.SubpassLoad(); }
