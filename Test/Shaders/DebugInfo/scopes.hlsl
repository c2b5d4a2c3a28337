// `shade` belongs to the function, though an inner block uses it first.
// run: --driver=dxc -spirv -T ps_6_0 -fspv-debug=vulkan -O0
// check: OpString "gain"
// check: OpString "ambient"
// check: DebugLocalVariable .* %uint_12
// check: DebugLexicalBlock
// check-not: OpCapability Float64
static const float ambient = 0.25;
float4 main(float x : X) : SV_Target {
    const float gain = 2;
    const double exact = 0.5;
    float shade;
    if (x > 0) { shade = gain; } else { shade = ambient * (float)exact; }
    return shade;
}
