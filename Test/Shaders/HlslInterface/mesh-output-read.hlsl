// run: --driver=dxc -spirv -T ms_6_5 -fspv-target-env=vulkan1.3
struct Vertex {
    float4 position : SV_Position;
};

[numthreads(1, 1, 1)] [outputtopology("point")]
void main(out vertices Vertex corners[1], out indices uint points[1]) {
    corners[0].position *= 2;  // error: InvalidMeshOutputUse
}
