// run: -D -V -e main
const int count = 2;
struct Pair { float a, b; };

float pick(float2 v) {
    if (v) // warning: ImplicitTruncation
        return 1;
} // warning: ControlReachesEnd

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[count] = {};
    Pair pair = {1, 2};
    float i = 0.5;
    for (int i = 0; i < weights.Length; ++i) {
        float2 uv = uv * i;
        weights[i] = pick(uv);
    }
    return float4(weights[1] * i + pair.b);
}
