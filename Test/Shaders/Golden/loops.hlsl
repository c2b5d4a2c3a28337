// run: -D -V -S frag -e main -i -H -Od
// golden
float4 main(float4 tint : COLOR0) : SV_Target {
    [unroll] for (int i = 0; i < 2; ++i) tint.xy *= 0.5;
    while (any(tint > 1)) tint -= 1;
    return tint;
}
