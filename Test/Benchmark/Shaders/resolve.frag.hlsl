// run: --driver=dxc -spirv -T ps_6_0 -E main -D LANGUAGE_HLSL
// run: --driver=dxc -spirv -fspv-target-env=vulkan1.3 -T ps_6_6 -HV 2021 -fvk-t-shift 10 all -fvk-s-shift 20 all -D LANGUAGE_HLSL -D QUALITY_LEVEL=3
#include "portable.h"

struct Settings {
    float4x4 previousFromCurrent;
    float2 jitter;
    float2 texelSize;
    uint toneCurve;
    uint historyIndex;
};
ConstantBuffer<Settings> settings : register(b0);
Texture2D<float4> frame : register(t1);
StructuredBuffer<float> exposure : register(t2);
Texture2D<float4> histories[] : register(t0, space1);
SamplerState bilinear : register(s3);

struct Interpolated {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

float3 sampleHistory(Texture2D<float4> history, float2 uv) {
    float4 previous = mul(settings.previousFromCurrent, float4(uv * 2 - 1, 0, 1));
    return history.SampleLevel(bilinear, saturate(previous.xy / previous.w * 0.5f + 0.5f), 0).rgb;
}

float4 main(Interpolated input) : SV_Target {
    float3 taps[9];
    [unroll] for (int index = 0; index < 9; ++index)
        taps[index] = frame.Sample(bilinear, input.uv + float2(index % 3 - 1, index / 3 - 1) * settings.texelSize).rgb;
    float3 history = sampleHistory(histories[settings.historyIndex], input.uv);
    return float4(applyToneCurve(exposure[0] * resolveHistory(taps, history, settings.jitter, input.position.xy), settings.toneCurve), 1);
}
