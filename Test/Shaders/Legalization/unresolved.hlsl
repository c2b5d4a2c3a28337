// run: --driver=dxc -spirv -T ps_6_0 -E main
// run: --driver=dxc -spirv -T ps_6_0 -E main -O0 -fspv-target-env=vulkan1.2
Texture2D first, second;
SamplerState pointSampler;

void bump(inout uint counter) { InterlockedAdd(counter, 1); } // error: AtomicOnLocalMemory

float4 main(float2 uv : TEXCOORD) : SV_Target {
    Texture2D chosen = first;
    if (uv.x > 0)
        chosen = second;
    float4 sum = chosen.Sample(pointSampler, uv); // error: AmbiguousResource

    Texture2D both[2] = {first, second};
    both[1] = first;
    sum += both[int(uv.y)].Sample(pointSampler, uv); // error: AmbiguousResource

    Texture2D never;
    sum += never.Sample(pointSampler, uv); // error: UninitializedResource
    sum += first.Sample(pointSampler, uv, int2(uv)); // error: OffsetNotConstant

    float2 changed = uv * 2;
    sum.xy += EvaluateAttributeCentroid(changed); // error: InterpolantNotAnInput

    uint local = 0;
    bump(local);
    return sum + local;
}
