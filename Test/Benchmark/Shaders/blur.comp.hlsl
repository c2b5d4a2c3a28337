// run: --driver=dxc -spirv -T cs_6_0
// A depth-aware blur through group-shared memory.

#define GROUP_SIZE 64
static const int radius = 4;
static const float weights[radius + 1] = {0.227, 0.195, 0.122, 0.054, 0.016};

cbuffer Settings : register(b0) {
    float4x4 viewFromClip;
    uint2 size;
    int2 direction;
    float sharpness;
};
Texture2D<float4> source : register(t1);
Texture2D<float> depths : register(t2);
RWTexture2D<float4> target : register(u3);
RWStructuredBuffer<uint> histogram : register(u4);

struct Tap {
    float3 colour;
    float depth;

    float similarity(Tap other) { return exp2(-sharpness * abs(depth - other.depth) / max(depth, 1e-3)); }
};

groupshared Tap taps[GROUP_SIZE + 2 * radius];

template <typename T> T square(T value) { return value * value; }

float viewDepth(int2 pixel) {
    float2 clip = (pixel + 0.5) / size * 2 - 1;
    float4 view = mul(viewFromClip, float4(clip, depths[pixel], 1));
    return view.z / view.w;
}

Tap fetch(int2 pixel) {
    pixel = clamp(pixel, 0, int2(size) - 1);
    Tap tap = {square(source[pixel].rgb), viewDepth(pixel)};
    return tap;
}

void accumulate(Tap centre, Tap tap, float weight, inout float4 sum) {
    sum += float4(tap.colour, 1) * weight * centre.similarity(tap);
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    int2 pixel = direction.x != 0 ? thread.xy : thread.yx;
    taps[lane + radius] = fetch(pixel);
    if (lane < radius) {
        taps[lane] = fetch(pixel - direction * radius);
        taps[lane + GROUP_SIZE + radius] = fetch(pixel + direction * GROUP_SIZE);
    }
    GroupMemoryBarrierWithGroupSync();

    Tap centre = taps[lane + radius];
    float4 sum = float4(centre.colour, 1) * weights[0];
    [unroll] for (int step = 1; step <= radius; ++step) {
        accumulate(centre, taps[lane + radius - step], weights[step], sum);
        accumulate(centre, taps[lane + radius + step], weights[step], sum);
    }
    if (any(uint2(pixel) >= size))
        return;
    float3 colour = sqrt(sum.rgb / sum.w);
    target[pixel] = float4(colour, 1);
    InterlockedAdd(histogram[uint(saturate(dot(colour, float3(0.2126, 0.7152, 0.0722))) * 255)], 1);
}
